// Package tracywidom computes the Tracy–Widom law with β = 1, the limit law of
// the largest eigenvalue of a real symmetric random matrix.
//
// Its distribution function is exp(−(u + v)/2), where u″ = q² and v′ = −q vanish
// at infinity, and q is the solution of the Painlevé II equation q″ = sq + 2q³
// that decays like the Airy function (Tracy and Widom 1996). The equation is
// solved by Taylor series on first use, which takes under a millisecond.
package tracywidom

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mathext"
)

// The equation is solved from right to left. Outside, where it is unstable or
// not needed, the tails' asymptotic forms take over.
const (
	left, right = -8.0, 30.0
	step        = 0.125
	terms       = 20
)

// Survival returns the probability of a value above s, accurately far into the tail.
func Survival(s float64) float64 { return -math.Expm1(logCDF(s)) }

// Quantile returns the value whose CDF is p.
func Quantile(p float64) float64 {
	switch {
	case p == 0 || p == 1:
		return math.Inf(int(2*p - 1))
	case !(p > 0 && p < 1):
		return math.NaN()
	}
	low, high, target := -right, right, math.Log(p)
	for high-low > 1e-13 {
		middle := (low + high) / 2
		if logCDF(middle) < target {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

func logCDF(s float64) float64 {
	switch {
	case math.IsNaN(s) || math.IsInf(s, -1):
		return s
	case s >= right:
		return -rightTail(s)
	case s < left:
		return logCDF(left) + leftTail(-s) - leftTail(-left)
	}
	k := int((right - s) / step)
	value, _ := solution()[k].at(s - (right - float64(k)*step))
	return value
}

// rightTail is half the integral of the Airy function from a large s onwards.
func rightTail(s float64) float64 {
	zeta := 2 * s * math.Sqrt(s) / 3
	return math.Exp(-zeta) / math.Sqrt(24*math.Pi*zeta) * (1 - (41./72-9241./10368/zeta)/zeta)
}

// leftTail is the logarithm of the CDF at a far −s, up to a constant.
func leftTail(s float64) float64 { return -s*s*s/24 - s*math.Sqrt(s/18) - math.Log(s)/16 }

// series holds Taylor coefficients, the constant first.
type series [terms]float64

// at returns the value and the slope at a distance h from the centre.
func (c *series) at(h float64) (value, slope float64) {
	for k := terms - 1; k >= 0; k-- {
		value, slope = value*h+c[k], slope*h+value
	}
	return value, slope
}

// product returns coefficient k of the product of two series.
func product(a, b *series, k int) (sum float64) {
	for i := range k + 1 {
		sum += a[i] * b[k-i]
	}
	return sum
}

// solution holds the series of log CDF about each step from right to left.
var solution = sync.OnceValue(func() []series {
	var q, square, u, v series
	q[0], q[1], v[0] = real(mathext.AiryAi(right)), real(mathext.AiryAiDeriv(right)), 2*rightTail(right)
	var logs []series
	for s := right; s >= left; s -= step {
		for k := range terms - 2 {
			square[k] = product(&q, &q, k)
			curvature := s*q[k] + 2*product(&square, &q, k)
			if k > 0 {
				curvature += q[k-1]
			}
			q[k+2], u[k+2] = curvature/float64((k+1)*(k+2)), square[k]/float64((k+1)*(k+2))
		}
		for k := range terms - 1 {
			v[k+1] = -q[k] / float64(k+1)
		}
		var log series
		for k := range log {
			log[k] = -(u[k] + v[k]) / 2
		}
		logs = append(logs, log)
		q[0], q[1] = q.at(-step)
		u[0], u[1] = u.at(-step)
		v[0], _ = v.at(-step)
	}
	return logs
})
