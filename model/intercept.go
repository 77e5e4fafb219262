package model

import (
	"context"
	"fmt"
	"math"

	"simstudy/internal/kernel"
	"simstudy/internal/memo"
	"simstudy/network"
	"simstudy/stream"
)

// intercepts spares cells that differ only in scale or keep, and the h0 that a
// whole curve shares, their passes over all pairs.
var intercepts memo.Cache[float64]

// solveIntercept sets the intercept so that the mean probability is density.
func (p *logistic) solveIntercept(ctx context.Context, space network.Space, offsetKey string, density float64) (err error) {
	p.intercept, err = intercepts.Get(ctx, fmt.Sprint(p.x.Key(), p.coef, density, space, offsetKey), func() (float64, error) {
		const sampleSize = 1 << 15
		p.intercept = kernel.LogitOf(density)
		if math.IsInf(p.intercept, 0) {
			return p.intercept, nil
		}
		if Pairs(p.N()) > 16*sampleSize {
			sample := somePairs(space, sampleSize)
			_ = p.solve(density, func() (probabilitySums, error) { return p.sumsOver(sample), nil }) // only a start
		}
		err := p.solve(density, func() (probabilitySums, error) { return p.sumsOverAll(ctx, space) })
		return p.intercept, err
	})
	return err
}

// solve runs Halley's method on the log odds of the mean, which are nearly
// linear in the intercept, and bisects when a step leaves the bracket.
func (p *logistic) solve(density float64, sum func() (probabilitySums, error)) error {
	low, high, reach := math.Inf(-1), math.Inf(1), 8.0
	for range 300 {
		sums, err := sum()
		if err != nil {
			return err
		}
		mean := sums.mean()
		gap, spread := kernel.LogitOf(density)-kernel.LogitOf(mean), float64(mean*(1-mean))
		if math.Abs(gap) < 1e-14 {
			return nil
		}
		if gap > 0 {
			low = p.intercept
		} else {
			high = p.intercept
		}
		slope := sums.variance / sums.count / spread
		bend := math.FMA(-slope, 1-mean-mean, 1-float64(2*sums.skew/sums.variance)) // second derivative over first
		step := gap / slope
		if math.Abs(step) < 0.5 {
			step /= math.FMA(step/2, bend, 1)
		}
		if math.Abs(step) < 1e-4 { // the error left is below its cube
			p.intercept += step
			return nil
		}
		if !(math.Abs(step) < reach) {
			step, reach = math.Copysign(reach, gap), 2*reach
		}
		p.intercept += step
		if !(p.intercept > low && p.intercept < high) {
			p.intercept = float64((low + high) / 2)
		}
	}
	return paramError("density", "no intercept gives a density of %g; use smaller coefficients", density)
}

// probabilitySums are the sums of 1, p, p(1 − p) and p²(1 − p) over some pairs.
type probabilitySums struct{ count, total, variance, skew float64 }

func (s probabilitySums) mean() float64 { return s.total / s.count }

func (s *probabilitySums) add(p, scratch []float64) {
	kernel.Variances(scratch[:len(p)], p)
	s.count += float64(len(p))
	s.total += kernel.Sum(p)
	s.variance += kernel.Sum(scratch[:len(p)])
	s.skew += kernel.Dot(p, scratch)
}

func (p *logistic) sumsOver(pairs []network.Edge) (sums probabilitySums) {
	values := make([]float64, len(pairs))
	p.Pairs(pairs, values)
	sums.add(values, make([]float64, len(pairs)))
	return sums
}

func (p *logistic) sumsOverAll(ctx context.Context, space network.Space) (sums probabilitySums, err error) {
	scratch := make([]float64, p.N())
	err = EachRow(ctx, Within(space, p), func(_ int, row []float64) { sums.add(row, scratch) })
	sums.count = float64(space.Dyads())
	return sums, err
}

// somePairs returns a fixed sample of pairs.
func somePairs(space network.Space, count int) []network.Edge {
	pairs, key := make([]network.Edge, count), stream.New(0, "some pairs")
	n, split := space.Vertices(), space.Split()
	for k := range pairs {
		if split > 0 {
			pairs[k] = network.Edge{From: int32(k % split), To: int32(split + int(key.At(uint64(k))%uint64(n-split)))}
			continue
		}
		i := k % n
		pairs[k] = network.Edge{From: int32(i), To: int32((i + 1 + int(key.At(uint64(k))%uint64(n-1))) % n)}
	}
	return pairs
}
