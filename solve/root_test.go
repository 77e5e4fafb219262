package solve

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
)

// finderOn returns a search on a known curve, which is NaN where there is no model.
func finderOn(curve func(x float64) float64, from, to float64, seed uint64) *rootFinder {
	return &rootFinder{
		name: "x", target: 0.8, replicates: 1000, from: from, to: to, widen: true,
		check: func(x float64) error {
			if math.IsNaN(curve(x)) {
				return errors.New("no model")
			}
			return nil
		},
		simulate: func(x float64, replicates int) (estimate, error) {
			source := rand.NewPCG(seed<<20+uint64(replicates), math.Float64bits(x)*0x9e3779b97f4a7c15)
			rejected := distuv.Binomial{N: float64(replicates), P: min(max(curve(x), 1e-9), 1-1e-9), Src: source}.Rand()
			return estimate{x: x, power: rejected / float64(replicates), graphs: replicates, theory: math.NaN()}, nil
		},
	}
}

// sigmoid has a power of 0.8 at 1.
func sigmoid(x float64) float64 { return gof.Normal.CDF(-1.645 + (1.645+gof.Normal.Quantile(0.8))*x) }

func TestIntervalsCoverTheTrueRoot(t *testing.T) {
	const searches = 2000
	for _, c := range []struct {
		name           string
		curve          func(x float64) float64
		from, to, root float64
		whole          bool
	}{
		{"effect", func(x float64) float64 { return sigmoid(x * x) }, 0, 2, 1, false},
		{"steep", func(x float64) float64 { return sigmoid((x - 1) / 0.0123) }, 1, 2, 1.0123, false},
		{"falling", func(x float64) float64 { return sigmoid(1.7 - x) }, 0, 1.6, 0.7, false},
		{"beyond the grid", func(x float64) float64 { return sigmoid(x / 5432.1) }, 32, 1000, 5432.1, true},
		{"below the grid", func(x float64) float64 { return sigmoid(x / 12.4) }, 100, 1000, 12.4, true},
		{"one value", func(x float64) float64 { return sigmoid(x / 0.003) }, 0.1, 0.1, 0.003, false},
		{"at the edge", sigmoid, 0, 1, 1, false},
		{"near a wall", func(x float64) float64 { return sigmoid(x/3) + 0*math.Sqrt(3.5-x) }, 0, 2, 3, false},
	} {
		misses, squares := 0, 0.0
		for seed := range uint64(searches) {
			f := finderOn(c.curve, c.from, c.to, seed)
			f.whole = c.whole
			r, err := f.find()
			if err != nil || r.outcome != Solved || r.x < r.lo || r.x > r.hi {
				t.Fatalf("%s, seed %d: %+v, %v", c.name, seed, r, err)
			}
			best := c.root
			if c.whole {
				best = math.Ceil(best)
			}
			if !(r.lo <= best && best <= r.hi) {
				misses++
			}
			squares += math.Pow(c.curve(r.x)-c.curve(best), 2)
		}
		// The answer pools several steps, so it must be more precise than one.
		spread, step := math.Sqrt(squares/searches), math.Sqrt(0.8*0.2/1000)
		coarse := c.whole && c.root < 100 // one node moves power by more than its error
		if misses > searches*8/100 || misses < searches*2/100 && !coarse || spread > step {
			t.Errorf("%s: %d of %d intervals miss, and the answers' powers are off by %.4f", c.name, misses, searches, spread)
		}
	}
}

func TestCurvesWithoutOneRoot(t *testing.T) {
	for _, c := range []struct {
		curve   func(x float64) float64
		outcome Outcome
		note    string
	}{
		{func(float64) float64 { return 0.05 }, OutOfReach, "power is at most 0."},
		{func(x float64) float64 { return 0.6 * sigmoid(x) }, OutOfReach, "power is at most 0."},
		{func(x float64) float64 { return sigmoid(x/9) + 0*math.Sqrt(5-x) }, OutOfReach, "further on, no model"},
		{func(x float64) float64 { return 0.6 * math.Exp(-(x-2)*(x-2)) }, OutOfReach, "not monotone"},
		{func(float64) float64 { return 1 }, AlwaysReached, "at least 1.00"},
		{func(x float64) float64 { return sigmoid(math.Abs(x - 2)) }, NotMonotone, "give a range"},
	} {
		r, err := finderOn(c.curve, 0, 4, 1).find()
		if err != nil || r.outcome != c.outcome || !strings.Contains(r.note, c.note) || !math.IsNaN(r.x) {
			t.Errorf("got %+v (%v), want %s and %q", r, err, c.outcome, c.note)
		}
	}
}

func TestSearchKeepsToAGivenRange(t *testing.T) {
	f := finderOn(sigmoid, 0, 0.5, 1)
	f.widen = false
	if r, err := f.find(); err != nil || r.outcome != OutOfReach || !strings.Contains(r.note, "from 0 to 0.5") {
		t.Errorf("got %+v, %v", r, err)
	}
}
