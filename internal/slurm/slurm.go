// Package slurm sends a study's shards to Slurm as a job array, with a job that merges them.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Submission is an array and its merge job.
type Submission struct {
	Name    string
	Dir     string   // absolute; holds the script and the jobs' logs
	Shards  int      // in the study
	Tasks   []int    // the shards to run, in order; none if only the merge is left
	Run     []string // the command of a shard, to which --shard is added
	Merge   []string // the command of the merge
	Options []string // the user's, for both calls of sbatch
}

// ScriptPath returns where the script must be before [Submission.Submit].
func (s Submission) ScriptPath() string { return filepath.Join(s.Dir, "job.sh") }

// Script returns the batch script of both jobs. It holds no #SBATCH lines, in
// which paths could not be quoted safely.
func (s Submission) Script() string {
	return fmt.Sprintf(`#!/bin/sh
# Written by simstudy submit. The argument is "shard" or "merge".
if [ "$1" = merge ]; then
	exec %s
fi
exec %s --shard "$SLURM_ARRAY_TASK_ID/%d"
`, Quote(s.Merge...), Quote(s.Run...), s.Shards)
}

// arrayArguments come in three parts: defaults, the user's options, and what must hold.
func (s Submission) arrayArguments() []string {
	return slices.Concat(s.defaults(s.Name, "shard-%A_%a.log"), s.Options,
		[]string{"--parsable", "--array=" + List(s.Tasks), s.ScriptPath(), "shard"})
}

func (s Submission) mergeArguments(array string) []string {
	arguments := slices.Concat(s.defaults(s.Name+"-merge", "merge-%j.log"), s.Options, []string{"--parsable"})
	if len(s.Tasks) > 0 {
		// After a cancelled task, afterok would wait for ever. The merge checks for itself.
		arguments = append(arguments, "--dependency=afterany:"+array)
	}
	return append(arguments, s.ScriptPath(), "merge")
}

func (s Submission) defaults(name, log string) []string {
	output := filepath.Join(strings.ReplaceAll(s.Dir, "%", "%%"), log)
	if strings.Contains(s.Dir, `\`) { // which turns off Slurm's patterns, so all jobs share a log
		output = filepath.Join(strings.ReplaceAll(s.Dir, `\`, `\\`), "jobs.log")
	}
	return []string{"--job-name=" + name, "--output=" + output, "--open-mode=append"}
}

// Print writes the script, and as comments the commands that would submit it.
func (s Submission) Print(w io.Writer) {
	comment := func(arguments []string) {
		fmt.Fprintf(w, "# sbatch %s\n", strings.ReplaceAll(Quote(arguments...), "\n", "\n# "))
	}
	fmt.Fprint(w, s.Script(), "\n")
	if len(s.Tasks) > 0 {
		comment(s.arrayArguments())
	}
	comment(s.mergeArguments("ARRAY_JOB_ID"))
}

// CheckOptions refuses the options of sbatch that would undo a submission.
func CheckOptions(options []string) error {
	for _, option := range options {
		name, _, _ := strings.Cut(option, "=")
		if name == "--array" || name == "--wrap" || name == "--test-only" || strings.HasPrefix(name, "-a") {
			return fmt.Errorf("the sbatch option %s cannot be passed on: submit makes the array and its script", name)
		}
	}
	if len(options) > 0 && !strings.HasPrefix(options[0], "-") {
		return fmt.Errorf("%q is not an sbatch option", options[0])
	}
	return nil
}

// defaultArrayLimit is the largest index of an array, unless a cluster raises MaxArraySize.
const defaultArrayLimit = 1000

// Submit sends both jobs and returns their numbers. array is "" if there are no tasks.
func (s Submission) Submit(ctx context.Context) (array, merge string, err error) {
	if len(s.Tasks) > 0 {
		if array, err = sbatch(ctx, s.arrayArguments()); err != nil {
			if s.Shards > defaultArrayLimit {
				err = fmt.Errorf("%w (most clusters allow at most %d shards)", err, defaultArrayLimit)
			}
			return "", "", err
		}
	}
	if merge, err = sbatch(ctx, s.mergeArguments(array)); err != nil && array != "" {
		err = fmt.Errorf("the shards are queued as job %s, but their merge is not, so run it yourself when they end: %w", array, err)
	}
	return array, merge, err
}

var jobNumber = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

func sbatch(ctx context.Context, arguments []string) (string, error) {
	output, err := call(ctx, "sbatch", arguments...)
	if err != nil {
		return "", err
	}
	match := jobNumber.FindStringSubmatch(output)
	if match == nil {
		return "", fmt.Errorf("sbatch printed %q and no job number", output)
	}
	return match[1], nil
}

// CheckQueue refuses to submit where there is no Slurm, or while shards of the
// same script are still waiting or running, as they would be run twice.
func (s Submission) CheckQueue(ctx context.Context) error {
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("sbatch is not on the PATH: submit from a machine that has Slurm, or see the script with --dry-run")
	}
	// If Slurm is unwell, sbatch will say so.
	output, _ := call(ctx, "squeue", "--me", "--noheader", "--states=PENDING,RUNNING,SUSPENDED", "--format=%F %K %o")
	for line := range strings.Lines(output) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		if len(fields) == 3 && fields[1] != "N/A" && strings.TrimSuffix(fields[2], " shard") == s.ScriptPath() {
			return fmt.Errorf("job %s still has shards of %s in the queue: wait for them, or cancel them with scancel %[1]s", fields[0], s.Name)
		}
	}
	return nil
}

func call(ctx context.Context, program string, arguments ...string) (string, error) {
	output, err := exec.CommandContext(ctx, program, arguments...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, bytes.TrimSpace(failure.Stderr))
	}
	return string(output), err
}

// List writes increasing numbers as Slurm does: "1-3,7".
func List(numbers []int) string {
	var parts []string
	for start, end := 0, 0; start < len(numbers); start = end {
		for end++; end < len(numbers) && numbers[end] == numbers[end-1]+1; {
			end++
		}
		part := strconv.Itoa(numbers[start])
		if end > start+1 {
			part += "-" + strconv.Itoa(numbers[end-1])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote joins words so that a POSIX shell reads them back as they are.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
