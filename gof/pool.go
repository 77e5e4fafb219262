package gof

import (
	"context"
	"sync"
	"sync/atomic"

	"simstudy/sampler"
)

// A pool is a reference sample that all of a cell's replicates share. Nothing is
// simulated until a replicate needs it, so that planning stays quick; every
// worker that arrives by then helps.
type pool struct {
	battery *battery
	origin  origin
	// resample replaces each graph by one draw of its bootstrap. Ranking against
	// these gives the bootstrap test's rejection rate for three fits a replicate,
	// as in the warp-speed method of Giacomini, Politis and White (2013).
	resample bool

	draws  [][]float64
	chunks []poolChunk
	build  sync.Once
	ready  atomic.Pointer[reference]
}

type poolChunk struct {
	sync.Mutex
	done bool
}

func newPool(ctx context.Context, s *Setting, b *battery, draws int, resample bool) (*pool, error) {
	from := s.H0
	if resample {
		from = s.Truth
	}
	source, err := s.Sampler(ctx, from, b.edges)
	return &pool{
		battery: b, origin: origin{sampler: source, root: sampler.Root(s.Seed, from).Named("calibration")}, resample: resample,
		draws: make([][]float64, draws), chunks: make([]poolChunk, (draws+chunk-1)/chunk),
	}, err
}

// reference returns the sample, once it is complete. It is safe for concurrent use.
func (p *pool) reference(ctx context.Context) (*reference, error) {
	if ref := p.ready.Load(); ref != nil {
		return ref, nil
	}
	first, second := p.battery.newRunner(), p.battery.newRunner()
	for _, wait := range []bool{false, true} { // take the free chunks, then see to the others
		for i := range p.chunks {
			c := &p.chunks[i]
			if wait {
				c.Lock()
			} else if !c.TryLock() {
				continue
			}
			var err error
			if !c.done {
				err = p.simulate(ctx, first, second, i*chunk)
				c.done = err == nil
			}
			if c.Unlock(); err != nil {
				return nil, err
			}
		}
	}
	p.build.Do(func() { p.ready.Store(newReference(p.draws, len(p.battery.theory))) })
	return p.ready.Load(), nil
}

// simulate fills in one chunk of the draws. The second runner takes the bootstrap draws.
func (p *pool) simulate(ctx context.Context, first, second *runner, from int) error {
	return first.draw(ctx, p.origin, from, min(chunk, len(p.draws)-from), func(k int, d *sampler.Draw) error {
		record := func(_ int, d *sampler.Draw) (err error) {
			p.draws[k], err = second.evaluate(ctx, d)
			return err
		}
		if !p.resample {
			return record(k, d)
		}
		o, err := first.originOf(ctx, d)
		if err != nil || o.sampler == nil {
			return err
		}
		return second.draw(ctx, o, 0, 1, record)
	})
}
