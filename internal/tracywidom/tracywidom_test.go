package tracywidom

import (
	"fmt"
	"math"
	"testing"

	"simstudy/internal/testkit"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
)

// fredholm returns log CDF by another route: the determinant of I − K, where K
// has the kernel Ai(s + x + y) on the positive numbers.
func fredholm(s float64) float64 {
	const nodes = 60
	x, weights := make([]float64, nodes), make([]float64, nodes)
	quad.Legendre{}.FixedLocations(x, weights, 0, max(6, 14-s))
	k := mat.NewSymDense(nodes, nil)
	for i := range nodes {
		for j := range i + 1 {
			k.SetSym(i, j, math.Sqrt(weights[i]*weights[j])*real(mathext.AiryAi(complex(s+x[i]+x[j], 0))))
		}
	}
	var eigen mat.EigenSym
	eigen.Factorize(k, false)
	sum := 0.0
	for _, value := range eigen.Values(nil) {
		sum += math.Log1p(-value)
	}
	return sum
}

func TestAgainstTheFredholmDeterminant(t *testing.T) {
	for _, s := range []float64{-5, -3.3, -1.2065, 0, 0.98, 2.5, 6.01, 12, 20} {
		want := fredholm(s)
		testkit.Close(t, fmt.Sprint("CDF at ", s), cdf(s), math.Exp(want), 1e-9)
		testkit.Close(t, fmt.Sprint("survival at ", s), Survival(s), -math.Expm1(want), 1e-9)
	}
	for _, s := range []float64{29.9, 30, 45} {
		testkit.Close(t, fmt.Sprint("far survival at ", s), Survival(s), -fredholm(s), 1e-5)
	}
	testkit.Close(t, "far CDF", cdf(-8.5), math.Exp(fredholm(-8.5)), 1e-3)
}

func TestPublishedMoments(t *testing.T) {
	// The moments of the value less −12, which is all but surely positive.
	first := quad.Fixed(Survival, -12, 14, 200, nil, 0)
	second := quad.Fixed(func(s float64) float64 { return 2 * (s + 12) * Survival(s) }, -12, 14, 200, nil, 0)
	testkit.Close(t, "mean", first-12, -1.20653, 5e-6)
	testkit.Close(t, "variance", second-first*first, 1.60778, 5e-6)
}

func TestQuantileInvertsCDF(t *testing.T) {
	for _, p := range []float64{1e-30, 1e-6, 0.025, 0.5, 0.975, 1 - 1e-9} {
		testkit.Close(t, "CDF of the quantile", cdf(Quantile(p)), p, 1e-10)
	}
	if Quantile(0) != math.Inf(-1) || Quantile(1) != math.Inf(1) || cdf(math.Inf(-1)) != 0 || Survival(math.Inf(1)) != 0 {
		t.Error("the ends of the law are wrong")
	}
}

func cdf(s float64) float64 { return math.Exp(logCDF(s)) }
