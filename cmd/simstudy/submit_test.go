package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"simstudy/internal/testenv"
)

// startSlurm starts a one-node cluster on this machine for the length of the test.
func startSlurm(t *testing.T) {
	t.Helper()
	testenv.Slow(t)
	testenv.Program(t, "sbatch")
	script := filepath.Join(testenv.Root(), "cmd", "simstudy", "testdata", "local-slurm.sh")
	parent, err := os.MkdirTemp("/tmp", "slurm") // a socket's path must be short, and open to all
	if err == nil {
		err = os.Chmod(parent, 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(parent, "cluster")
	t.Setenv("SLURM_CONF", filepath.Join(dir, "etc", "slurm.conf"))
	t.Setenv("LOCAL_SLURM_PORT", fmt.Sprint(freePorts(t)))
	t.Setenv("LOCAL_SLURM_CPUS", "2")
	t.Cleanup(func() {
		succeeds(t, "bash", script, "stop", dir)
		_ = os.RemoveAll(parent)
	})
	succeeds(t, "bash", script, "start", dir)
}

// freePorts returns a port that is free on the loopback address, as is the next.
func freePorts(t *testing.T) int {
	t.Helper()
	free := func(port int) bool {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		return err == nil && listener.Close() == nil
	}
	for port := 16817; port < 16917; port += 2 {
		if free(port) && free(port+1) {
			return port
		}
	}
	t.Fatal("no two ports are free")
	return 0
}

func TestAProgramOfGoRunIsKnown(t *testing.T) {
	for program, want := range map[string]bool{
		"/tmp/go-build2817/b001/exe/simstudy":                   true,
		"/cache/3f/" + strings.Repeat("3f", 32) + "-d/simstudy": true,
		"/home/me/go/bin/simstudy":                              false,
	} {
		if isBuiltByGoRun(program) != want {
			t.Errorf("%s: got %t", program, !want)
		}
	}
}

func TestSlurmWithACancelledTask(t *testing.T) {
	startSlurm(t)
	t.Chdir(t.TempDir())
	saveDesign(t, `
name: it's a "study" $HOME; 100%j
replicates: 30000
grid: {n: [20, 100]}
truth: {model: sbm, proportions: [0.5, 0.5], probs: [[0.2, 0.1], [0.1, 0.3]]}
tests: [degree, degree-variance]`)
	const name, root = `it's a "study" $HOME; 100%j`, "my `results` & more"
	submit := []string{"submit", "d.yaml", "--shards", "4", "-o", root, "--tables", "csv", "--", "--time=5"}
	queueEmpties := func() {
		await(t, "the queue to empty", func() bool { return succeeds(t, "squeue", "--noheader") == "" })
	}

	// The jobs are held, so that the task is cancelled before it can finish.
	first := simstudy(t, append(submit, "--hold")...)
	jobs := regexp.MustCompile(`job (\d+)`).FindAllStringSubmatch(first, -1)
	if len(jobs) != 2 || !strings.Contains(first, "shards 1-4 of 4") {
		t.Fatalf("got %s", first)
	}
	if again, err := exec.Command("simstudy", submit...).CombinedOutput(); err == nil || !bytes.Contains(again, []byte("still has shards")) {
		t.Fatalf("a second submission: %v\n%s", err, again)
	}
	succeeds(t, "scancel", jobs[0][1]+"_3")
	succeeds(t, "scontrol", "release", jobs[0][1]+"_[1,2,4],"+jobs[1][1])
	queueEmpties()
	dir := filepath.Join(root, name)
	if log, err := os.ReadFile(filepath.Join(dir, "slurm", "merge-"+jobs[1][1]+".log")); !bytes.Contains(log, []byte("missing shards: 3 of 4")) {
		t.Fatalf("the merge's log: %v\n%s", err, log)
	}

	second := simstudy(t, submit...)
	if !strings.Contains(second, "shards 3 of 4") {
		t.Errorf("got %s", second)
	}
	queueEmpties()
	simstudy(t, "run", "d.yaml", "--no-report")
	sameTables(t, dir, filepath.Join("results", name))
	for _, file := range []string{"summary.csv", "report.html"} {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
			t.Error(err)
		}
	}
	third := simstudy(t, submit...)
	if !strings.Contains(third, "nothing to submit") {
		t.Errorf("got %s", third)
	}

	simstudy(t, "submit", "d.yaml", "--shards", "1", "-o", `back\slash`)
	queueEmpties()
	sameTables(t, filepath.Join(`back\slash`, name), dir)
}
