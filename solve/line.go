package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/stream"
)

// line is one test along the axis, with the other axes fixed.
type line struct {
	*solver
	values   []float64
	test     int
	rows     []string
	traits   string
	from, to float64 // the axis's extremes in the study
	cost     float64 // of a full step in the dearest of the study's cells
	runs     map[lineRun]lineResult
}

// lineRun names one simulation, which serves all of a test's rows and levels.
type lineRun struct {
	x          float64
	replicates int // of a step; 0 for the confirmation of an answer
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
				l = &line{solver: v, values: cell.Values, test: t, rows: test.Rows, traits: cell.Traits, from: x, to: x, runs: map[lineRun]lineResult{}}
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
func (l *line) study(x float64) (*power.Study, error) {
	l.mutex.Lock()
	cell, err := l.Cell(l.at(x))
	l.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	cell.Values, cell.Tests = l.at(x), []gof.Test{cell.Tests[l.test]}
	study := &power.Study{Seed: l.plan.Seed, Replicates: 1, Alphas: l.plan.Alphas, Axes: l.plan.Axes, Texts: l.plan.Texts, Cells: []power.Cell{cell}, WithoutSizes: true}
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

// step simulates the test at x, for the search. Its seed picks the graphs; the
// models keep the covariates and kept pairs that the study's own seed gave them.
func (l *line) step(ctx context.Context, x float64, replicates int) (lineResult, error) {
	return l.run(ctx, lineRun{x, replicates}, func(s *power.Study) {
		s.Seed, s.Replicates = stream.New(l.plan.Seed, "solve").At(uint64(replicates)), replicates
	})
}

// confirm simulates the test at x as the study would, with its size.
func (l *line) confirm(ctx context.Context, x float64) (lineResult, error) {
	return l.run(ctx, lineRun{x: x}, func(s *power.Study) {
		s.Replicates, s.Precision, s.WithoutSizes = max(scanReplicates, l.plan.Replicates), l.plan.Precision, false
	})
}

func (l *line) run(ctx context.Context, r lineRun, adjust func(*power.Study)) (lineResult, error) {
	if result, done := l.runs[r]; done {
		return result, nil
	}
	study, err := l.study(r.x)
	if err != nil {
		return lineResult{}, err
	}
	adjust(study)
	tables, err := study.Run(ctx, l.options)
	if err != nil {
		return lineResult{}, err
	}
	cell := study.Cells[0]
	l.runs[r] = lineResult{r.x, tables.Summary, cmp.Or(cell.H0, cell.Truth).Key()}
	return l.runs[r], nil
}

// lineResult is the outcome of a lineRun.
type lineResult struct {
	x         float64
	summaries []power.Summary
	h0        string // its key
}

// of returns one row at one level, with its power as an estimate.
func (r lineResult) of(row string, alpha float64) (power.Summary, estimate, error) {
	k := slices.IndexFunc(r.summaries, func(s power.Summary) bool { return s.Test == row && s.Alpha == alpha })
	if k < 0 {
		return power.Summary{}, estimate{}, fmt.Errorf("the test has no row %s at %g", row, r.x)
	}
	s := r.summaries[k]
	e := estimate{x: r.x, power: s.Power, graphs: s.Replicates - s.Undefined, theory: s.TheoryPower, level: s.UnderNull, draws: fmt.Sprint(r.x)}
	if s.SharesDraws() {
		e.sharedError = math.Sqrt(max(0, s.PowerMCSE*s.PowerMCSE-s.Power*(1-s.Power)/float64(e.graphs)))
	}
	if calibration.Named(s.Calibration).FromH0 {
		e.draws = r.h0
	}
	return s, e, nil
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
			result, err := l.step(ctx, x, replicates)
			if err != nil {
				return estimate{}, err
			}
			_, e, err := result.of(row, alpha)
			return e, err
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
		Theory: root.theory, Power: nan, PowerLo: nan, PowerHi: nan, Size: nan, SizeMCSE: nan, Traits: l.traits, Note: root.note,
	}
	if root.outcome != Solved {
		return solution, nil
	}
	result, err := l.confirm(ctx, root.x)
	if err != nil {
		return solution, err
	}
	fresh, check, err := result.of(row, alpha)
	solution.Power, solution.PowerLo, solution.PowerHi, solution.Replicates = fresh.Power, fresh.PowerLo, fresh.PowerHi, fresh.Replicates
	solution.Size, solution.SizeMCSE = fresh.Size, fresh.SizeMCSE
	if power.Oversized(fresh.Size, fresh.SizeMCSE, alpha) {
		solution.Note = joinNotes(solution.Note, "the test rejects too many graphs from h0, so this power misleads; use calibration: size-adjusted")
	}
	if fresh.Power < l.Target-3*finder.standardError(finder.trialsOf(check)) {
		solution.Note = joinNotes(solution.Note, "the check falls short of the target, so the answer is rough; use more replicates or draws")
	}
	if fresh.Undefined > 0 {
		solution.Note = joinNotes(solution.Note, fmt.Sprintf("the statistic is undefined on %d of %d graphs", fresh.Undefined, fresh.Replicates))
	}
	return solution, err
}
