// Package solve finds where along one axis the tests of a study reach some power.
package solve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"simstudy/internal/parallel"
	"simstudy/power"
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
	Cell func(values []float64) (power.Cell, error)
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
	Traits                  string  // as in [power.Summary]
	Note                    string  // in plain words, what else the user should know
}

// Run searches a study along one axis, for every value of the others and every test
// and level. Each step simulates up to as many graphs as a cell of the study has.
// It scans the axis, widens the range while that stays cheap, closes in on the probit
// scale from any theoretical answer, and fits a line to the points near the target.
// Like a study's tables, the solutions do not depend on the workers.
func (search Search) Run(ctx context.Context, s *power.Study, o power.Options) ([]Solution, error) {
	grid := *s
	grid.WithoutSizes = true
	plan, err := grid.Plan()
	if err != nil {
		return nil, err
	}
	v := &solver{Search: search, plan: plan, axis: slices.Index(s.Axes, search.Axis)}
	if err := v.check(); err != nil {
		return nil, err
	}
	lines := v.lines()
	workers := parallel.Workers(o.Workers)
	atOnce := min(workers, len(lines))
	v.options = power.Options{Workers: workers / atOnce, Memory: o.Memory / float64(atOnce)}
	solutions, done := make([][]Solution, len(lines)), 0
	err = parallel.Each(ctx, atOnce, len(lines), func(_, i int) (err error) {
		solutions[i], err = lines[i].solve(ctx)
		lines[i] = nil // its simulations are no longer needed
		v.mutex.Lock()
		defer v.mutex.Unlock()
		done++
		if search.Progress != nil {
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
	plan    *power.Plan
	axis    int
	options power.Options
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
		if !slices.ContainsFunc(rows, func(row string) bool { return power.NamesRow(name, row) }) {
			return fmt.Errorf("the study has no test %q; it has %s", name, strings.Join(rows, ", "))
		}
	}
	return nil
}

func (v *solver) wants(row string) bool {
	return len(v.Tests) == 0 || slices.ContainsFunc(v.Tests, func(name string) bool { return power.NamesRow(name, row) })
}

// replicates returns the graphs in a full step of the search.
func (v *solver) replicates() int {
	count := float64(v.plan.Replicates)
	if p := v.plan.Precision; p > 0 {
		count = min(count, math.Ceil(v.Target*(1-v.Target)/(p*p)))
	}
	return max(int(count), scanReplicates)
}
