package sweep

import (
	"context"
	"errors"
	"fmt"
	"time"

	"simstudy/internal/parallel"
	"simstudy/power"
	"simstudy/store"
)

// How long an interrupted run waits for the work in hand, and then for a summary.
const (
	workGrace    = 800 * time.Millisecond
	summaryGrace = 600 * time.Millisecond

	// Grace is the most that a runner takes to save its work and return, once it is cancelled.
	Grace = workGrace + summaryGrace + 200*time.Millisecond
)

func interrupted(ctx context.Context) error {
	return fmt.Errorf("%w; the work is saved, and the same command carries on", context.Cause(ctx))
}

// summarisePartial tells what an interrupted run has done, as far as time allows.
func (r Runner) summarisePartial(ctx context.Context, folder *store.Folder) (err error) {
	if r.Shard.Count > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), summaryGrace)
	defer cancel()
	e := Event{Stage: Stopped, Folder: folder}
	e.Status, err = parallel.AbandonAfter(ctx, 0, func() ([]power.CellStatus, error) { return folder.Plan.Status(folder) })
	if err == nil {
		e.Tables, err = parallel.AbandonAfter(ctx, 0, func() (*power.Tables, error) { return folder.WritePartialTables(ctx, r.Workers) })
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	r.tell(e)
	return nil
}
