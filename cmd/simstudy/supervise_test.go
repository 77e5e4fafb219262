package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"simstudy/internal/machine"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/store"
)

// runEndless supervises work that never looks at its context, and calls begin as it starts.
func runEndless(ctx context.Context, t *testing.T, begin func()) error {
	command := supervise(&cobra.Command{RunE: func(*cobra.Command, []string) error {
		begin()
		<-t.Context().Done()
		return nil
	}}, "Working", noGrace)
	console := newConsole(io.Discard, io.Discard)
	defer console.show(nil)
	command.SetErr(noticeWriter{console})
	command.SetContext(ctx)
	return command.RunE(command, nil)
}

func TestWorkThatIgnoresASignalIsAbandoned(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	testkit.ErrorWith(t, runEndless(ctx, t, func() { cancel(interruption{}) }), "stopped by a signal")
}

func TestWorkThatOutgrowsTheMemoryIsStopped(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	defer machine.SetMemory(0)
	held := make([]byte, 32<<20)
	runtime.GC()
	testkit.ErrorWith(t, runEndless(t.Context(), t, func() { machine.SetMemory(20 << 20) }), "needs more than the 20 MiB")
	runtime.KeepAlive(held)
}

func TestUlimitIsAMemoryLimit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces it")
	}
	shell := testenv.Program(t, "bash")
	t.Chdir(t.TempDir())
	saveDesign(t, "{grid: {n: 30000}, truth: {model: er, p: 0.5}, tests: [degree]}")
	for _, limit := range []string{"-v 3000000", "-d 1000000"} {
		output, err := exec.Command(shell, "-c", "ulimit "+limit+"; simstudy sample d.yaml --memory 1TiB -o edges.csv").CombinedOutput()
		if err == nil || !strings.Contains(string(output), "GiB of memory, and") {
			t.Errorf("under ulimit %s: %v\n%.500s", limit, err, output)
		}
	}
}

func TestWhatCannotFitOnTheDiskIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	saveDesign(t, "{replicates: 10000, grid: {n: 20}, truth: {model: er, p: 0.5}, tests: [degree]}")
	defer func(usual func(string) (uint64, bool)) { machine.FreeDisk = usual }(machine.FreeDisk)
	runWith := func(free uint64, line string) error {
		machine.FreeDisk = func(string) (uint64, bool) { return free, true }
		return run(t.Context(), strings.Fields(line), nil, io.Discard, io.Discard)
	}
	// The checkpoints and the tables take about 280 kB each.
	for _, line := range []string{"run d.yaml", "submit d.yaml --shards 2"} {
		testkit.ErrorWith(t, runWith(400_000, line), "has 391 KiB free")
	}
	testkit.ErrorWith(t, runWith(100, "sample d.yaml -o edges.csv"), "has 100 B free")
	if len(testkit.Must(os.ReadDir("."))) != 1 {
		t.Error("something was written")
	}
	testkit.NoError(t, runWith(400_000, "run d.yaml --shard 1/1"))
	testkit.ErrorWith(t, runWith(100_000, "merge results"), "free")
	testkit.NoError(t, runWith(400_000, "run d.yaml --no-report"))
}

func TestAClosedPipeStopsNoFileFromBeingWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGPIPE")
	}
	t.Chdir(t.TempDir())
	saveDesign(t, "{replicates: 20, grid: {n: 20}, truth: {model: er, p: 0.5}, tests: [degree]}")
	for line, want := range map[string]int{"run d.yaml --no-report": 0, "sample d.yaml": 141} {
		reader, writer, err := os.Pipe()
		testkit.NoError(t, errors.Join(err, reader.Close()))
		var stderr strings.Builder
		command := exec.Command("simstudy", strings.Fields(line)...)
		command.Stdout, command.Stderr = writer, &stderr
		_ = command.Run()
		testkit.NoError(t, writer.Close())
		if command.ProcessState.ExitCode() != want || stderr.Len() > 0 {
			t.Errorf("%s: %v\n%s", line, command.ProcessState, &stderr)
		}
	}
	testkit.Must(store.Read("results/d"))
}

func TestAStepIsShownUntilSomethingIsPrinted(t *testing.T) {
	console := newConsole(io.Discard, io.Discard)
	startStep(noticeWriter{console}, "Fitting")
	_, text := console.shown.read()
	stop, stopped := console.shown.stop, false
	console.shown.stop = func() {
		stop()
		stopped = true
	}
	testkit.Must(io.WriteString(resultWriter{console}, "fitted"))
	if !strings.HasSuffix(text, "s so far") || !stopped {
		t.Errorf("it showed %q, and stopped: %t", text, stopped)
	}
}
