package model

import (
	"context"
	"math"
	"slices"

	"simstudy/stream"
)

// Relative gaps that count as rounding.
const (
	roundingGap = 1e-10
	integralGap = 1e-6 // of a graphon, which is scaled by a numerical integral
)

// Same reports whether two models have the same law, however they are written.
// It compares their probabilities: at thousands of positions for graphons, and
// for independent edges at every pair, or in some millions if there are more.
func Same(a, b Model) bool {
	if a.Key() == b.Key() {
		return true
	}
	if SpaceOf(a) != SpaceOf(b) || a.Form().Reciprocity != b.Form().Reciprocity {
		return false
	}
	first, second := a.Form(), b.Form()
	switch {
	case first.PlainBlocks == 1 && second.PlainBlocks == 1:
		return near(a.Density(), b.Density(), roundingGap)
	case first.Exchangeable() && second.Exchangeable():
		return sameGraphon(first.Graphon, second.Graphon)
	case first.regression != nil && second.regression != nil:
		return first.Independent() == second.Independent() && sameLogistic(first.regression.parameters, second.regression.parameters, a.N())
	case first.regression != nil || second.regression != nil:
		return false // a logistic model's set-up is too slow to do here
	case first.Independent() && second.Independent():
		return near(a.Density(), b.Density(), roundingGap) && sameIndependent(first, second)
	default:
		return false
	}
}

func near(x, y, gap float64) bool { return math.Abs(x-y) <= gap*math.Abs(y) }

func sameGraphon(a, b *Graphon) bool {
	const randomPositions = 256
	if !near(a.density, b.density, integralGap) {
		return false
	}
	var positions []float64
	cuts := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.cuts, b.cuts))))
	for k := range len(cuts) - 1 {
		if width := cuts[k+1] - cuts[k]; width > roundingGap { // two in each block, however small
			positions = append(positions, cuts[k]+0.3*width, cuts[k]+0.6*width)
		}
	}
	key := stream.New(0, "same graphon")
	for i := range uint64(randomPositions) {
		positions = append(positions, key.Uniform(i))
	}
	return sameRows(a.Given(positions), b.Given(positions), integralGap)
}

func sameIndependent(a, b Form) bool {
	p, pErr := a.Probabilities(context.Background())
	q, qErr := b.Probabilities(context.Background())
	return pErr == nil && qErr == nil && sameRows(p, q, roundingGap)
}

// sameLogistic solves no intercept: equal effects and equal densities imply equal intercepts.
func sameLogistic(a, b Logistic, n int) bool {
	if a.key("", n) != b.key("", n) || orOne(a.Intercept) != orOne(b.Intercept) {
		return false
	}
	if a.Offset != nil || b.Offset != nil {
		return false
	}
	if a.Covariates == nil && b.Covariates == nil {
		n = min(n, 16) // a few Gaussian traits tell any coefficients apart
	}
	return sameRows(&logistic{x: a.CovariatesFor(n), coef: a.Coef, scale: 1}, &logistic{x: b.CovariatesFor(n), coef: b.Coef, scale: 1}, roundingGap)
}

// sameRows compares whole rows, evenly spaced if there are many.
func sameRows(p, q Probabilities, gap float64) bool {
	const mostPairs, fewestRows = 1 << 24, 8
	n := p.N()
	rows := min(n, max(fewestRows, mostPairs/n))
	first, second := make([]float64, n), make([]float64, n)
	for k := range rows {
		p.Row(k*n/rows, first)
		q.Row(k*n/rows, second)
		if !slices.EqualFunc(first, second, func(x, y float64) bool { return near(x, y, gap) }) {
			return false
		}
	}
	return true
}
