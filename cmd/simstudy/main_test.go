package main

import (
	"bufio"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"simstudy/internal/testenv"
)

// TestMain puts this test binary on the PATH as "simstudy".
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"simstudy": main})
}

// TestScripts runs the sessions in testdata/script. In them, $REPO is the repository's folder.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", testenv.Root())
			return nil
		},
	})
}

// TestUsersCode runs the sessions in testdata/python and testdata/r, which need those languages.
func TestUsersCode(t *testing.T) {
	for language, find := range map[string]func(*testing.T) string{
		"python": func(t *testing.T) string { return "SIMSTUDY_PYTHON=" + testenv.Python(t, "numpy") },
		"r":      func(t *testing.T) string { return "SIMSTUDY_RSCRIPT=" + testenv.R(t) },
	} {
		t.Run(language, func(t *testing.T) {
			interpreter := find(t)
			testscript.Run(t, testscript.Params{
				Dir:                 filepath.Join("testdata", language),
				RequireExplicitExec: true,
				Setup: func(env *testscript.Env) error {
					env.Vars = append(env.Vars, interpreter, "REPO="+testenv.Root())
					return nil
				},
			})
		})
	}
}

func TestExitCodes(t *testing.T) {
	for line, want := range map[string]int{
		"init": 0, "init nothing": exitFailure, "sample absent.yaml": exitFailure,
		"inti": exitUsage, "sample": exitUsage, "init --what": exitUsage, "solve eg-power --power 80": exitUsage,
	} {
		command := exec.Command("simstudy", strings.Fields(line)...)
		output, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != want {
			t.Errorf("simstudy %s exits with %d, want %d:\n%s", line, command.ProcessState.ExitCode(), want, output)
		}
	}
}

func TestSignalsSetTheExitCode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	t.Chdir(t.TempDir())
	saveDesign(t, "grid: {n: 1000, unused: [1, 2]}\ntruth: {model: er, p: 0.5}\nh0: {model: er, p: 0.49}\ntests: degree\nreplicates: 1e6")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		command := exec.Command("simstudy", "solve", "d.yaml")
		stderr, _ := command.StderrPipe()
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(stderr)
		lines.Scan() // the notice of the unused axis shows that the program is under way
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		lines.Scan()
		_ = command.Wait()
		if command.ProcessState.ExitCode() != 128+int(signal) || !strings.Contains(lines.Text(), "stopped by a signal") {
			t.Errorf("%v: %v, %q", signal, command.ProcessState, lines.Text())
		}
	}
}
