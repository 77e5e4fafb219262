package power

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"simstudy/gof"
	"simstudy/internal/buffer"
	"simstudy/sampler"
	"simstudy/stream"
)

// A simulator is one goroutine's means to draw and test graphs.
type simulator struct {
	// These two belong to one cell.
	sampler    *sampler.Worker
	evaluators []gof.Batch

	keys    []stream.Key
	results [][]gof.Result // for each test, those of the graphs since the last flush
	batches []batch        // one for each test
}

// flushEvery is how many graphs a test may see before it must answer.
const flushEvery = 64

// clear frees what belongs to the last cell.
func (m *simulator) clear() { m.sampler, m.evaluators = nil, nil }

var errTimeUp = errors.New("the batch's time is up")

// compute fills the batches of a span's tests, and returns for how many
// replicates. It stops short after the time limit, or at an error.
func (m *simulator) compute(ctx context.Context, s *setup, work span, limit time.Duration) (count int, err error) {
	m.prepare(s, work)
	var timeUp atomic.Bool
	defer time.AfterFunc(limit, func() { timeUp.Store(true) }).Stop()
	seen := 0
	flush := func() error {
		if err := m.collect(ctx, work.tests, count, seen); err != nil {
			return err
		}
		count = seen
		return nil
	}
	err = m.sampler.Sample(ctx, m.keys, func(i int, d *sampler.Draw) error {
		d.Replicate = work.From + i + 1
		if err := m.evaluate(ctx, work.tests, d, i, i-count); err != nil {
			return err
		}
		seen++
		switch {
		case timeUp.Load():
			return errTimeUp
		case seen-count == flushEvery:
			return flush()
		default:
			return nil
		}
	})
	if errors.Is(err, errTimeUp) {
		err = nil
	}
	flushErr := flush()
	return count, cmp.Or(err, flushErr)
}

// evaluate gives the tests the span's i-th graph, which is the k-th since the last flush.
func (m *simulator) evaluate(ctx context.Context, tests []int, d *sampler.Draw, i, k int) error {
	edges := float64(d.Graph.EdgeCount())
	for _, test := range tests {
		m.batches[test].edges[i] = edges
		rows := len(m.batches[test].rows)
		if err := m.evaluators[test].Evaluate(ctx, d, m.results[test][k*rows:][:rows]); err != nil {
			return err
		}
	}
	return nil
}

// collect moves the results of some of the span's graphs into the batches.
func (m *simulator) collect(ctx context.Context, tests []int, from, to int) error {
	for _, test := range tests {
		if err := m.evaluators[test].Flush(ctx); err != nil {
			return err
		}
		rows := m.batches[test].rows
		for row := range rows {
			for i := from; i < to; i++ {
				rows[row].set(i, &m.results[test][(i-from)*len(rows)+row])
			}
		}
		clear(m.results[test][:(to-from)*len(rows)])
	}
	return nil
}

// prepare readies the simulator for a span.
func (m *simulator) prepare(s *setup, work span) {
	if m.sampler == nil {
		m.sampler, m.evaluators = s.sampler.NewWorker(), make([]gof.Batch, len(s.prepared))
	}
	m.batches, m.results = buffer.Resized(m.batches, len(s.prepared)), buffer.Resized(m.results, len(s.prepared))
	for _, test := range work.tests {
		if m.evaluators[test].Evaluate == nil {
			m.evaluators[test] = gof.NewBatch(s.prepared[test])
		}
		theories := s.theories[test]
		m.results[test] = buffer.Zeroed(m.results[test], flushEvery*len(theories))
		m.batches[test].reset(len(theories), work.Len())
		for row, t := range theories {
			m.batches[test].rows[row].theory = t
		}
	}
	m.keys = buffer.Resized(m.keys, work.Len())
	for i := range m.keys {
		m.keys[i] = s.root.Child(uint64(work.From + i + 1))
	}
}
