package solve

import (
	"math"
	"slices"

	"simstudy/gof"
)

const (
	maxSteps = 16
	// confident is the standard errors that put a point on its side of the
	// target: 1% of error each time, as a few points get the chance.
	confident = 2.33
)

// closeIn finds the crossing between two scanned points, and its interval.
func (f *rootFinder) closeIn() (root, error) {
	weak, strong := f.bracket()
	r := root{outcome: Solved}
	var err error
	if r.theory, err = f.theoryRoot(weak, strong); err != nil {
		return r, err
	}
	rising := weak.x < strong.x
	answer, err := f.simulatedRoot(weak, strong, r.theory)
	if err != nil {
		return r, err
	}
	if r.lo, err = f.end(answer, false, rising); err != nil {
		return r, err
	}
	if r.hi, err = f.end(answer, true, rising); err != nil {
		return r, err
	}
	r.x, r.note = answer.x, f.bend()
	f.refine(&r, rising)
	if math.IsNaN(r.lo + r.hi) {
		r.note = joinNotes(r.note, "the interval is open, as power stays near the target; use more replicates or a wider range")
	}
	return r, nil
}

// bracket returns the first neighbours on either side of the target, within the sure crossing if there is one.
func (f *rootFinder) bracket() (weak, strong estimate) {
	points := f.points
	if turns := f.turns(); len(turns) == 2 {
		points = points[slices.IndexFunc(points, func(e estimate) bool { return e.x == turns[0].x }):]
	}
	short := points[0].power < f.target
	i := slices.IndexFunc(points, func(e estimate) bool { return (e.power < f.target) != short })
	if short {
		return points[i-1], points[i]
	}
	return points[i], points[i-1]
}

// probit straightens a power curve. It keeps half a graph away from 0 and 1.
func probit(power float64, trials int) float64 {
	margin := 0.5 / float64(trials+1)
	return gof.Normal.Quantile(min(max(power, margin), 1-margin))
}

// aim returns where power should be the goal, between two points, and whether there is room.
func (f *rootFinder) aim(a, b estimate, goal float64) (x float64, ok bool) {
	start := probit(a.power, a.trials)
	share := (probit(goal, max(a.trials, b.trials)) - start) / (probit(b.power, b.trials) - start)
	if math.IsNaN(share) {
		share = 0.5
	}
	for _, share := range []float64{min(max(share, 0.1), 0.9), 0.5} { // never creep from one end
		x = f.between(a.x, b.x, share)
		if (x-a.x)*(x-b.x) < 0 {
			return x, true
		}
	}
	return x, false
}

// theoryRoot returns where the theoretical power crosses the target, or NaN if
// there is none or it does not cross between the scanned points.
func (f *rootFinder) theoryRoot(weak, strong estimate) (float64, error) {
	const trials = 1e6 // as good as exact
	exact := func(e estimate) estimate { return estimate{x: e.x, power: e.theory, trials: trials} }
	straddles := func() bool { return weak.theory < f.target && strong.theory >= f.target }
	for i := 1; !straddles(); i++ { // theory may cross elsewhere than simulation
		if i == len(f.points) {
			return math.NaN(), nil
		}
		weak, strong = f.points[i-1], f.points[i]
		if weak.theory > strong.theory {
			weak, strong = strong, weak
		}
	}
	weak, strong = exact(weak), exact(strong)
	for range maxSteps {
		x, ok := f.aim(weak, strong, f.target)
		if !ok || f.check(x) != nil {
			break
		}
		e, err := f.simulate(x, 1)
		if err != nil {
			return 0, err
		}
		switch {
		case math.IsNaN(e.theory):
			return math.NaN(), nil
		case math.Abs(e.theory-f.target) < 0.003:
			return x, nil
		case e.theory < f.target:
			weak = exact(e)
		default:
			strong = exact(e)
		}
	}
	return strong.x, nil //nolint:nilerr // an obstacle only ends the narrowing
}

// simulatedRoot narrows a bracket, from a first guess if there is one, until a
// point is within sampling error of the target or there is no room left.
func (f *rootFinder) simulatedRoot(weak, strong estimate, guess float64) (estimate, error) {
	for step := range maxSteps {
		x, ok := f.aim(weak, strong, f.target)
		if !ok {
			break
		}
		if step == 0 && (guess-weak.x)*(guess-strong.x) < 0 {
			x = guess
		}
		e, ok, err := f.measure(x, f.replicates)
		switch {
		case err != nil || !ok:
			return strong, err
		case math.Abs(f.score(e)) <= 2:
			return e, nil
		case e.power < f.target:
			weak = e
		default:
			strong = e
		}
	}
	return strong, nil
}

// end returns the upper or lower end of the answer's interval: a near point,
// confidently on its side of the target, with none of the other side beyond it.
func (f *rootFinder) end(answer estimate, upper, rising bool) (float64, error) {
	side := -1.0
	if upper == rising {
		side = 1
	}
	goal := f.target + side*(confident+1)*f.standardError(answer.trials)
	for tries := 0; ; tries++ {
		inner, outer, found := f.flank(answer, upper, side)
		if !found {
			if grown, err := f.stepPast(answer, inner, upper, tries); err != nil || !grown {
				return math.NaN(), err
			}
			continue
		}
		x, room := f.aim(inner, outer, goal)
		if near := outer.full && side*f.score(outer) < confident+2.5; near || !room || tries >= 4 {
			return outer.x, nil
		}
		if _, ok, err := f.measure(x, f.replicates); err != nil || !ok {
			return outer.x, err
		}
	}
}

// flank walks out from the answer to the point that can end its interval, and the one before.
func (f *rootFinder) flank(answer estimate, upper bool, side float64) (inner, outer estimate, found bool) {
	points := slices.Clone(f.points)
	if !upper {
		slices.Reverse(points)
	}
	points = points[slices.IndexFunc(points, func(e estimate) bool { return e.x == answer.x }):]
	start := 0
	for i, e := range points {
		if side*f.score(e) < -confident {
			start = i
		}
	}
	for i := start; i < len(points); i++ {
		if side*f.score(points[i]) > confident {
			return points[max(0, i-1)], points[i], true
		}
	}
	return points[len(points)-1], outer, false
}

// stepPast measures beyond the last point on one side of the answer, if the search may widen.
func (f *rootFinder) stepPast(answer, last estimate, upper bool, tries int) (bool, error) {
	if !f.widen || tries >= 3 {
		return false, nil
	}
	opposite := f.points[len(f.points)-1]
	if upper {
		opposite = f.points[0]
	}
	if answer.x != last.x && tries > 0 {
		opposite = answer
	}
	_, ok, err := f.measure(f.between(opposite.x, last.x, 1.25+float64(tries)), f.replicates)
	return ok, err
}
