package power

import (
	"context"
	"fmt"
	"runtime"
	"time"
)

// A worker carries out the scheduler's tasks, one at a time.
type worker struct {
	plan      *Plan
	archive   Archive
	scheduler *scheduler
	simulator
}

func (w *worker) work(ctx context.Context) error {
	var last *job
	for {
		t, ok := w.scheduler.next(ctx, last, w.clear)
		if !ok {
			return ctx.Err()
		}
		do := w.simulate
		if t.Len() == 0 {
			do = w.open
		}
		if err := do(ctx, t); err != nil {
			return err
		}
		last = t.job
	}
}

// largeSetup is the size from which a set-up is worth a garbage collection, so
// that it takes the place of an earlier one instead of adding to the heap.
const largeSetup = 32 << 20

func (w *worker) open(ctx context.Context, t task) error {
	if t.Cost.SharedBytes+t.Cost.WorkerBytes > largeSetup {
		runtime.GC()
	}
	done, err := w.plan.setUp(ctx, t.PlannedCell, func(test int) bool { return w.plan.Precision > 0 || t.lacks(test) })
	if err != nil {
		return w.plan.cellError(t.index, err)
	}
	w.scheduler.ready(t.job, done)
	return nil
}

func (w *worker) simulate(ctx context.Context, t task) error {
	start := time.Now()
	count, failure := w.compute(ctx, t.setup, t.span, longestBatch)
	if count > 0 {
		for _, test := range t.tests {
			b := &w.batches[test]
			b.setLength(count)
			b.encode()
			if err := w.archive.Save(t.Tests[test].Key, Range{t.From, t.From + count}, b.record); err != nil {
				return err
			}
		}
	}
	drained := w.scheduler.finish(t, count, time.Since(start))
	if failure != nil {
		return w.plan.cellError(t.index, fmt.Errorf("replicate %d: %w", t.From+count+1, failure))
	}
	if !drained {
		return nil
	}
	var missing [][]Range
	if w.plan.Precision > 0 {
		var err error
		if missing, err = w.plan.missing(t.savedIn(w.archive), t.share); err != nil {
			return w.plan.cellError(t.index, err)
		}
	}
	w.scheduler.extend(t.job, spansOf(missing))
	return nil
}
