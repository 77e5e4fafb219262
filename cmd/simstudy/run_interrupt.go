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
	workGrace    = 800 * time.Millisecond
	summaryGrace = 600 * time.Millisecond
)

func interrupted(ctx context.Context) error {
	return fmt.Errorf("%w; the work is saved, and the same command carries on", context.Cause(ctx))
}

// tellPartial tells what an interrupted run has done, as far as time allows.
func (r runner) tellPartial(ctx context.Context, folder *store.Folder) error {
	if r.Shard.Count > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), summaryGrace)
	defer cancel()
	fmt.Fprintf(r.stdout, "%s: PARTIAL results\n", folder.Plan.Name)
	status, err := abandonAfter(ctx, 0, func() ([]power.CellStatus, error) { return folder.Plan.Status(folder) })
	if err == nil {
		fmt.Fprintf(r.stdout, "  %s\n", describeStatus(status))
		var tables *power.Tables
		tables, err = abandonAfter(ctx, 0, func() (*power.Tables, error) { return folder.WritePartialTables(ctx, r.Workers) })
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
