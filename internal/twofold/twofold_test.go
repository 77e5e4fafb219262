package twofold

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func exact(x Number) *big.Float {
	sum := new(big.Float).SetPrec(300).SetFloat64(x.hi)
	return sum.Add(sum, big.NewFloat(x.lo))
}

func check(t *testing.T, name string, got Number, want *big.Float) {
	t.Helper()
	gap := new(big.Float).Sub(exact(got), want)
	relative, _ := gap.Quo(gap, want).Float64()
	if math.Abs(relative) > 1e-30 {
		t.Fatalf("%s is off by a relative %g", name, relative)
	}
}

func TestArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		x, y := Of(rng.Float64()).Div(Of(3)), Of(1e3*rng.Float64()).Div(Of(7))
		check(t, "sum", x.Add(y), new(big.Float).Add(exact(x), exact(y)))
		check(t, "product", x.Mul(y), new(big.Float).Mul(exact(x), exact(y)))
		check(t, "quotient", x.Div(y), new(big.Float).Quo(exact(x), exact(y)))
	}
}

func TestExpAndLog(t *testing.T) {
	e, _, _ := big.ParseFloat("2.718281828459045235360287471352662497757", 10, 300, big.ToNearestEven)
	ln10, _, _ := big.ParseFloat("2.302585092994045684017991454684364207601", 10, 300, big.ToNearestEven)
	check(t, "e", Of(1).Exp(), e)
	check(t, "log 10", Log(10), ln10)
}
