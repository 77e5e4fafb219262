package statistic

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/stat/distuv"
)

// shiftedChiSquared is the law of (χ² − degrees)·scale.
type shiftedChiSquared struct {
	law   distuv.ChiSquared
	scale float64 // may be negative
}

// standardChiSquared returns χ², shifted and scaled to mean 0 and variance 1.
func standardChiSquared(degrees int) shiftedChiSquared {
	return shiftedChiSquared{distuv.ChiSquared{K: float64(degrees)}, 1 / math.Sqrt(2*float64(degrees))}
}

func (l shiftedChiSquared) CDF(x float64) float64 { return l.tail(x, l.scale < 0) }

func (l shiftedChiSquared) Survival(x float64) float64 { return l.tail(x, l.scale > 0) }

func (l shiftedChiSquared) tail(x float64, upper bool) float64 {
	x = max(0, l.law.K+x/l.scale)
	switch {
	case math.IsNaN(x):
		return x
	case upper:
		return l.law.Survival(x)
	default:
		return l.law.CDF(x)
	}
}

func (l shiftedChiSquared) Quantile(p float64) float64 {
	if l.scale < 0 {
		p = 1 - p
	}
	return (l.law.Quantile(p) - l.law.K) * l.scale
}

// noisyChiSquared is the law of Σ weight·(Z² − 1) + noise·Z₀, for independent normal
// Z, when its variance is 1. It holds the terms of a Fourier series for the
// distribution function (Gil-Pelaez 1951), which is accurate to about 1e-13.
type noisyChiSquared []complex128

const (
	lawReach   = 50 // less than 1e-15 of the law lies further from 0
	leastNoise = 0.01
)

// newNoisyChiSquared needs noise of at least leastNoise, which cuts the series short.
func newNoisyChiSquared(weights []float64, noise float64) noisyChiSquared {
	terms := make(noisyChiSquared, int(8.5/noise*lawReach/math.Pi))
	for k := range terms {
		half := float64(k) + 0.5
		t := half * math.Pi / lawReach
		exponent := complex(-noise*noise*t*t/2, 0)
		for _, weight := range weights {
			exponent -= complex(0, weight*t) + cmplx.Log(complex(1, -2*weight*t))/2
		}
		terms[k] = cmplx.Exp(exponent) / complex(math.Pi*half, 0)
	}
	return terms
}

func (l noisyChiSquared) CDF(x float64) float64 {
	phase := cmplx.Rect(1, -max(-lawReach, min(lawReach, x))*math.Pi/lawReach/2)
	turn, sum := phase*phase, 0.5
	for _, term := range l {
		sum -= imag(term * phase)
		phase *= turn
	}
	return max(0, min(1, sum))
}

func (l noisyChiSquared) Survival(x float64) float64 { return 1 - l.CDF(x) }

func (l noisyChiSquared) Quantile(p float64) float64 {
	x := 0.0
	for step := lawReach / 2.0; step > 1e-12; step /= 2 {
		x += math.Copysign(step, p-l.CDF(x))
	}
	return x
}
