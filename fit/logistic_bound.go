package fit

import (
	"context"
	"math"
	"slices"

	"simstudy/internal/kernel"
)

// maxOrder is the highest order of an expansion. Orders are odd.
const maxOrder = 15

// steepest bounds the logistic function's derivatives 5, 7, …, 15, over its first.
var steepest = map[int]float64{5: 1, 7: 4.25, 9: 31, 11: 345.5, 13: 5461, 15: 116196.125}

// A remainderBound bounds what an expansion leaves out. A fit that is r standard
// errors from the centre changes a pair's log odds by at most r times the
// standard error h of its fitted log odds, which bounds Lagrange's remainder.
type remainderBound struct {
	factor   [][]float64             // of the information
	leverage float64                 // the largest h
	powers   [maxOrder/2 + 1]float64 // the means of h⁰, h², …, weighted by p(1 − p)
	n        float64
	variance float64 // the mean variance of a degree
}

// newRemainderBound returns the bound, or nil if the information is singular.
func newRemainderBound(ctx context.Context, d *pairDesign, centre []float64, information [][]float64) (*remainderBound, error) {
	b := &remainderBound{factor: squareMatrix(d.size()), n: float64(d.x.N())}
	cholesky(b.factor, information, 1e-8)
	for k, row := range b.factor {
		if row[k] == 0 {
			return nil, nil
		}
	}
	whitened := make([][batchRows]float64, d.size())
	var squaresBuffer, weightsBuffer [batchRows]float64
	err := d.eachBatch(ctx, nil, func(rows batch) {
		size := len(rows.counts)
		squares, weights := squaresBuffer[:size], weightsBuffer[:size]
		clear(squares)
		for k, row := range b.factor {
			column := whitened[k][:size]
			kernel.Affine(column, rows.columns[k], 1/row[k], 0)
			for l, entry := range row[:k] {
				kernel.Axpy(-entry/row[k], whitened[l][:size], column)
			}
			kernel.Mul(weights, column, column)
			kernel.Axpy(1, weights, squares)
		}
		b.leverage = max(b.leverage, math.Sqrt(slices.Max(squares)))
		predict(rows, centre, weights, weights)
		kernel.Variances(weights, weights)
		kernel.Mul(weights, weights, rows.counts)
		for k := range b.powers {
			b.powers[k] += kernel.Sum(weights)
			kernel.Mul(weights, weights, squares)
		}
	})
	b.variance = 2 * b.powers[0] / b.n
	kernel.Affine(b.powers[:], b.powers[:], 1/b.powers[0], 0)
	return b, err
}

// distance returns the length of a change in the parameters, in standard errors.
func (b *remainderBound) distance(delta []float64) float64 {
	total := 0.0
	for k := range delta {
		component := 0.0
		for l := k; l < len(delta); l++ {
			component += b.factor[l][k] * delta[l]
		}
		total += component * component
	}
	return math.Sqrt(total)
}

// A series is used if it is sure to give the degree test's z to within
// seriesTolerance, and is cut short where that adds less than negligible.
const (
	seriesTolerance = 1e-7
	negligible      = 1e-10
)

// lowestOrder returns the lowest order, up to a limit, whose error at a distance is at most the one given.
func (b *remainderBound) lowestOrder(limit int, distance, allowed float64) int {
	order := 5
	for order < limit && b.errorInZ(order, distance) > allowed {
		order += 2
	}
	return order
}

// errorInZ bounds the error that the series of this order leaves in the degree test's z, at a distance.
func (b *remainderBound) errorInZ(order int, distance float64) float64 {
	// relative bounds the error in a derivative of A, over the sum of p(1 − p).
	relative := func(derivative int) float64 {
		power := order + 1 - derivative
		return steepest[order] * math.Exp(distance*b.leverage) *
			math.Pow(distance, float64(power)) * b.powers[power/2] / math.Gamma(float64(power+1))
	}
	return math.Sqrt(b.n)*relative(2) + relative(4)/(1+b.variance)
}
