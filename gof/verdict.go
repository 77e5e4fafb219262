package gof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"simstudy/model"
	"simstudy/sampler"
)

// MonteCarlo judges one graph by several tests at once, with p-values from a
// parametric bootstrap: graphs are drawn from h0 as fitted to that graph, and
// each is fitted and judged from scratch. Estimated labels are drawn anew, and
// a number of blocks that was chosen is chosen again.
//
// The verdict depends on the graph and its key, never on the number of workers.
type MonteCarlo struct {
	Fit     Fit    // gives the null to draw from
	Tests   []Test // as a rule with that same fit
	Draws   int    // the most to simulate; 0 gives asymptotic results alone
	Workers int    // by default, one for each processor
	// Progress, if set, is called after each draw, by one goroutine at a time.
	Progress func(done, total int)
}

// Verdict is the outcome of [MonteCarlo.Run].
type Verdict struct {
	Rows []VerdictRow
	// P is the p-value of the smallest of the rows' Monte Carlo p-values, from
	// the same draws. It is NaN without draws, or if no row is defined.
	P float64
	// Draws is the number simulated: fewer than asked for once P is clearly above 0.1.
	Draws int
	Null  *Null // as fitted to the graph
}

// VerdictRow is one row of one of the tests. The P of its result is asymptotic.
type VerdictRow struct {
	Name string
	Result
	Tail        Tail
	MonteCarloP float64   // NaN without draws, or if the row is undefined
	NullZ       []float64 // z of the draws on which it is defined, in order
}

// Run judges the graph of d against the h0 of s.
func (m MonteCarlo) Run(ctx context.Context, s *Setting, d *sampler.Draw) (*Verdict, error) {
	switch {
	case len(m.Tests) == 0:
		return nil, errors.New("there is no test to run")
	case m.Draws < 0 || m.Draws > MaxDraws:
		return nil, fmt.Errorf("draws is %d, but must be from 0 to %d", m.Draws, MaxDraws)
	case d.Graph.N() != s.H0.N():
		return nil, fmt.Errorf("the graph has %d nodes, but h0 has %d", d.Graph.N(), s.H0.N())
	}
	b, err := newBattery(ctx, s, m.Tests, m.Fit)
	if err != nil {
		return nil, err
	}
	observer := b.newRunner()
	observed, err := observer.evaluate(ctx, d)
	if err != nil {
		return nil, err
	}
	v := &Verdict{P: math.NaN()}
	for _, test := range m.Tests {
		for _, name := range test.Rows() {
			row := len(v.Rows)
			v.Rows = append(v.Rows, VerdictRow{Name: name, Result: observer.results[row], Tail: b.theory[row].Tail, MonteCarloP: math.NaN()})
		}
	}
	if v.Null, err = observer.fit(ctx, d); err != nil || m.Draws == 0 || v.Null.Reason != "" || !anyDefined(observed) {
		return v, err
	}
	return v, m.calibrate(ctx, v, observer, d, observed)
}

// calibrate adds the Monte Carlo p-values to a verdict.
func (m MonteCarlo) calibrate(ctx context.Context, v *Verdict, observer *runner, d *sampler.Draw, observed []float64) error {
	o, err := observer.originOf(ctx, d)
	if err != nil {
		return err
	}
	var (
		mutex sync.Mutex
		z     = map[int][]float64{}
	)
	b := bootstrap{watch: func(draw int, results []Result) {
		mutex.Lock()
		defer mutex.Unlock()
		for _, r := range results {
			z[draw] = append(z[draw], r.Z)
		}
		if m.Progress != nil {
			m.Progress(len(z), m.Draws)
		}
	}}
	for range min(m.Draws, cmp.Or(max(0, m.Workers), runtime.GOMAXPROCS(0))) {
		b.runners = append(b.runners, observer.newRunner())
	}
	ref, used, err := b.run(ctx, o, m.Draws, func(ref *reference) float64 { return ref.overall(observed) })
	if err != nil {
		return err
	}
	v.P, v.Draws = ref.overall(observed), used
	for row, p := range ref.pValues(observed) {
		r := &v.Rows[row]
		r.MonteCarloP = p
		for draw := range used {
			r.NullZ = append(r.NullZ, z[draw][row])
		}
		r.NullZ = slices.DeleteFunc(r.NullZ, math.IsNaN)
	}
	return nil
}

// SuitedTests names the tests that a verdict runs by default on an observed
// graph, against h0 with this fit.
func SuitedTests(h0 model.Model, f Fit) []string {
	var names []string
	for _, name := range verdictCandidates(f) {
		test, err := New(Options{Test: name, Fit: f})
		if err == nil {
			_, err = test.Check(nil, h0)
		}
		if err == nil || name == "degree" { // which suits every null, and so reports a faulty fit
			names = append(names, name)
		}
	}
	return names
}

// verdictCandidates leaves out, for other nulls, the tests that are built for a single community.
func verdictCandidates(f Fit) []string {
	if f.Method == "er" {
		return []string{"degree", "degree-variance", "motif", "spectral", "sgnq"}
	}
	return []string{"degree", "motif", "spectral"}
}
