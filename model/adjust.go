package model

import (
	"math"
	"strconv"
)

// MaxNodes is the largest number of nodes, so that a pair's index is exact in a float64.
const MaxNodes = 30_000_000

// Adjust holds the options that all models share. They apply in the order of
// the fields, and nil leaves one out.
type Adjust struct {
	Density *float64 // sets the mean edge probability
	Scale   *float64 // multiplies every probability
	Keep    *float64 // keeps each pair with this probability and zeroes the rest; for independent edges
	Seed    uint64   // fixes the pairs kept, and Gaussian covariates
}

func orOne(x *float64) float64 {
	if x == nil {
		return 1
	}
	return *x
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func isWeight(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }

func (a Adjust) check(n int) error {
	switch {
	case n < 2 || n > MaxNodes:
		return paramError("n", "a graph has 2 to %d nodes, not %d", MaxNodes, n)
	case !isProbability(orOne(a.Density)):
		return paramError("density", "%g is not between 0 and 1", *a.Density)
	case !isWeight(orOne(a.Scale)):
		return paramError("scale", "%g is not a finite number of at least 0", *a.Scale)
	case !isProbability(orOne(a.Keep)):
		return paramError("keep", "%g is not between 0 and 1", *a.Keep)
	}
	return nil
}

// factor returns what Density and Scale multiply values by, given their mean,
// their peak, and the parameter that holds them.
func (a Adjust) factor(key string, mean, peak float64) (float64, error) {
	const rounding = 1e-12
	scale := orOne(a.Scale)
	factor := scale
	if a.Density != nil {
		if mean == 0 && *a.Density > 0 {
			return 0, paramError("density", "no factor gives a density of %g, as %s is 0 everywhere", *a.Density, key)
		}
		factor = scale * *a.Density / max(mean, math.SmallestNonzeroFloat64)
	}
	switch top := factor * peak; {
	case top <= 1+rounding:
		return factor, nil
	case a.Density != nil:
		return 0, paramError("density", "%g takes a probability to %.3g, above 1; the largest density that fits is %s",
			*a.Density, top, roundedDown(*a.Density/top))
	case a.Scale != nil:
		return 0, paramError("scale", "%g takes a probability to %.3g, above 1; the largest scale that fits is %s",
			scale, top, roundedDown(scale/top))
	default:
		return 0, paramError(key, "a probability reaches %.6g, above 1; lower it, or set a density", top)
	}
}

// roundedDown returns a limit to four digits, such that the printed value is allowed.
func roundedDown(limit float64) string {
	if limit == 0 {
		return "0"
	}
	unit := math.Pow(10, math.Floor(math.Log10(limit))-3)
	return strconv.FormatFloat(math.Floor(limit/unit+1e-9)*unit, 'g', 4, 64)
}
