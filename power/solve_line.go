package power

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
	"simstudy/sampler"
	"simstudy/stream"
)

// line is one test along the axis, with the other axes fixed.
type line struct {
	*solver
	values   []float64
	test     int
	rows     []string
	from, to float64 // the axis's extremes in the study
	cost     float64 // of a full step in the dearest of the study's cells
	runs     map[lineRun][]Summary
}

// lineRun names one simulation, which serves all of a test's rows and levels.
type lineRun struct {
	x          float64
	replicates int
	seed       uint64
}

func (v *solver) lines() []*line {
	var lines []*line
	byRest := map[string]*line{}
	for _, cell := range v.plan.Cells {
		x := cell.Values[v.axis]
		rest := slices.Delete(slices.Clone(cell.Values), v.axis, v.axis+1)
		for t, test := range cell.Tests {
			if !slices.ContainsFunc(test.Rows, v.wants) {
				continue
			}
			key := fmt.Sprint(t, rest)
			l := byRest[key]
			if l == nil {
				l = &line{solver: v, values: cell.Values, test: t, rows: test.Rows, from: x, to: x, runs: map[lineRun][]Summary{}}
				lines, byRest[key] = append(lines, l), l
			}
			l.from, l.to, l.cost = min(l.from, x), max(l.to, x), max(l.cost, v.stepSeconds(cell.Cost))
		}
	}
	return lines
}

func (v *solver) stepSeconds(c sampler.Cost) float64 {
	return c.SetupSeconds + float64(v.replicates())*c.Seconds
}

func (l *line) at(x float64) []float64 {
	values := slices.Clone(l.values)
	values[l.axis] = x
	return values
}

// A search widens until a step would take this long, or this many times as long as in the study.
const (
	widenSeconds = 2
	widenFactor  = 5
)

// study returns the study of this test alone at x, or why the search cannot go there.
func (l *line) study(x float64) (*Study, error) {
	l.mutex.Lock()
	cell, err := l.Cell(l.at(x))
	l.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	cell.Values, cell.Tests = l.at(x), []gof.Test{cell.Tests[l.test]}
	study := &Study{Seed: l.plan.Seed, Replicates: 1, Alphas: l.plan.Alphas, Axes: l.plan.Axes, Cells: []Cell{cell}}
	plan, err := study.Plan()
	if err != nil {
		return nil, err
	}
	if l.From == l.To && l.stepSeconds(plan.Cells[0].Cost) > max(widenSeconds, widenFactor*l.cost) {
		return nil, errTooSlow
	}
	return study, plan.CheckMemory(l.options.Memory)
}

var errTooSlow = errors.New("simulation is slow: give a range to search there")

// run simulates the test at x. The seed picks the graphs; the models keep the
// covariates and kept pairs that the study's own seed gave them.
func (l *line) run(ctx context.Context, r lineRun, row string, alpha float64) (Summary, error) {
	if _, done := l.runs[r]; !done {
		study, err := l.study(r.x)
		if err != nil {
			return Summary{}, err
		}
		study.Seed, study.Replicates = r.seed, r.replicates
		tables, err := study.Run(ctx, l.options)
		if err != nil {
			return Summary{}, err
		}
		l.runs[r] = tables.Summary
	}
	for _, summary := range l.runs[r] {
		if summary.Test == row && summary.Alpha == alpha {
			return summary, nil
		}
	}
	return Summary{}, fmt.Errorf("the test has no row %s at %s=%g", row, l.Axis, r.x)
}

func (l *line) solve(ctx context.Context) ([]Solution, error) {
	var solutions []Solution
	for _, row := range l.rows {
		if !l.wants(row) {
			continue
		}
		for _, alpha := range l.plan.Alphas {
			solution, err := l.solveRow(ctx, row, alpha)
			if err != nil {
				return nil, err
			}
			solutions = append(solutions, solution)
		}
	}
	return solutions, nil
}

func (l *line) solveRow(ctx context.Context, row string, alpha float64) (Solution, error) {
	finder := rootFinder{
		name: l.Axis, target: l.Target, whole: l.Whole, replicates: l.replicates(),
		from: l.From, to: l.To, widen: l.From == l.To,
		check: func(x float64) error { _, err := l.study(x); return err },
		simulate: func(x float64, replicates int) (estimate, error) {
			seed := stream.New(l.plan.Seed, "solve").At(uint64(replicates))
			s, err := l.run(ctx, lineRun{x, replicates, seed}, row, alpha)
			return estimate{x, s.Power, effectiveTrials(s, l.Target), s.TheoryPower, s.UnderNull}, err
		},
	}
	if finder.widen {
		finder.from, finder.to = l.from, l.to
	}
	root, err := finder.find()
	if err != nil {
		return Solution{}, err
	}
	nan := math.NaN()
	solution := Solution{
		Values: l.at(root.x), Test: row, Alpha: alpha, Outcome: root.outcome, Lo: root.lo, Hi: root.hi,
		Theory: root.theory, Power: nan, PowerLo: nan, PowerHi: nan, Note: root.note,
	}
	if root.outcome != Solved {
		return solution, nil
	}
	fresh, err := l.run(ctx, lineRun{root.x, l.replicates(), l.plan.Seed}, row, alpha)
	solution.Power, solution.PowerLo, solution.PowerHi, solution.Replicates = fresh.Power, fresh.PowerLo, fresh.PowerHi, fresh.Replicates
	if missed := (fresh.Power - l.Target) / finder.standardError(effectiveTrials(fresh, l.Target)); missed < -3 {
		solution.Note = joinNotes(solution.Note, "the check falls short of the target, so the answer is rough; use more replicates or draws")
	}
	if fresh.Undefined > 0 {
		solution.Note = joinNotes(solution.Note, fmt.Sprintf("the statistic is undefined on %d of %d graphs", fresh.Undefined, fresh.Replicates))
	}
	return solution, err
}

// effectiveTrials returns the number of graphs that a power near the target is
// worth. A critical value simulated once for the whole cell adds an error of its
// own, which is taken to be that of a normal statistic.
func effectiveTrials(s Summary, target float64) int {
	trials := s.Replicates - s.Undefined
	if !s.SharesDraws() {
		return trials
	}
	variance := func(p float64) float64 { // of the normal quantile of p, times the graphs
		density := distuv.UnitNormal.Prob(gof.Normal.Quantile(p))
		return p * (1 - p) / (density * density)
	}
	return int(math.Ceil(1 / (1/float64(trials) + variance(s.Alpha)/variance(target)/s.Draws)))
}
