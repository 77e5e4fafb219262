package gof

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"simstudy/sampler"
)

// chunk is how many graphs a goroutine takes at a time.
const chunk = 16

// A bootstrap ranks a graph among graphs drawn from its fitted null, each of
// which is fitted and judged from scratch.
type bootstrap struct {
	runners []*runner // one for each goroutine
	// watch, if set, sees each draw's results, from any of the goroutines.
	watch func(draw int, results []Result)
}

// run simulates up to limit graphs. It looks at them after 99, 199, 399 and so on,
// and stops if the smallest p-value that matters is clearly large. Stopping can
// thus only turn a rejection at 10% or less into an acceptance.
func (b *bootstrap) run(ctx context.Context, o origin, limit int, smallest func(*reference) float64) (_ *reference, used int, _ error) {
	const large, standardErrors = 0.1, 3
	var draws [][]float64
	for size := min(99, limit); ; size = min(2*size+1, limit) {
		first := len(draws)
		draws = slices.Grow(draws, size-first)[:size]
		if err := b.simulate(ctx, o, draws, first); err != nil {
			return nil, 0, err
		}
		ref := newReference(draws, len(b.runners[0].theory))
		p := smallest(ref)
		if size == limit || p-standardErrors*math.Sqrt(p*(1-p)/float64(len(ref.draws))) > large && len(ref.draws) > size/2 {
			return ref, size, nil
		}
	}
}

// simulate fills in the extremities of the draws from the first onwards.
func (b *bootstrap) simulate(ctx context.Context, o origin, draws [][]float64, first int) error {
	var taken atomic.Int64
	step := min(chunk, 1+(len(draws)-first)/(4*len(b.runners)))
	work := func(ctx context.Context, r *runner) error {
		for {
			from := first + int(taken.Add(int64(step))) - step
			if from >= len(draws) {
				return nil
			}
			err := r.draw(ctx, o, from, min(step, len(draws)-from), func(k int, d *sampler.Draw) (err error) {
				if draws[k], err = r.evaluate(ctx, d); err == nil && b.watch != nil {
					b.watch(k, r.results)
				}
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	if len(b.runners) == 1 {
		return work(ctx, b.runners[0])
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, r := range b.runners {
		group.Go(func() error { return work(ctx, r) })
	}
	return group.Wait()
}
