package calibration

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"simstudy/internal/memo"
	"simstudy/sampler"
)

// sharedDraws is the default number of draws that a cell's replicates share.
const sharedDraws = 9999

// SizeAdjusted ranks all a cell's graphs among the same graphs from h0 as written.
type SizeAdjusted struct {
	Draws int // for each cell; 9,999 by default
}

// Describe implements [Calibration].
func (c SizeAdjusted) Describe() Description {
	return Description{Name: "size-adjusted", Draws: cmp.Or(c.Draws, sharedDraws), Shared: true, FromH0: true}
}

// Check implements [Calibration].
func (c SizeAdjusted) Check(k Case) (sampler.Cost, error) {
	draws := c.Describe().Draws
	return poolCost(k, draws, k.simulation(draws)), checkDraws(draws)
}

// Prepare implements [Calibration].
func (c SizeAdjusted) Prepare(e Experiment) Ranker {
	return newPool(e, c.Describe().Draws, e.H0, e.H0Key).rank
}

// Pooled ranks all a cell's graphs among one bootstrap draw from each of many graphs
// from the truth. That gives about the rejection rate of [MonteCarlo] for three fits a
// replicate, as in the warp-speed method of Giacomini, Politis and White (2013).
type Pooled struct {
	Draws int // for each cell; 9,999 by default
}

// Describe implements [Calibration].
func (c Pooled) Describe() Description {
	return Description{Name: "pooled", Draws: cmp.Or(c.Draws, sharedDraws), Shared: true}
}

// Check implements [Calibration].
func (c Pooled) Check(k Case) (sampler.Cost, error) {
	if k.Observed {
		return sampler.Cost{}, errors.New("calibration: pooled needs a truth to draw from; use monte-carlo for an observed network")
	}
	if k.ChoosesBlocks {
		return sampler.Cost{}, errors.New("calibration: pooled is far from the real bootstrap when the number of blocks is chosen; " +
			"use monte-carlo, with draws: 99 to save time")
	}
	draws := c.Describe().Draws
	return poolCost(k, draws, 2*k.simulation(draws)+float64(draws)*k.Drawing.SetupSeconds), checkDraws(draws)
}

// Prepare implements [Calibration].
func (c Pooled) Prepare(e Experiment) Ranker {
	if e.Refits == nil {
		return SizeAdjusted(c).Prepare(e)
	}
	return newPool(e, c.Describe().Draws, e.Refits, "").rank
}

func poolCost(k Case, draws int, seconds float64) sampler.Cost {
	return sampler.Cost{
		SetupSeconds: seconds + k.Drawing.SetupSeconds,
		SharedBytes:  float64(draws)*k.SampleBytes + k.Drawing.SharedBytes + k.Test.SharedBytes,
	}
}

// A pool has the samples that a cell's replicates share, one for each round.
// Nothing is simulated until a replicate needs it, so that planning stays quick;
// every worker that arrives by then helps.
type pool struct {
	Experiment
	draws  int
	source Source
	key    string // under which other cells share its rounds, or ""

	rounds memo.Cache[*round]
	latest atomic.Pointer[round]
}

// A round is one of a pool's samples.
type round struct {
	number     int
	simulation *simulation
	sample     func() *Sample // once the simulation is complete
}

const (
	heldRounds     = 4      // by a pool, for workers that are at different replicates
	maxSharedDraws = 20_000 // bounds the memory of roundsOfH0
)

// roundsOfH0 lets the cells of a curve, and the steps of a search, share their draws from h0.
var roundsOfH0 = memo.Cache[*round]{Size: 32}

func newPool(e Experiment, draws int, source Source, key string) *pool {
	if draws > maxSharedDraws {
		key = ""
	}
	return &pool{Experiment: e, draws: draws, source: source, key: key, rounds: memo.Cache[*round]{Size: heldRounds}}
}

func (p *pool) rank(ctx context.Context, g Graph) (*Sample, error) {
	number := 0
	if p.Renew {
		number = max(0, g.Replicate()-1) / p.draws
	}
	if r := p.latest.Load(); r != nil && r.number == number {
		return r.sample(), nil
	}
	r, err := p.round(ctx, number)
	if err != nil {
		return nil, err
	}
	if err := r.simulation.complete(ctx, p.source); err != nil {
		return nil, err
	}
	p.latest.Store(r)
	return r.sample(), nil
}

func (p *pool) round(ctx context.Context, number int) (*round, error) {
	rows := p.Rows
	create := func() (*round, error) {
		s := newSimulation(number*p.draws, p.draws, chunk)
		return &round{number, s, sync.OnceValue(func() *Sample { return newScoredSample(s.scores, rows, nil) })}, nil
	}
	key := fmt.Sprint(number, " ", p.draws, " ", p.key)
	if p.key == "" {
		return p.rounds.Get(ctx, key, create)
	}
	return p.rounds.Get(ctx, key, func() (*round, error) { return roundsOfH0.Get(ctx, key, create) })
}
