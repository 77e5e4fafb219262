package fit

import (
	"context"
	"math"
	"slices"

	"simstudy/internal/kernel"
)

// setErrors adds the standard errors to the last fit, from the inverse of the information.
func (f *LogisticFitter) setErrors(ctx context.Context, fitted *LogisticFit) error {
	d, n := f.design, f.newton
	if err := f.exact.moments(ctx, f.theta, n.mean, n.information); err != nil {
		return err
	}
	// Along a direction in which the estimate is infinite there is no information.
	// A small ridge turns that into a vast error, for every coefficient involved.
	for k, row := range n.information {
		row[k] *= 1 + 1e-12
	}
	cholesky(n.factor, n.information, 0)
	errorOf := func(contrast []float64, spread float64) float64 {
		const vast = 100 // in log odds
		solveLower(n.factor, contrast)
		se := math.Sqrt(kernel.Dot(contrast, contrast))
		if se*spread < vast {
			return se
		}
		return math.Inf(1)
	}

	fitted.SE = slices.Repeat([]float64{math.NaN()}, d.x.Count())
	intercept, reach := make([]float64, d.size()), 1.0
	intercept[0] = 1
	for k, c := range d.kept {
		unit := make([]float64, d.size())
		unit[k+1], intercept[k+1] = 1, -d.means[c]
		fitted.SE[c], reach = errorOf(unit, d.spreads[c]), max(reach, math.Abs(d.means[c])/d.spreads[c])
	}
	fitted.InterceptSE = errorOf(intercept, 1/reach)
	return nil
}
