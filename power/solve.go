package power

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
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
	// Lo and Hi are a 95% interval for the answer. NaN is an open end.
	Lo, Hi float64
	Theory float64 // the answer by the theoretical power, or NaN
	// Power, with its 95% interval, is what the study gives at the answer. The
	// search used none of those replicates.
	Power, PowerLo, PowerHi float64
	Replicates              int
	Size, SizeMCSE          float64 // the test's rejection rate under h0, at the answer
	Traits                  string  // as in [Summary]
	Note                    string  // in plain words, what else the user should know
}

// Solve searches along one axis, for every value of the others and every test
// and level. Each step simulates up to as many graphs as a cell of the study has.
// Like a study's tables, the solutions do not depend on the workers.
func (s *Study) Solve(ctx context.Context, search Search, o Options) ([]Solution, error) {
	grid := *s
	grid.withoutSizes = true
	plan, err := grid.Plan()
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
