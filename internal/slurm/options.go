package slurm

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// isOption reports whether an argument is a long option, which sbatch lets one cut down to shortest.
func isOption(argument, shortest, whole string) bool {
	name, _, _ := strings.Cut(argument, "=")
	return strings.HasPrefix(name, shortest) && strings.HasPrefix(whole, name)
}

// CheckOptions refuses the options of sbatch that would undo a submission.
func CheckOptions(options []string) error {
	for _, option := range options {
		if isOption(option, "--ar", "--array") || isOption(option, "--wr", "--wrap") ||
			isOption(option, "--te", "--test-only") || strings.HasPrefix(option, "-a") {
			name, _, _ := strings.Cut(option, "=")
			return fmt.Errorf("the sbatch option %s cannot be passed on: submit makes the array and its script", name)
		}
	}
	if len(options) > 0 && !strings.HasPrefix(options[0], "-") {
		return fmt.Errorf("%q is not an sbatch option", options[0])
	}
	return nil
}

// switches matches short options that take no value, alone or run together.
var switches = regexp.MustCompile(`^-[HOQsvW]+$`)

// withoutQuiet drops --quiet, under which sbatch does not tell a job's number.
// Nothing else that sbatch prints is shown unless it fails.
func withoutQuiet(options []string) []string {
	var kept []string
	for _, option := range options {
		if switches.MatchString(option) {
			option = strings.ReplaceAll(option, "Q", "")
		}
		if option != "-" && !isOption(option, "--qu", "--quiet") {
			kept = append(kept, option)
		}
	}
	return kept
}

// clustersOf returns the clusters that the options or the environment send jobs to, or "" for the local one.
func clustersOf(options []string) string {
	clusters := os.Getenv("SBATCH_CLUSTERS")
	for i, option := range options {
		name, value, joined := strings.Cut(option, "=")
		long := name == "--cluster" || name == "--clusters"
		switch {
		case long && joined:
			clusters = value
		case (long || option == "-M") && i+1 < len(options):
			clusters = options[i+1]
		case strings.HasPrefix(option, "-M"):
			clusters = strings.TrimPrefix(option, "-M")
		}
	}
	return clusters
}

// settings start the SLURM_ variables that a user or a site sets, and that describe no job.
var settings = []string{
	"SLURM_CONF", "SLURM_CLUSTERS=", "SLURM_JWT=", "SLURM_SACK_", "SLURM_EXIT_", "SLURM_HINT=", "SLURM_UMASK=", "SLURM_DEBUG_FLAGS=",
}

// environment returns the variables for Slurm's commands. It leaves out those of
// any job that this process runs in, as the new jobs would take them for their
// own grant, and those that would change what is submitted or listed.
func environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		starts := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		return slices.ContainsFunc([]string{"SLURM_", "SQUEUE_", "SBATCH_ARRAY_INX="}, starts) && !slices.ContainsFunc(settings, starts)
	})
}
