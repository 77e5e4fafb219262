package solve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/decimal"
)

// rootFinder looks for where a power curve, known only by simulation, crosses
// a target. It scans the range with few graphs at each point, widens it if the
// curve does not cross, and closes in on the crossing with full steps.
type rootFinder struct {
	name       string // of the axis
	target     float64
	whole      bool
	replicates int // in a full step
	from, to   float64
	widen      bool
	check      func(x float64) error // why x cannot be simulated
	simulate   func(x float64, replicates int) (estimate, error)

	logarithmic bool
	points      []estimate // in order of x
	obstacle    error      // what last stopped the search from going further
}

// estimate is the power at one value of the axis.
type estimate struct {
	x, power    float64
	graphs      int     // on which the statistic was defined
	sharedError float64 // the standard error from the draws that they share
	draws       string  // names those draws
	trials      int     // as many independent graphs would give a power near the target the same error
	full        bool    // it is a full step of the search
	theory      float64 // the theoretical power, or NaN
	level       bool    // the test's null holds
}

// root is the result of a search.
type root struct {
	outcome           Outcome
	x, lo, hi, theory float64
	note              string
}

const (
	scanReplicates = 100 // graphs that settle a point far from the target
	scanPoints     = 6
	widenings      = 8
	decisive       = 3.5 // standard errors that noise does not reach
)

// score returns by how many standard errors an estimate is above the target.
func (f *rootFinder) score(e estimate) float64 {
	return (e.power - f.target) / f.standardError(e.trials)
}

func (f *rootFinder) standardError(trials int) float64 {
	return math.Sqrt(f.target * (1 - f.target) / float64(trials))
}

func (f *rootFinder) trialsOf(e estimate) int {
	variance := f.target * (1 - f.target)
	return max(1, int(math.Round(variance/(variance/float64(e.graphs)+e.sharedError*e.sharedError))))
}

// exceeds reports whether a's power is above b's beyond doubt.
func exceeds(a, b estimate) bool {
	m, n := float64(a.trials), float64(b.trials)
	pooled := (m*a.power + n*b.power) / (m + n)
	return a.power-b.power > decisive*math.Sqrt(pooled*(1-pooled)*(1/m+1/n))
}

// between returns the value a share of the way from a to b, to as few digits as serve.
func (f *rootFinder) between(a, b, share float64) float64 {
	x := a + share*(b-a)
	if f.logarithmic {
		x = a * math.Pow(b/a, share)
	}
	return f.round(x, math.Abs(b-a))
}

// round returns x to a small part of some width.
func (f *rootFinder) round(x, width float64) float64 {
	if f.logarithmic {
		width = min(width, x)
	}
	places := 0
	if !f.whole && width > 0 {
		places = max(0, -int(math.Floor(math.Log10(width/15))))
	}
	return decimal.Round(x, places)
}

// measure simulates at x, unless that was done with as many graphs, and reports
// whether there is a power there.
func (f *rootFinder) measure(x float64, replicates int) (e estimate, ok bool, err error) {
	if obstacle := f.check(x); obstacle != nil {
		f.obstacle = obstacle
		return e, false, nil //nolint:nilerr // the search goes round it
	}
	if e, err = f.simulate(x, replicates); err != nil || math.IsNaN(e.power) {
		return e, false, err
	}
	e.trials, e.full = f.trialsOf(e), replicates == f.replicates
	switch i, found := slices.BinarySearchFunc(f.points, x, func(e estimate, x float64) int { return cmp.Compare(e.x, x) }); {
	case !found:
		f.points = slices.Insert(f.points, i, e)
	case e.full:
		f.points[i] = e
	}
	return e, true, nil
}

// locate measures just enough to tell on which side of the target x is.
func (f *rootFinder) locate(x float64) (estimate, bool, error) {
	e, ok, err := f.measure(x, scanReplicates)
	if !ok || math.Abs(f.score(e)) > decisive {
		return e, ok, err
	}
	return f.measure(x, f.replicates)
}

func (f *rootFinder) find() (root, error) {
	if err := f.scan(); err != nil {
		return root{}, err
	}
	if len(f.points) == 0 && f.obstacle != nil {
		return root{}, f.obstacle
	}
	allLevels := !slices.ContainsFunc(f.points, func(e estimate) bool { return !e.level })
	if f.widen && !allLevels {
		if err := f.widenRange(); err != nil {
			return root{}, err
		}
	}
	nan := math.NaN()
	r := root{x: nan, lo: nan, hi: nan, theory: nan}
	switch weak, strong := f.sides(); {
	case len(f.points) == 0:
		r.outcome, r.note = NoPower, "the test gave no p-value on any graph"
	case allLevels && len(strong) == 0:
		r.outcome, r.note = OutOfReach, "the test's null hypothesis holds here, so there is nothing to detect"
	case len(f.turns()) > 2:
		r.outcome, r.note = NotMonotone, fmt.Sprintf("power is %s; give a range that holds one crossing", f.describe(f.turns()...))
	case len(strong) == 0:
		r.outcome, r.note = OutOfReach, f.explain("at most", slices.MaxFunc(weak, byPower))
	case len(weak) == 0:
		r.outcome, r.note = AlwaysReached, f.explain("at least", slices.MinFunc(strong, byPower))
	default:
		return f.closeIn()
	}
	return r, nil
}

