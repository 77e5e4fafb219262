package power

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"simstudy/gof"
	"simstudy/internal/buffer"
	"simstudy/sampler"
	"simstudy/stream"
)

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
		d.Replicate = work.From + i + 1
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
