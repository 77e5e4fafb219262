package power

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"simstudy/gof"
	"simstudy/internal/buffer"
	"simstudy/sampler"
	"simstudy/stream"
)

// A worker carries out the scheduler's tasks, one at a time.
type worker struct {
	plan      *Plan
	archive   Archive
	scheduler *scheduler
	bench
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
	done, err := t.setUp(ctx, w.plan.Seed, func(test int) bool { return w.plan.Precision > 0 || t.lacks(test) })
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

// A bench is where one goroutine draws and tests graphs.
type bench struct {
	// These two belong to one cell.
	sampler    *sampler.Worker
	evaluators []gof.Evaluator

	keys    []stream.Key
	results []gof.Result
	batches []batch // one for each test
}

// clear frees what belongs to the last cell.
func (b *bench) clear() { b.sampler, b.evaluators = nil, nil }

var errTimeUp = errors.New("the batch's time is up")

// compute fills the batches of a span's tests, and returns for how many
// replicates. It stops short after the time limit, or at an error.
func (b *bench) compute(ctx context.Context, s *setup, work span, limit time.Duration) (count int, err error) {
	b.lay(s, work)
	var timeUp atomic.Bool
	defer time.AfterFunc(limit, func() { timeUp.Store(true) }).Stop()
	err = b.sampler.Sample(ctx, b.keys, func(i int, d *sampler.Draw) error {
		edges := float64(d.Graph.EdgeCount())
		for _, test := range work.tests {
			batch := &b.batches[test]
			results := b.results[:len(batch.rows)]
			if err := b.evaluators[test](ctx, d, results); err != nil {
				return err
			}
			batch.edges[i] = edges
			for row := range results {
				batch.rows[row].set(i, &results[row])
			}
		}
		if count++; timeUp.Load() {
			return errTimeUp
		}
		return nil
	})
	if errors.Is(err, errTimeUp) {
		err = nil
	}
	return count, err
}

// lay readies the bench for a span.
func (b *bench) lay(s *setup, work span) {
	if b.sampler == nil {
		b.sampler, b.evaluators = s.sampler.NewWorker(), make([]gof.Evaluator, len(s.prepared))
	}
	b.batches = buffer.Resized(b.batches, len(s.prepared))
	for _, test := range work.tests {
		if b.evaluators[test] == nil {
			b.evaluators[test] = s.prepared[test].NewEvaluator()
		}
		theories := s.theories[test]
		b.results = buffer.Resized(b.results, max(len(b.results), len(theories)))
		b.batches[test].reset(len(theories), work.Len())
		for row, t := range theories {
			b.batches[test].rows[row].theory = t
		}
	}
	b.keys = buffer.Resized(b.keys, work.Len())
	for i := range b.keys {
		b.keys[i] = s.root.Child(uint64(work.From + i + 1))
	}
}
