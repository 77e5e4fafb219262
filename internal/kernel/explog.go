package kernel

import (
	"math"

	"simstudy/internal/kernel/series"
)

// Exp sets dst to eˣ, within 2 units in the last place.
func Exp(dst, x []float64) {
	x = x[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		expVector(done, &dst[0], &x[0])
	}
	for i := done; i < len(dst); i++ {
		dst[i] = ExpOf(x[i])
	}
}

// Logistic sets dst to 1/(1 + e⁻ˣ).
func Logistic(dst, x []float64) {
	x = x[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		logisticVector(done, &dst[0], &x[0])
	}
	for i := done; i < len(dst); i++ {
		dst[i] = LogisticOf(x[i])
	}
}

// Log sets dst to the natural logarithm of x, within 3 units in the last place.
func Log(dst, x []float64) {
	x = x[:len(dst)]
	for i := 0; i < len(dst); {
		if n := vectorPart(len(dst) - i); n > 0 {
			i += logVector(n, &dst[i], &x[i]) // stops short of anything but positive normal numbers
		}
		for end := min(i+16, len(dst)); i < end; i++ {
			dst[i] = LogOf(x[i])
		}
	}
}

// ExpOf is [Exp] for one number.
func ExpOf(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, series.ExpMin), series.ExpMax)
	// Adding ExpShift rounds x/ln 2 to an integer k, held in the low bits.
	shifted := math.FMA(x, math.Log2E, series.ExpShift)
	k := shifted - series.ExpShift
	r := math.FMA(-k, series.Ln2Lo, math.FMA(-k, series.Ln2Hi, x))
	sum := series.Exp[0]
	for _, c := range series.Exp[1:] {
		sum = math.FMA(sum, r, c)
	}
	// Two factors make up 2ᵏ, which itself may be out of range.
	exponents := math.Float64bits(shifted)
	half := exponents >> 1
	return float64(float64(sum*math.Float64frombits(half<<52)) * math.Float64frombits((exponents-half)<<52))
}

// LogisticOf is [Logistic] for one number.
func LogisticOf(x float64) float64 { return 1 / (1 + ExpOf(-x)) }

// LogOf is [Log] for one number.
func LogOf(x float64) float64 {
	k := 0.0
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	case x < series.MinNormal:
		x, k = x*0x1p54, -54
	}
	// x = 2ᵏ·m with m between √½ and √2, and log m = 2·atanh((m − 1)/(m + 1)).
	bits := math.Float64bits(x) + (series.OneBits - series.RootHalfBits)
	k += float64(int(bits>>52) - 1023)
	m := math.Float64frombits(bits&(1<<52-1) + series.RootHalfBits)
	s := (m - 1) / (m + 1)
	square := float64(s * s)
	sum := series.Atanh[0]
	for _, c := range series.Atanh[1:] {
		sum = math.FMA(sum, square, c)
	}
	return math.FMA(k, series.Ln2Hi, math.FMA(k, series.Ln2Lo, float64(sum*s)))
}

// Log1pOf returns log(1 + x) for x > −1, accurately near 0.
func Log1pOf(x float64) float64 {
	sum := 1 + x
	if sum == 1 {
		return x
	}
	return float64(LogOf(sum) * (x / (sum - 1))) // the ratio undoes the rounding of the sum
}

// LogitOf returns the log odds of a probability.
func LogitOf(p float64) float64 { return LogOf(p / (1 - p)) }
