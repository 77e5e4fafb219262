package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/power"
	"simstudy/store"
)

func TestBinomialP(t *testing.T) {
	// Of 10 fair trials, 56 outcomes in 1,024 have at most 2 successes.
	for rejected, want := range map[int]float64{0: 2.0 / 1024, 2: 112.0 / 1024, 5: 1, 8: 112.0 / 1024, 10: 2.0 / 1024} {
		s := power.Summary{Replicates: 13, Undefined: 3, Power: float64(rejected) / 10}
		testkit.Close(t, "p", binomialP(&s, 0.5), want, 1e-12)
	}
}

func TestLevelWithSharedDrawsIsBetaBinomial(t *testing.T) {
	const trials, draws, a, b = 200, 99, 5, 95
	var mass [trials + 1]float64
	for k := range mass {
		mass[k] = math.Exp(combin.LogGeneralizedBinomial(trials, float64(k)) +
			mathext.Lbeta(float64(k+a), float64(trials-k+b)) - mathext.Lbeta(a, b))
	}
	for _, rejected := range []int{0, 1, 9, 10, 30, 60, trials} {
		var below, above float64
		for k, p := range mass {
			if k <= rejected {
				below += p
			}
			if k >= rejected {
				above += p
			}
		}
		s := power.Summary{Alpha: 0.05, Replicates: trials, Power: float64(rejected) / trials, Calibration: gof.Pooled, Draws: draws}
		testkit.Close(t, "p", levelP(&s), min(1, 2*min(below, above)), 1e-8)
	}
}

func TestMonteCarloTestIsHeldToTheLevelItCanReach(t *testing.T) {
	s := power.Summary{Alpha: 0.05, Replicates: 90_000, Power: 1.0 / 30, Calibration: "monte-carlo", Draws: 29}
	p := levelP(&s)
	if p < 0.9 {
		t.Errorf("a test with 29 draws that rejects 1 in 30 has p = %g", p)
	}
}

// Among 2,000 honest cells about 100 lie outside a 95% interval. None is to be flagged.
func TestOnlyTheFaultyCellIsFlagged(t *testing.T) {
	const faulty = 777
	source := rand.NewPCG(1, 2)
	rate := func(s *power.Summary, p float64) float64 {
		if s.Cell == faulty {
			p += 0.12
		}
		return distuv.Binomial{N: 1000, P: p, Src: source}.Rand() / 1000
	}
	grid := func(fill func(*power.Summary)) *dataset {
		return newDataset(gridTables([]string{"n"}, []int{2000}, []string{"t"}, fill))
	}
	moments := func(shift, factor float64) func(*power.Summary) {
		return func(s *power.Summary) {
			noise := distuv.Normal{Sigma: 1 / math.Sqrt(1000), Src: source}
			s.TheoryMean, s.TheorySD, s.SDMCSE = 3, 1, 1/math.Sqrt(2000)
			s.Mean, s.SD = 3+noise.Rand(), 1+noise.Rand()/math.Sqrt2
			if s.Cell == faulty {
				s.Mean, s.SD = s.Mean+shift, s.SD*factor
			}
		}
	}
	for quantity, f := range map[string]finding{
		"level": grid(func(s *power.Summary) { s.UnderNull, s.Power = true, rate(s, 0.05) }).checkLevels(),
		"power": grid(func(s *power.Summary) { s.TheoryPower, s.Power = 0.4, rate(s, 0.4) }).checkTheory(),
		"mean":  grid(moments(0.3, 1)).checkTheory(),
		"sd":    grid(moments(0, 1.4)).checkTheory(),
	} {
		if len(f.flagged) != 1 || f.flagged[0].Cell != faulty || f.flagged[0].quantity != quantity {
			t.Errorf("%s: flagged %+v", quantity, f.flagged)
		}
	}
}

// In such sparse graphs a triangle carries most of the variance, and is seldom drawn.
func TestUnseenTailsAreNotFlagged(t *testing.T) {
	dir := t.TempDir()
	simulate(t, dir, "{replicates: 100, grid: {n: 12, p: [0.005, 0.02, 0.3]}, truth: {model: er, p: p}, tests: [motif]}", store.Output{})
	s, err := readStudy(dir)
	testkit.NoError(t, err)
	if !slices.ContainsFunc(s.rows, func(r row) bool { return r.SD < r.TheorySD/5 }) {
		t.Fatal("no sample misses its tail")
	}
	f := s.checkTheory()
	if f.comparisons == 0 || f.flagged != nil {
		t.Errorf("of %d comparisons, %d are flagged", f.comparisons, len(f.flagged))
	}
}

func TestBinomialBand(t *testing.T) {
	// The 2.5% and 97.5% points of the binomial law with 100 fair trials are 40 and 60.
	for theory, want := range map[float64][2]float64{0.5: {0.4, 0.6}, 0: {0, 0}, 1: {1, 1}} {
		low, high := binomialBand(&power.Summary{Replicates: 100, TheoryPower: theory})
		if [2]float64{low, high} != want {
			t.Errorf("band about %g is %g to %g, want %v", theory, low, high, want)
		}
	}
}
