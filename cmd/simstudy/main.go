// Simstudy measures the power of goodness-of-fit tests on random graphs, and
// applies those tests to real networks. Run "simstudy --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

// Exit codes, beside 0.
const (
	exitFailure = 1
	exitUsage   = 2
	exitSignal  = 128 // plus the signal's number, as shells report it
)

func main() {
	ctx := interruptible()
	if err := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		if stop := context.Cause(ctx); stop != nil && strings.HasSuffix(err.Error(), context.Canceled.Error()) {
			err = stop // says more
		}
		fmt.Fprintln(os.Stderr, "simstudy:", err)
		os.Exit(exitCode(ctx, err))
	}
}

// interruption is the cause of a context that a signal cancelled.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal (" + i.signal.String() + ")" }

// Unwrap makes an interruption count as a cancellation.
func (interruption) Unwrap() error { return context.Canceled }

// interruptible returns a context that Ctrl-C or SIGTERM cancels, so that work
// can be saved. A second signal ends the program at once.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		received := <-signals
		signal.Stop(signals)
		cancel(interruption{received.(syscall.Signal)})
	}()
	return ctx
}

func exitCode(ctx context.Context, err error) int {
	if stop, ok := errors.AsType[interruption](context.Cause(ctx)); ok {
		return exitSignal + int(stop.signal)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	return exitFailure
}
