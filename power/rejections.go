package power

import "math"

// z95 is the half-width of a 95% interval, in standard errors.
const z95 = 1.959963984540054

// wilson returns Wilson's 95% interval for a proportion, or NaNs without trials.
func wilson(successes, trials int) (lo, hi float64) {
	const z = z95
	lower := func(k, n float64) float64 { return k * k / n / (k + z*z/2 + z*math.Sqrt(k*(n-k)/n+z*z/4)) }
	return lower(float64(successes), float64(trials)), 1 - lower(float64(trials-successes), float64(trials))
}

// rejections counts one row's p-values, and those at or below each alpha.
type rejections struct {
	alphas     []float64
	replicates int
	tested     int // those that have a p-value
	zeros      int
	rejected   []int
	shared     *sharedRanks // nil unless the replicates share their draws
}

// newRejections returns empty counts for each row of a cell.
func (p *Plan) newRejections(c *PlannedCell) []rejections {
	var rows []rejections
	for _, test := range c.Tests {
		for range test.Rows {
			rows = append(rows, rejections{alphas: p.Alphas, rejected: make([]int, len(p.Alphas)), shared: newSharedRanks(test, p.RenewsDraws)})
		}
	}
	return rows
}

// count takes in the next replicates.
func (r *rejections) count(s *series) {
	r.replicates += len(s.p)
	r.tested += atMost(s.p, math.Inf(1))
	r.zeros += atMost(s.p, 0)
	for i, alpha := range r.alphas {
		r.rejected[i] += atMost(s.p, alpha)
	}
	if r.shared != nil {
		r.shared.count(s)
	}
}

// add takes in the counts of the next replicates.
func (r *rejections) add(next *rejections) {
	r.replicates += next.replicates
	r.tested += next.tested
	r.zeros += next.zeros
	for i, count := range next.rejected {
		r.rejected[i] += count
	}
	if r.shared != nil {
		r.shared.add(next.shared)
	}
}

func atMost(values []float64, limit float64) (count int) {
	for _, x := range values {
		if x <= limit {
			count++
		}
	}
	return count
}

// rate is a rejection rate with its Monte Carlo error.
type rate struct {
	value, standardError float64
	lo, hi               float64 // a 95% interval
	sharedError          float64 // the part of the error that comes from shared draws
}

// rate returns that at the i-th alpha. The interval joins Wilson's to that of
// the shared draws, if any, by adding the squares of their widths on each side.
func (r *rejections) rate(i int) rate {
	trials := float64(r.tested)
	x := rate{value: float64(r.rejected[i]) / trials}
	x.standardError = math.Sqrt(x.value * (1 - x.value) / trials)
	x.lo, x.hi = wilson(r.rejected[i], r.tested)
	if r.shared == nil || r.tested == 0 {
		return x
	}
	below, above := r.shared.margins(r.alphas[i], r.replicates, r.tested)
	x.sharedError = (below + above) / (2 * z95)
	x.standardError = math.Hypot(x.standardError, x.sharedError)
	x.lo = max(0, x.value-math.Hypot(x.value-x.lo, below))
	x.hi = min(1, x.value+math.Hypot(x.hi-x.value, above))
	return x
}
