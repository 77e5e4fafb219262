package power

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
)

const (
	maxSteps = 16
	// confident is the standard errors that put an end of the interval on its
	// side of the target: 1% of error each time, as a few points get the chance.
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
	r.x, r.note = f.refine(answer.x, r.lo, r.hi, rising), f.bend()
	if math.IsNaN(r.lo + r.hi) {
		r.note = joinNotes(r.note, "the interval is open, as power stays near the target; use more replicates or a wider range")
	}
	return r, nil
}

// refine pools the full steps in the interval: it returns where a line through
// them meets the target, or else x if they do not lie on a line.
func (f *rootFinder) refine(x, lo, hi float64, rising bool) float64 {
	var xs, ys, weights []float64
	for _, e := range f.points {
		if e.x >= lo && e.x <= hi {
			y := probit(e.power, e.trials)
			p, slope := gof.Normal.CDF(y), distuv.UnitNormal.Prob(y)
			xs, ys, weights = append(xs, e.x), append(ys, y), append(weights, float64(e.trials)*slope*slope/(p*(1-p)))
		}
	}
	if len(xs) < 3 {
		return x
	}
	intercept, slope := stat.LinearRegression(xs, ys, weights, false)
	for i := range xs {
		if math.Abs(ys[i]-intercept-slope*xs[i])*math.Sqrt(weights[i]) > decisive {
			return x
		}
	}
	crossing := (gof.Normal.Quantile(f.target) - intercept) / slope
	switch {
	case !(crossing > lo && crossing < hi):
		return x
	case f.whole && rising: // a whole number that reaches the target
		return math.Ceil(crossing)
	case f.whole:
		return math.Floor(crossing)
	default:
		return min(max(f.round(crossing, hi-lo), lo), hi)
	}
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
		if x = f.between(a.x, b.x, share); (x-a.x)*(x-b.x) < 0 {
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
		if weak, strong = f.points[i-1], f.points[i]; weak.theory > strong.theory {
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
		if near := outer.trials > glance && side*f.score(outer) < confident+2.5; near || !room || tries >= 4 {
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
