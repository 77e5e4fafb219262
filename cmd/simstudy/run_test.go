package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"simstudy/internal/testenv"
	"simstudy/store"
	"simstudy/stream"
)

// succeeds runs a program, and returns all that it prints.
func succeeds(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func simstudy(t *testing.T, args ...string) string {
	t.Helper()
	return succeeds(t, "simstudy", args...)
}

// sameTables fails unless two studies' folders hold the same tables, to the byte.
func sameTables(t *testing.T, gotDir, wantDir string) {
	t.Helper()
	for _, table := range []string{"summary", "quantiles", "correlations", "undefined", "replicates"} {
		got, gotErr := os.ReadFile(filepath.Join(gotDir, table+".parquet"))
		want, wantErr := os.ReadFile(filepath.Join(wantDir, table+".parquet"))
		if gotErr != nil || wantErr != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s differs between %s and %s (%v, %v)", table, gotDir, wantDir, gotErr, wantErr)
		}
	}
}

// await fails unless a condition comes true in a time that only a fault could exceed.
func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func TestKilledRunsEndWithTheSameTables(t *testing.T) {
	t.Chdir(t.TempDir())
	saveDesign(t, `
replicates: 20000
grid: {n: 24, p: [0.005, 0.1, 0.3]}
truth: {model: er, p: p}
tests: [degree, degree-variance]`)
	start := time.Now()
	simstudy(t, "run", "d.yaml", "--no-report", "-o", "unbroken", "--workers", "1")
	whole, random := time.Since(start), stream.New(1, "kills").Rand()
	kills, resumed := 0, 0
	for kills < 50 || resumed == 0 && kills < 500 {
		for attempt := 0; ; attempt++ {
			var output bytes.Buffer
			command := exec.Command("simstudy", "run", "d.yaml", "--no-report", "--workers", []string{"1", "2", "7"}[random.IntN(3)])
			command.Stdout, command.Stderr = &output, &output
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			// The later attempts get longer, so that one finishes on a machine that has grown busy.
			delay := time.Duration(random.Float64() * float64(whole) * (0.6 + 0.03*float64(attempt)))
			killer := time.AfterFunc(delay, func() { _ = command.Process.Kill() })
			err := command.Wait()
			killed := !killer.Stop()
			if err != nil && (!killed || strings.Contains(output.String(), "simstudy:")) {
				t.Fatalf("after %d kills: %v\n%s", kills, err, &output)
			}
			if err == nil {
				if !strings.Contains(output.String(), "computed 60,000") {
					resumed++
				}
				break
			}
			kills++
		}
		sameTables(t, "results/d", "unbroken/d")
		if err := os.RemoveAll("results"); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d kills, and %d runs that finished from saved work", kills, resumed)
	if resumed == 0 {
		t.Error("no run found any saved work")
	}
}

func TestASignalSavesTheWorkAndSaysItIsPartial(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	t.Chdir(t.TempDir())
	saveDesign(t, "replicates: 1e7\ngrid: {n: 300}\ntruth: {model: er, p: 0.3}\ntests: [degree]")
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "simstudy", "run", "d.yaml", "--workers", "1")
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, "saved work", func() bool {
		status, _ := exec.Command("simstudy", "status", "results").Output()
		return bytes.Contains(status, []byte("running: process")) && !bytes.Contains(status, []byte(" and 0 of"))
	})
	if second, err := exec.Command("simstudy", "run", "d.yaml").CombinedOutput(); err == nil || !bytes.Contains(second, []byte("is in use by process")) {
		t.Errorf("a second run: %v\n%s", err, second)
	}
	signalled := time.Now()
	if err := command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	_ = command.Wait()
	if command.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) || time.Since(signalled) > 2*time.Second ||
		!strings.Contains(stdout.String(), "PARTIAL") || !strings.Contains(stderr.String(), "the work is saved") {
		t.Fatalf("%v after %v\n%s%s", command.ProcessState, time.Since(signalled), &stdout, &stderr)
	}
	results, err := store.Read("results/d")
	if err != nil || !results.Partial {
		t.Fatalf("the tables are not partial: %v", err)
	}
	again := outputOf(t, "run d.yaml --no-report --replicates %d", results.Summary[0].Replicates)
	if !strings.Contains(again.String(), "already done") {
		t.Errorf("the saved work was not used:\n%s", again)
	}
}

// NFS answers so to a lock on a file that is not open for writing.
func TestALockThatFailsWithEBADFIsRetried(t *testing.T) {
	strace := testenv.Program(t, "strace")
	t.Chdir(t.TempDir())
	saveDesign(t, "{replicates: 20, grid: {n: 20}, truth: {model: er, p: 0.5}, tests: [degree]}")
	succeeds(t, strace, "-f", "-o", "trace", "-e", "inject=flock:error=EBADF:when=1", "simstudy", "run", "d.yaml", "--no-report")
}

const notebookDesign = `
seed: 9007199254740993
replicates: 300
alpha: [0.05, 0.1]
grid: {n: [12, 30], p: [0, 0.01, 0.2]}
truth: {model: er, p: p}
h0: {model: er, p: 0.1}
tests: [degree, {test: degree-variance, name: "variance, \"V\""}]`

func TestNotebooksReadTheTables(t *testing.T) {
	python := testenv.Python(t, "pandas", "pyarrow", "duckdb")
	script, _ := filepath.Abs(filepath.Join("testdata", "read_tables.py"))
	t.Chdir(t.TempDir())
	saveDesign(t, notebookDesign)
	simstudy(t, "run", "d.yaml", "--no-report", "--tables", "parquet,arrow,csv")
	succeeds(t, python, script, "results/d")
}

// The recipes of the manual must draw their figure from a real run.
func TestNotebookRecipes(t *testing.T) {
	testenv.Slow(t)
	programs := map[string]string{
		"python": testenv.Python(t, "pandas", "pyarrow", "matplotlib"),
		"r":      testenv.R(t),
	}
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "tables.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	simstudy(t, "run", "her-power", "--replicates", "10", "--no-report")
	for language, program := range programs {
		t.Run(language, func(t *testing.T) {
			recipe := regexp.MustCompile("(?s)```" + language + "\r?\n(.*?)```").FindSubmatch(page)
			if err := os.WriteFile("recipe", recipe[1], 0o644); err != nil {
				t.Fatal(err)
			}
			succeeds(t, program, "recipe")
			if err := os.Remove("figure2.png"); err != nil {
				t.Errorf("no figure was drawn: %v", err)
			}
		})
	}
}
