package slurm

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
)

// fakeSlurm puts on the PATH an sbatch that answers as a federated one does,
// and an squeue that prints $QUEUE. It returns what they were called with.
func fakeSlurm(t *testing.T) (calls func() []string) {
	dir := t.TempDir()
	start := "#!" + testenv.Program(t, "sh") + "\necho \"$*\" $(env | grep -E '^S(LURM|BATCH|QUEUE)_' | sort) >>\"$CALLS\"\n"
	testkit.NoError(t, errors.Join(
		os.WriteFile(filepath.Join(dir, "sbatch"), []byte(start+"echo '41;far'\n"), 0o777),
		os.WriteFile(filepath.Join(dir, "squeue"), []byte(start+"echo \"$QUEUE\"\n"), 0o777),
	))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("CALLS", filepath.Join(dir, "calls"))
	return func() []string { return strings.Split(string(testkit.Must(os.ReadFile(os.Getenv("CALLS")))), "\n") }
}

func TestBothJobsGetOnlyWhatWasMeant(t *testing.T) {
	calls := fakeSlurm(t)
	inherited := []string{"SLURM_CPUS_PER_TASK", "SLURM_MEM_PER_NODE", "SLURM_ARRAY_TASK_ID", "SBATCH_ARRAY_INX"}
	for _, name := range append(inherited, "SLURM_CONF", "SBATCH_ACCOUNT") {
		t.Setenv(name, "7")
	}
	s := Submission{Name: "s", Dir: "d", Shards: 2, Tasks: []int{1, 2}, Options: []string{"--quiet", "--qui", "-Q", "-QH", "--qos=Q"}}
	array, _, err := s.Submit(t.Context())
	if err != nil || array.String() != "job 41 on cluster far" {
		t.Fatalf("%v, %v", array, err)
	}
	for _, call := range calls()[:2] {
		for _, name := range inherited {
			if strings.Contains(call, name) {
				t.Errorf("%s was passed on: %s", name, call)
			}
		}
		for _, part := range []string{"append -H --qos=Q --parsable", "SLURM_CONF=7", "SBATCH_ACCOUNT=7"} {
			if !strings.Contains(call, part) {
				t.Errorf("%s is missing: %s", part, call)
			}
		}
	}
	if !strings.Contains(calls()[1], "--dependency=afterany:41 --clusters=far") {
		t.Errorf("the merge does not follow the array: %s", calls()[1])
	}
}

func TestQueuedShardsAreFoundThroughLinks(t *testing.T) {
	calls := fakeSlurm(t)
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "a link")
	testkit.NoError(t, os.Symlink(dir, link))
	t.Setenv("QUEUE", "CLUSTER: far\n12 3-4 "+filepath.Join(link, ScriptFile)+" shard")
	testkit.NoError(t, Submission{Dir: t.TempDir()}.CheckQueue(t.Context()))
	testkit.ErrorWith(t, Submission{Dir: dir, Options: []string{"-M", "far"}}.CheckQueue(t.Context()), "scancel --clusters=far 12")
	if !strings.HasPrefix(calls()[1], "--clusters=far ") {
		t.Errorf("another cluster's queue was read: %s", calls()[1])
	}
}

func TestAbbreviatedOptionsAreRefusedToo(t *testing.T) {
	for _, option := range []string{"--arr=1-3", "-a1", "--wra", "--test"} {
		testkit.ErrorWith(t, CheckOptions([]string{option}), "cannot be passed on")
	}
	testkit.NoError(t, CheckOptions([]string{"--account=x", "--wait", "--time=1", "-A", "x"}))
}
