package gof

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"simstudy/internal/memo"
	"simstudy/model"
	"simstudy/sampler"
)

// A pool has the reference samples that a cell's replicates share, one for each
// round. Nothing is simulated until a replicate needs it, so that planning stays
// quick; every worker that arrives by then helps.
type pool struct {
	draws  int
	rounds memo.Cache[*sample]
	key    string // under which other cells share its samples, or ""

	setUp func(ctx context.Context) (*battery, origin, error)

	// resample replaces each graph by one draw of its bootstrap. Ranking against
	// these gives the bootstrap test's rejection rate for three fits a replicate,
	// as in the warp-speed method of Giacomini, Politis and White (2013).
	resample bool

	mutex   sync.Mutex // guards the set-up
	battery *battery
	origin  origin
}

// A sample holds a pool's draws as they are simulated.
type sample struct {
	first  int // the number of its first draw, among those of all rounds
	draws  [][]float64
	chunks []sampleChunk
	build  sync.Once
	ready  atomic.Pointer[reference]
}

type sampleChunk struct {
	sync.Mutex
	done bool
}

// heldRounds is how many samples a pool keeps, for workers that are at different replicates.
const heldRounds = 4

func (p *pool) sample(ctx context.Context, round int) (*sample, error) {
	key := fmt.Sprint(round, " ", p.key)
	create := func() (*sample, error) { return newSample(round*p.draws, p.draws), nil }
	if p.key == "" {
		return p.rounds.Get(ctx, key, create)
	}
	return p.rounds.Get(ctx, key, func() (*sample, error) { return nullSamples.Get(ctx, key, create) })
}

func newSample(first, draws int) *sample {
	return &sample{first: first, draws: make([][]float64, draws), chunks: make([]sampleChunk, (draws+chunk-1)/chunk)}
}

func originFrom(ctx context.Context, s *Setting, m model.Model, edges bool) (origin, error) {
	source, err := s.Sampler(ctx, m, edges)
	return origin{sampler: source, root: sampler.Root(s.Seed, m).Named("calibration")}, err
}

// bootstrapPool returns the pool of one bootstrap draw from each of many graphs from the truth.
func (t *calibrated) bootstrapPool(ctx context.Context, s *Setting, b *battery) (*pool, error) {
	o, err := originFrom(ctx, s, s.Truth, b.edges)
	return &pool{draws: t.draws, rounds: memo.Cache[*sample]{Size: heldRounds}, resample: true, battery: b, origin: o}, err
}

// nullSamples lets the cells of a curve, and the steps of a search, share their draws from h0.
var nullSamples = memo.Cache[*sample]{Size: 32}

// maxSharedDraws bounds the memory of nullSamples.
const maxSharedDraws = 20_000

// nullPool returns the pool of graphs from h0. The tests are prepared afresh for
// them, so that the last bits of a shared draw owe nothing to any cell's truth.
func (t *calibrated) nullPool(s *Setting) *pool {
	null := &Setting{Seed: s.Seed, Truth: s.H0, H0: s.H0}
	p := &pool{draws: t.draws, rounds: memo.Cache[*sample]{Size: heldRounds}}
	p.setUp = func(ctx context.Context) (*battery, origin, error) {
		b, err := newBattery(ctx, null, t.tests(null.H0), t.fit)
		if err != nil {
			return nil, origin{}, err
		}
		o, err := originFrom(ctx, null, null.H0, b.edges)
		return b, o, err
	}
	if t.draws <= maxSharedDraws {
		p.key = fmt.Sprintf("%d %q %q", s.Seed, s.H0.Key(), t.Key())
	}
	return p
}

// newRunners returns two runners of the pool's tests.
func (p *pool) newRunners(ctx context.Context) (first, second *runner, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.battery == nil {
		b, o, err := p.setUp(ctx)
		if err != nil {
			return nil, nil, err
		}
		p.battery, p.origin = b, o
	}
	return p.battery.newRunner(), p.battery.newRunner(), nil
}

// reference returns a round's sample, once it is complete. It is safe for concurrent use.
func (p *pool) reference(ctx context.Context, round int) (*reference, error) {
	s, err := p.sample(ctx, round)
	if err != nil {
		return nil, err
	}
	if ref := s.ready.Load(); ref != nil {
		return ref, nil
	}
	first, second, err := p.newRunners(ctx)
	if err != nil {
		return nil, err
	}
	for _, wait := range []bool{false, true} { // take the free chunks, then see to the others
		for i := range s.chunks {
			c := &s.chunks[i]
			if wait {
				c.Lock()
			} else if !c.TryLock() {
				continue
			}
			var err error
			if !c.done {
				err = p.simulate(ctx, s, first, second, i*chunk)
				c.done = err == nil
			}
			if c.Unlock(); err != nil {
				return nil, err
			}
		}
	}
	s.build.Do(func() { s.ready.Store(newReference(s.draws, len(p.battery.theory))) })
	return s.ready.Load(), nil
}

// simulate fills in one chunk of the draws. The second runner takes the bootstrap draws.
func (p *pool) simulate(ctx context.Context, s *sample, first, second *runner, from int) error {
	return first.draw(ctx, p.origin, s.first+from, min(chunk, p.draws-from), func(k int, d *sampler.Draw) error {
		record := func(_ int, d *sampler.Draw) (err error) {
			s.draws[k-s.first], err = second.evaluate(ctx, d)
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
