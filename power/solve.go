package power

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"simstudy/gof"
	"simstudy/sampler"
	"simstudy/stream"
)

// Search asks at which value of one axis the tests of a study reach some power.
type Search struct {
	Axis   string
	Target float64 // the power wanted
	Whole  bool    // the axis takes whole numbers only, as n does
	// From and To bound the search. If they are equal, it starts between the
	// axis's extremes in the study, and widens for as long as that is cheap.
	From, To float64
	// Tests names the rows to solve for, "motif" standing for all of that test's. Nil is every row.
	Tests []string
	// Cell returns the cell at one value of each axis, or why there is none.
	// It is called by one goroutine at a time.
	Cell func(values []float64) (Cell, error)
	// Progress, if set, is called as each cell and test is finished, one call at a time.
	Progress func(done, total int)
}

// Outcome says how a search ended.
type Outcome string

// The outcomes of a search.
const (
	Solved        Outcome = "solved"
	OutOfReach    Outcome = "out of reach"   // power stays below the target
	AlwaysReached Outcome = "always reached" // power stays above it
	NotMonotone   Outcome = "not monotone"   // power crosses it more than once
	NoPower       Outcome = "undefined"      // the statistic has no value, or no p-value
)

// Solution is the answer for one test, at one level and one value of the other axes.
type Solution struct {
	Values  []float64 // one for each axis; the solved one is NaN unless the outcome is Solved
	Test    string
	Alpha   float64
	Outcome Outcome
	// Lo and Hi hold the true answer with at least 95% confidence: simulation
	// put their powers on either side of the target. NaN is an open end.
	Lo, Hi float64
	Theory float64 // the answer by the theoretical power, or NaN
	// Power, with its 95% interval, is what the study gives at the answer. The
	// search used none of those replicates.
	Power, PowerLo, PowerHi float64
	Replicates              int
	Note                    string // in plain words, what else the user should know
}

// Solve searches along one axis, for every value of the others and every test
// and level. Each step simulates up to as many graphs as a cell of the study has.
// Like a study's tables, the solutions do not depend on the workers.
func (s *Study) Solve(ctx context.Context, search Search, o Options) ([]Solution, error) {
	plan, err := s.Plan()
	if err != nil {
		return nil, err
	}
	v := &solver{Search: search, plan: plan, axis: slices.Index(s.Axes, search.Axis)}
	if err := v.check(); err != nil {
		return nil, err
	}
	lines := v.lines()
	parallel := min(o.workers(), len(lines))
	v.options = Options{Workers: o.workers() / parallel, Memory: o.Memory / float64(parallel)}
	solutions, done := make([][]Solution, len(lines)), 0
	err = inParallel(ctx, parallel, len(lines), func(_, i int) (err error) {
		solutions[i], err = lines[i].solve(ctx)
		lines[i] = nil // its simulations are no longer needed
		v.mutex.Lock()
		defer v.mutex.Unlock()
		if done++; search.Progress != nil {
			search.Progress(done, len(lines))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(solutions...), nil
}

// solver is what all the lines of a search share.
type solver struct {
	Search
	plan    *Plan
	axis    int
	options Options
	mutex   sync.Mutex // guards the caller's functions
}

func (v *solver) check() error {
	switch {
	case v.axis < 0:
		return fmt.Errorf("the study has no axis %q", v.Axis)
	case v.Cell == nil:
		return errors.New("a search needs a function that makes cells")
	case !(v.Target > slices.Max(v.plan.Alphas) && v.Target < 1):
		return fmt.Errorf("the target power must be above alpha and below 1, such as 0.8, not %g", v.Target)
	case !(v.From <= v.To) || math.IsInf(v.To-v.From, 0):
		return fmt.Errorf("the range %g to %g is empty or endless", v.From, v.To)
	}
	rows := v.plan.Cells[0].Rows()
	for _, name := range v.Tests {
		if !slices.ContainsFunc(rows, func(row string) bool { return NamesRow(name, row) }) {
			return fmt.Errorf("the study has no test %q; it has %s", name, strings.Join(rows, ", "))
		}
	}
	return nil
}

// NamesRow reports whether a name is that of a row, or of the test that the row is part of.
func NamesRow(name, row string) bool { return row == name || strings.HasPrefix(row, name+":") }

func (v *solver) wants(row string) bool {
	return len(v.Tests) == 0 || slices.ContainsFunc(v.Tests, func(name string) bool { return NamesRow(name, row) })
}

// replicates returns the graphs in a full step of the search.
func (v *solver) replicates() int {
	count := float64(v.plan.Replicates)
	if p := v.plan.Precision; p > 0 {
		count = min(count, math.Ceil(v.Target*(1-v.Target)/(p*p)))
	}
	return max(int(count), glance)
}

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

var errTooSlow = errors.New("it is slow, so give a range to search there")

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
			return estimate{x, s.Power, s.Replicates - s.Undefined, s.TheoryPower}, err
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
	if fresh.Undefined > 0 {
		solution.Note = joinNotes(solution.Note, fmt.Sprintf("the statistic is undefined on %d of %d graphs", fresh.Undefined, fresh.Replicates))
	}
	return solution, err
}