func byPower(a, b estimate) int { return cmp.Compare(a.power, b.power) }

// scan locates points spread evenly over the range.
func (f *rootFinder) scan() error {
	if f.from == f.to { // one value in the study: look around it
		f.from, f.to = min(f.from/2, 2*f.from), max(f.from/2, 2*f.from)
		if f.from == 0 {
			f.to = 1
		}
		f.logarithmic = f.from > 0
	}
	if f.whole {
		f.from, f.to = math.Ceil(f.from), math.Floor(f.to)
	}
	f.logarithmic = f.logarithmic || f.from > 0 && (f.whole || f.to >= 8*f.from)
	for i := range scanPoints {
		x := f.to
		if i == 0 {
			x = f.from
		} else if i < scanPoints-1 {
			x = f.between(f.from, f.to, float64(i)/(scanPoints-1))
		}
		if _, _, err := f.locate(x); err != nil {
			return err
		}
	}
	return nil
}

// sides splits the points into those short of the target and the rest.
func (f *rootFinder) sides() (weak, strong []estimate) {
	for _, e := range f.points {
		if e.power < f.target {
			weak = append(weak, e)
		} else {
			strong = append(strong, e)
		}
	}
	return weak, strong
}

func (f *rootFinder) crosses() bool {
	weak, strong := f.sides()
	return len(weak) > 0 && len(strong) > 0
}

// turns returns the first of each run of points that are surely on one side of the target.
func (f *rootFinder) turns() []estimate {
	var turns []estimate
	for _, e := range f.points {
		if math.Abs(f.score(e)) > decisive && (len(turns) == 0 || (turns[len(turns)-1].power < f.target) != (e.power < f.target)) {
			turns = append(turns, e)
		}
	}
	return turns
}

// widenRange goes beyond the end of the range at which power is nearer the
// target. If neither is, it first supposes that power grows with the axis.
func (f *rootFinder) widenRange() error {
	short := f.points[0].power < f.target
	for _, up := range []bool{short, !short} {
		first, last := f.points[0], f.points[len(f.points)-1]
		rising, falling := exceeds(last, first), exceeds(first, last)
		if up == short && !falling || up != short && !rising && (falling || f.name != "n") {
			if err := f.goBeyond(up); err != nil {
				return err
			}
		}
	}
	return nil
}

// goBeyond steps out from one end until power crosses the target. From an
// obstacle it goes back half way, a few times.
func (f *rootFinder) goBeyond(up bool) error {
	edge := f.points[0].x
	if up {
		edge = f.points[len(f.points)-1].x
	}
	wall, retreats := math.NaN(), 0
	for step := 0; step < widenings || retreats > 0; step++ {
		x := f.further(edge, up)
		if !math.IsNaN(wall) {
			x = f.between(edge, wall, 0.5)
			retreats++
		}
		if up && f.levelsOff() {
			f.obstacle = errors.New("the theoretical power no longer rises")
			break
		}
		if f.crosses() || x == edge || x == wall || retreats > 5 || retreats > 1 && errors.Is(f.obstacle, errTooSlow) {
			break
		}
		switch _, ok, err := f.locate(x); {
		case err != nil:
			return err
		case ok:
			edge = x
		default:
			wall = x
		}
	}
	return nil
}

// further returns the next value beyond an edge. It never changes the axis's sign.
func (f *rootFinder) further(edge float64, up bool) float64 {
	step := (f.points[len(f.points)-1].x - f.points[0].x + f.to - f.from) / 3
	switch {
	case f.logarithmic && up:
		return f.round(3*edge, edge)
	case f.logarithmic:
		return f.round(edge/3, edge)
	case up && f.to <= 0:
		return min(0, f.round(edge+step, step))
	case up:
		return f.round(edge+step, step)
	case f.from >= 0:
		return max(0, f.round(edge-step, step))
	default:
		return f.round(edge-step, step)
	}
}

// levelsOff reports whether the theoretical power is the same, and short of the target, at the last two points.
func (f *rootFinder) levelsOff() bool {
	end := f.points[max(0, len(f.points)-2):]
	return len(end) == 2 && end[0].theory < f.target && math.Abs(end[0].theory-end[1].theory) < 1e-9*end[0].theory
}
