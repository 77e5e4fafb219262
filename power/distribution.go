package power

import (
	"math"
	"slices"
	"sync"

	"simstudy/gof"
)

// quantileProbs are the percentiles, and two more points in each tail.
// Saved records depend on them: see recordVersion.
var quantileProbs = func() []float64 {
	probs := []float64{0.001, 0.005}
	for percent := 1; percent < 100; percent++ {
		probs = append(probs, float64(percent)/100)
	}
	return append(probs, 0.995, 0.999)
}()

func quantilesOf(law gof.Law) []float64 {
	quantiles := make([]float64, len(quantileProbs))
	for i, prob := range quantileProbs {
		quantiles[i] = law.Quantile(prob)
	}
	return quantiles
}

var (
	normalQuantiles  = sync.OnceValue(func() []float64 { return quantilesOf(gof.Normal) })
	unknownQuantiles = slices.Repeat([]float64{math.NaN()}, len(quantileProbs))
)

// quantilesBeside returns the quantiles of sorted values, interpolated as R and
// numpy do by default. It leaves out tails that hold less than half a value.
func quantilesBeside(t theory, values []float64) Quantiles {
	theoretical := unknownQuantiles
	if t.Law == gof.Normal {
		theoretical = normalQuantiles()
	} else if t.quantiles != nil {
		theoretical = t.quantiles
	}
	from := slices.IndexFunc(quantileProbs, func(prob float64) bool { return prob*float64(len(values)) >= 0.5 })
	to := len(quantileProbs) - from
	q := Quantiles{Prob: quantileProbs[from:to:to], Theoretical: theoretical[from:to:to], Empirical: make([]float64, to-from)}
	for i, prob := range q.Prob {
		whole, part := math.Modf(prob * float64(len(values)-1))
		q.Empirical[i] = values[int(whole)]
		if part > 0 {
			q.Empirical[i] += part * (values[int(whole)+1] - values[int(whole)])
		}
	}
	return q
}

// kolmogorov returns the largest gap between the ECDF of sorted values and a CDF.
//
// Both rise, so their values at the ends of a stretch bound the gap inside it.
// Halving only the stretches that could matter takes about √n values of the CDF.
func kolmogorov(values []float64, cdf func(float64) float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	type point struct {
		index int
		cdf   float64
	}
	n, largest := float64(len(values)), 0.0
	visit := func(i int) point {
		p := point{i, cdf(values[i])}
		largest = max(largest, float64(i+1)/n-p.cdf, p.cdf-float64(i)/n)
		return p
	}
	bound := func(a, b point) float64 { return max(float64(b.index)/n-a.cdf, b.cdf-float64(a.index+1)/n) }
	var search func(a, b point)
	search = func(a, b point) {
		if b.index-a.index < 2 || bound(a, b) <= largest {
			return
		}
		if middle := visit((a.index + b.index) / 2); bound(a, middle) > bound(middle, b) {
			search(a, middle)
			search(middle, b)
		} else {
			search(middle, b)
			search(a, middle)
		}
	}
	search(visit(0), visit(len(values)-1))
	return largest
}

// uniformL1 returns 2∫|ECDF(x) − x|dx over [0, 1] for sorted p-values.
func uniformL1(pValues []float64) float64 {
	if len(pValues) == 0 {
		return math.NaN()
	}
	area := func(t float64) float64 { return t * math.Abs(t) } // 2∫|x|dx from 0 to t
	sum, left, step := 0.0, 0.0, 1/float64(len(pValues))
	for i, p := range pValues {
		height := float64(i) * step
		sum += area(p-height) - area(left-height)
		left = p
	}
	return sum - area(left-1)
}
