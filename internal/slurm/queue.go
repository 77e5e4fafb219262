package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Job is a job in the queue. The zero value is none.
type Job struct {
	Number  string
	Cluster string // if sbatch named one
}

// String describes the job for a message.
func (j Job) String() string {
	if j.Cluster == "" {
		return "job " + j.Number
	}
	return fmt.Sprintf("job %s on cluster %s", j.Number, j.Cluster)
}

// defaultArrayLimit is the largest index of an array, unless a cluster raises MaxArraySize.
const defaultArrayLimit = 1000

// Submit sends both jobs. There is no array if there are no tasks.
func (s Submission) Submit(ctx context.Context) (array, merge Job, err error) {
	if len(s.Tasks) > 0 {
		array, err = sbatch(ctx, s.arrayArguments())
		if err != nil && s.Shards > defaultArrayLimit {
			err = fmt.Errorf("%w (most clusters allow at most %d shards)", err, defaultArrayLimit)
		}
		if err != nil {
			return Job{}, Job{}, err
		}
	}
	merge, err = sbatch(ctx, s.mergeArguments(array))
	if err != nil && len(s.Tasks) > 0 {
		err = fmt.Errorf("the shards are queued as %v, but their merge is not, so run it yourself when they end: %w", array, err)
	}
	return array, merge, err
}

// parsableJob matches what sbatch --parsable prints.
var parsableJob = regexp.MustCompile(`(?m)^(\d+)(?:;(\S*))?$`)

func sbatch(ctx context.Context, arguments []string) (Job, error) {
	output, err := call(ctx, "sbatch", arguments...)
	if err != nil {
		return Job{}, err
	}
	match := parsableJob.FindStringSubmatch(output)
	if match == nil {
		return Job{}, fmt.Errorf("sbatch printed %q and no job number; see with squeue whether it queued one", output)
	}
	return Job{match[1], match[2]}, nil
}

// CheckQueue refuses to submit where there is no Slurm, or while shards of the
// same script are still waiting or running, as they would be run twice.
func (s Submission) CheckQueue(ctx context.Context) error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("sbatch is not on the PATH: submit from a machine that has Slurm, or see the script with --dry-run")
	}
	var where []string
	clusters := clustersOf(s.Options)
	if clusters != "" {
		where = []string{"--clusters=" + clusters}
	}
	// If Slurm is unwell, sbatch will say so.
	output, _ := call(ctx, "squeue", append(where, "--me", "--noheader", "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--format=%F %K %o")...)
	for line := range strings.Lines(output) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		if len(fields) == 3 && fields[1] != "N/A" && s.isScript(strings.TrimSuffix(fields[2], " shard")) {
			return fmt.Errorf("job %s still has shards of %s in the queue: wait for them, or cancel them with scancel %s",
				fields[0], s.Name, Quote(append(where, fields[0])...))
		}
	}
	return nil
}

// isScript reports whether a path leads to the submission's script, through whatever links.
func (s Submission) isScript(path string) bool {
	if path == s.ScriptPath() {
		return true
	}
	theirs, theirsErr := os.Stat(filepath.Dir(path))
	ours, oursErr := os.Stat(s.Dir)
	return theirsErr == nil && oursErr == nil && os.SameFile(theirs, ours) && filepath.Base(path) == ScriptFile
}

func call(ctx context.Context, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = environment()
	output, err := command.Output()
	failure, ok := errors.AsType[*exec.ExitError](err)
	if ok {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, bytes.TrimSpace(failure.Stderr))
	}
	return string(output), err
}
