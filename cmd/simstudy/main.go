// Simstudy measures the power of goodness-of-fit tests on random graphs, and
// applies those tests to real networks. Run "simstudy --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"simstudy/internal/durable"
)

// Exit codes, beside 0.
const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128 // plus the signal's number, as shells report it
)

func main() {
	// A closed pipe then fails a write, and does not kill a command that has files to write.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx := interruptible()
	err := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	if err == nil {
		return
	}
	if !errors.Is(err, errNoReader) {
		fmt.Fprintln(os.Stderr, "simstudy:", err)
	}
	exit(exitCode(ctx, err))
}

// exit leaves no half-written file, even of work that is still under way.
func exit(code int) {
	durable.DiscardAll()
	os.Exit(code)
}

// interruption is the cause of a context that a signal cancelled.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal (" + i.signal.String() + ")" }

// Unwrap makes an interruption count as a cancellation.
func (interruption) Unwrap() error { return context.Canceled }

// repeatWindow is the time in which a second signal counts as the first: timeout, for one, sends two.
const repeatWindow = 200 * time.Millisecond

// interruptible returns a context that Ctrl-C, SIGTERM or a closed terminal
// cancels, so that work can be saved. A second signal ends the program at once.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		first := (<-signals).(syscall.Signal)
		received := time.Now()
		cancel(interruption{first})
		<-signals
		for time.Since(received) < repeatWindow {
			<-signals
		}
		exit(exitSignal + int(first))
	}()
	return ctx
}

func exitCode(ctx context.Context, err error) int {
	stop, signalled := errors.AsType[interruption](context.Cause(ctx))
	_, misused := errors.AsType[usageError](err)
	switch {
	case signalled:
		return exitSignal + int(stop.signal)
	case errors.Is(err, errNoReader):
		return exitSignal + int(syscall.SIGPIPE)
	case misused:
		return exitUsage
	default:
		return exitFailure
	}
}
