// Package slurm sends a study's shards to Slurm as a job array, with a job that merges them.
package slurm

import (
	"fmt"
	"io"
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

// ScriptFile is the name of the script, in [Submission.Dir].
const ScriptFile = "job.sh"

// ScriptPath returns where the script must be before [Submission.Submit].
func (s Submission) ScriptPath() string { return filepath.Join(s.Dir, ScriptFile) }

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
	return slices.Concat(s.defaults(s.Name, "shard-%A_%a.log"), withoutQuiet(s.Options),
		[]string{"--parsable", "--array=" + List(s.Tasks), s.ScriptPath(), "shard"})
}

func (s Submission) mergeArguments(array Job) []string {
	arguments := slices.Concat(s.defaults(s.Name+"-merge", "merge-%j.log"), withoutQuiet(s.Options), []string{"--parsable"})
	if len(s.Tasks) > 0 {
		// After a cancelled task, afterok would wait for ever. The merge checks for itself.
		arguments = append(arguments, "--dependency=afterany:"+array.Number)
	}
	if array.Cluster != "" { // the number means nothing on another
		arguments = append(arguments, "--clusters="+array.Cluster)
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
	comment(s.mergeArguments(Job{Number: "ARRAY_JOB_ID"}))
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
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
