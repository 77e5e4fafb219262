package slurm

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/testenv"
)

func TestList(t *testing.T) {
	got := List([]int{1, 2, 3, 7, 9, 10})
	if got != "1-3,7,9-10" {
		t.Errorf("got %s", got)
	}
}

// A real shell must hand the script's words to the program as they are.
func FuzzScriptKeepsWordsAsText(f *testing.F) {
	shell := testenv.Program(f, "sh")
	for _, word := range []string{"", "plain", `it's "so" $HOME; ` + "`true`", "two\nlines", `\'*~ #`} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if strings.Contains(word, "\x00") {
			t.Skip("no argument can hold this byte")
		}
		command := []string{"printf", `%s\0`, word}
		var script strings.Builder
		Submission{Name: word, Dir: word, Shards: 8, Tasks: []int{3}, Run: command, Merge: command}.Print(&script)
		for mode, want := range map[string][]string{"shard": {word, "--shard", "3/8", ""}, "merge": {word, ""}} {
			output, err := exec.Command(shell, "-c", "SLURM_ARRAY_TASK_ID=3\n"+script.String(), "job", mode).Output()
			got := strings.Split(string(output), "\x00")
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("got %q and error %v, want %q", got, err, want)
			}
		}
	})
}
