// Package parallel shares work between goroutines, and stops waiting for it.
package parallel

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Workers returns the number that was asked for or, if that is 0, one for each processor.
func Workers(asked int) int {
	if asked > 0 {
		return asked
	}
	return runtime.GOMAXPROCS(0)
}

// Each calls do for each index below count, on workers numbered from 0.
func Each(ctx context.Context, workers, count int, do func(worker, index int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	work := func(worker int) error {
		for index := int(next.Add(1) - 1); index < count; index = int(next.Add(1) - 1) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := do(worker, index); err != nil {
				return err
			}
		}
		return nil
	}
	if workers == 1 {
		return errors.Join(work(0), group.Wait())
	}
	for worker := range min(workers, count) {
		group.Go(func() error { return work(worker) })
	}
	return group.Wait()
}

// AbandonAfter returns what do returns, unless do is still at work when the
// context has been over for the grace period. It is then left running.
func AbandonAfter[T any](ctx context.Context, grace time.Duration, do func() (T, error)) (T, error) {
	var value, none T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = do()
	}()
	select {
	case <-done:
	case <-ctx.Done():
		if Pause(grace, done) {
			return none, ctx.Err()
		}
	}
	return value, err
}

// Pause waits, and reports whether it did so without being stopped.
func Pause(d time.Duration, stop <-chan struct{}) bool {
	select {
	case <-stop:
		return false
	case <-time.After(d):
		return true
	}
}

// Interrupted reports whether an error is no more than the cancellation of ctx.
func Interrupted(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Canceled)
}
