package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"simstudy/power"
	"simstudy/store"
)

// How long an interrupted run waits for the work in hand, and then for a summary.
const (
	workPatience    = 900 * time.Millisecond
	summaryPatience = 700 * time.Millisecond
)

// patiently returns what do returns, unless that comes too long after the
// context ends: one huge replicate or sort must not keep the program from stopping.
func patiently[T any](ctx context.Context, patience time.Duration, do func() (T, error)) (T, error) {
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
		if pause(patience, done) {
			return none, ctx.Err()
		}
	}
	return value, err
}

func isInterruption(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, context.Canceled)
}

func interrupted(ctx context.Context) error {
	return fmt.Errorf("%w; the work is saved, and the same command carries on", context.Cause(ctx))
}

// tellPartial tells what an interrupted run has done, as far as time allows.
func (r runner) tellPartial(ctx context.Context, folder *store.Folder) error {
	if r.Shard.Count > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), summaryPatience)
	defer cancel()
	fmt.Fprintf(r.stdout, "%s: PARTIAL results\n", folder.Plan.Name)
	status, err := patiently(ctx, 0, func() ([]power.CellStatus, error) { return folder.Plan.Status(folder) })
	if err == nil {
		fmt.Fprintf(r.stdout, "  %s\n", describeStatus(status))
		var tables *power.Tables
		tables, err = patiently(ctx, 0, func() (*power.Tables, error) { return folder.WritePartialTables(ctx, r.Workers) })
		if err == nil {
			printSummary(r.stdout, tables)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		fmt.Fprintln(r.stdout, "  There is too much to summarise before stopping.")
		return nil
	}
	return err
}
