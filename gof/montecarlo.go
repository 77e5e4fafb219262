package gof

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"simstudy/calibration"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// MonteCarlo judges one graph by several tests at once, with p-values from a
// parametric bootstrap: graphs are drawn from the null as fitted to that graph, and
// each is fitted and judged from scratch. Estimated labels are drawn anew, and
// a number of blocks that was chosen is chosen again.
//
// The verdict depends on the graph and its key, never on the number of workers.
type MonteCarlo struct {
	Null    null.Null // to draw from; if nil, the one that Fit names
	Fit     Fit
	Tests   []Test // as a rule against that same null
	Draws   int    // the most to simulate; 0 gives asymptotic results alone
	Workers int    // by default, one for each processor
	Thrift  calibration.Thrift
	// Progress, if set, is called after each draw, by one goroutine at a time.
	Progress func(done, total int)
}

// Verdict is the outcome of [MonteCarlo.Run].
type Verdict struct {
	Rows []VerdictRow
	// P is the p-value of the smallest of the rows' Monte Carlo p-values, from
	// the same draws. It is NaN without draws, or if no row is defined.
	P float64
	// Draws is the number simulated: fewer than asked for once P is clearly above 0.1, or as Thrift allows.
	Draws int
	Null  *null.Fit // as fitted to the graph
}

// VerdictRow is one row of one of the tests. The P of its result is asymptotic.
type VerdictRow struct {
	Name string
	Result
	Tail        Tail
	MonteCarloP float64           // NaN without draws, or if the row is undefined
	NullZ       []float64         // z of the draws on which it is defined, in order
	Band        *calibration.Band // holds 95% of the draws' curves, if the row has one
}

const bandLevel = 0.05

// Run judges the graph of d against the h0 of s. If ctx ends during the draws, it returns the verdict so far with the error.
func (m MonteCarlo) Run(ctx context.Context, s *Setting, d *sampler.Draw) (*Verdict, error) {
	ctx, finish := context.WithCancel(ctx)
	defer finish()
	b, err := m.prepare(ctx, s, d)
	if err != nil {
		return nil, err
	}
	drawn := drawnZ{byDraw: map[int][]float64{}, total: m.Draws, progress: m.Progress}
	o := &observer{runner: b.newRunner(), overall: true, watch: drawn.add}
	var rank calibration.Ranker
	if m.Draws > 0 {
		workers := cmp.Or(max(0, m.Workers), runtime.GOMAXPROCS(0))
		rank = calibration.MonteCarlo{Draws: m.Draws}.Prepare(calibration.Experiment{Rows: len(b.theory), Workers: workers, Thrift: m.Thrift})
	}
	sample, stopped := o.observe(ctx, d, rank)
	if stopped != nil && (sample == nil || ctx.Err() == nil) {
		return nil, stopped
	}
	v := &Verdict{P: math.NaN()}
	for _, test := range m.Tests {
		for _, name := range test.Rows() {
			row := len(v.Rows)
			v.Rows = append(v.Rows, VerdictRow{Name: name, Result: o.results[row], Tail: b.theory[row].Tail, MonteCarloP: math.NaN()})
		}
	}
	if sample != nil && sample.Size() > 0 {
		v.P, v.Draws = sample.Overall(o.measured), sample.Size()
		for row, p := range sample.PValues(o.measured) {
			r := &v.Rows[row]
			r.MonteCarloP, r.NullZ, r.Band = p, drawn.row(row, v.Draws), sample.Band(row, bandLevel)
			shift, scale := r.takeMoments(&b.theory[row], sample, row)
			kernel.Affine(r.NullZ, r.NullZ, 1/scale, -shift/scale)
		}
	}
	v.Null, err = o.fit(context.WithoutCancel(ctx), d)
	return v, cmp.Or(stopped, err)
}

func (m MonteCarlo) prepare(ctx context.Context, s *Setting, d *sampler.Draw) (_ *battery, err error) {
	if m.Draws < 0 || m.Draws > calibration.MaxDraws {
		return nil, fmt.Errorf("draws is %d, but must be from 0 to %d", m.Draws, calibration.MaxDraws)
	}
	if d.Graph.Space() != model.SpaceOf(s.H0) {
		return nil, fmt.Errorf("the graph has %v, but h0 has %v", d.Graph.Space(), model.SpaceOf(s.H0))
	}
	if m.Null == nil {
		if m.Null, err = m.Fit.NullFor(d.Graph.Space().Kind); err != nil {
			return nil, err
		}
	}
	return newBattery(ctx, s, m.Tests, m.Null)
}

// drawnZ collects the z of a bootstrap's draws, from any goroutine.
type drawnZ struct {
	mutex    sync.Mutex
	byDraw   map[int][]float64
	total    int
	progress func(done, total int)
}

func (z *drawnZ) add(draw int, results []Result) {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	for _, r := range results {
		z.byDraw[draw] = append(z.byDraw[draw], r.Z)
	}
	if z.progress != nil {
		z.progress(len(z.byDraw), z.total)
	}
}

// row returns a row's z in those of the first draws on which it is defined.
func (z *drawnZ) row(row, draws int) []float64 {
	values := make([]float64, draws)
	for draw := range values {
		values[draw] = z.byDraw[draw][row]
	}
	return slices.DeleteFunc(values, math.IsNaN)
}
