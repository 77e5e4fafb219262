package solve

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/gof"
)

// z95 is the half-width of a 95% interval, in standard errors.
var z95 = distuv.UnitNormal.Quantile(0.975)

// localLine is a line through the full steps near a crossing, on the probit scale.
type localLine struct {
	xs, ys, weights  []float64
	variances        []float64 // of each y, from its graphs alone
	intercept, slope float64

	sharedVariance float64 // of a y, from the draws that its graphs share
	commonDraws    bool    // the steps share them too
}

// fitLine returns the line through the full steps from lo to hi, or nil if they do not lie on one.
func (f *rootFinder) fitLine(lo, hi float64) *localLine {
	l := &localLine{commonDraws: true}
	var sharedErrors []float64
	draws := ""
	for _, e := range f.points {
		if !e.full || e.x < lo || e.x > hi {
			continue
		}
		y := probit(e.power, e.graphs)
		p, density := gof.Normal.CDF(y), distuv.UnitNormal.Prob(y)
		variance := p * (1 - p) / (float64(e.graphs) * density * density)
		l.commonDraws = l.commonDraws && (l.xs == nil || e.draws == draws)
		l.xs, l.ys, draws = append(l.xs, e.x), append(l.ys, y), e.draws
		l.weights, l.variances = append(l.weights, 1/variance), append(l.variances, variance)
		sharedErrors = append(sharedErrors, e.sharedError/density)
	}
	if len(l.xs) < 2 {
		return nil
	}
	l.sharedVariance = math.Pow(stat.Mean(sharedErrors, l.weights), 2)
	l.intercept, l.slope = stat.LinearRegression(l.xs, l.ys, l.weights, false)
	for i, x := range l.xs {
		if math.Abs(l.ys[i]-l.at(x)) > decisive*math.Sqrt(l.variances[i]+l.sharedVariance) {
			return nil
		}
	}
	return l
}

func (l *localLine) at(x float64) float64 { return l.intercept + l.slope*x }

// standardError returns that of the line at x.
func (l *localLine) standardError(x float64) float64 {
	centre := stat.Mean(l.xs, l.weights)
	var total, spread float64
	for i, weight := range l.weights {
		total += weight
		spread += weight * (l.xs[i] - centre) * (l.xs[i] - centre)
	}
	leverage, variance := 0.0, 0.0
	for i, weight := range l.weights {
		share := weight * (1/total + (x-centre)*(l.xs[i]-centre)/spread) // of y[i] in the line at x
		leverage += share * share
		variance += share * share * l.variances[i]
	}
	if l.commonDraws {
		leverage = 1
	}
	return math.Sqrt(variance + leverage*l.sharedVariance)
}

// end walks from the crossing towards a limit, to where the line is 1.96
// standard errors from its height at the crossing (Fieller's interval).
func (l *localLine) end(crossing, limit float64) float64 {
	inner, outer := crossing, limit
	for range 40 {
		middle := (inner + outer) / 2
		if math.Abs(l.at(middle)-l.at(crossing)) < z95*l.standardError(middle) {
			inner = middle
		} else {
			outer = middle
		}
	}
	return outer
}

// refine takes a root whose ends are surely on either side of the target, and
// replaces it by the crossing of a line through the steps between them, with its
// 95% interval. The root stays as it is if power jumps or bends there.
func (f *rootFinder) refine(r *root, rising bool) {
	l := f.fitLine(r.lo, r.hi)
	if l == nil {
		return
	}
	crossing := (gof.Normal.Quantile(f.target) - l.intercept) / l.slope
	if !(crossing > r.lo && crossing < r.hi) {
		return
	}
	width := r.hi - r.lo
	lo, hi := l.end(crossing, r.lo-width), l.end(crossing, r.hi+width)
	if f.whole {
		reaching := math.Floor // to a whole number that reaches the target
		if rising {
			reaching = math.Ceil
		}
		r.x, r.lo, r.hi = reaching(crossing), reaching(max(lo, r.lo)), reaching(min(hi, r.hi))
		return
	}
	lo, hi = max(f.round(lo, width/10), r.lo), min(f.round(hi, width/10), r.hi)
	r.x, r.lo, r.hi = min(max(f.round(crossing, hi-lo), lo), hi), lo, hi
}
