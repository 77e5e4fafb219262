package model

import (
	"math"
	"strconv"

	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// MaxNodes is the largest number of nodes, so that a pair's index is exact in a float64.
const MaxNodes = 30_000_000

// Adjust holds the options that all models share. The first few apply in the order of
// the fields, and nil leaves one out.
type Adjust struct {
	Density *float64 // sets the mean edge probability
	Scale   *float64 // multiplies every probability
	Cap     bool     // takes a probability above 1 as 1, and meets Density after that
	Seen    *float64 // the share of edges that are observed; it acts as Scale does, but a logistic model still lends its covariates
	Keep    *float64 // keeps each pair with this probability and zeroes the rest; for independent edges
	Seed    uint64   // fixes the pairs kept, and Gaussian covariates

	// Kind and Rows give the space; see [network.SpaceOn]. A model's n is then its number of vertices.
	Kind network.Kind
	Rows int
	// Reciprocity is the share of a directed model's pairs whose two arcs follow from one uniform
	// number. It is their correlation if they have the same probability.
	Reciprocity float64
}

func orOne(x *float64) float64 {
	if x == nil {
		return 1
	}
	return *x
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

func isWeight(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }

func (a Adjust) scale() float64 { return orOne(a.Scale) * orOne(a.Seen) }

func (a Adjust) space(n int) network.Space { return network.SpaceOn(n, a.Kind, a.Rows) }

func (a Adjust) check(n int) error {
	switch {
	case n < 2 || n > MaxNodes:
		return paramError("n", "a graph has 2 to %d nodes, not %d", MaxNodes, n)
	case a.space(n).Vertices() != n || a.space(n).Dyads() < 1:
		return paramError("n", "%d vertices make no %v graph", n, a.Kind)
	case !isProbability(orOne(a.Density)):
		return paramError("density", "%g is not between 0 and 1", *a.Density)
	case !isWeight(a.scale()):
		return paramError("scale", "%g is not a finite number of at least 0", a.scale())
	case !isProbability(orOne(a.Keep)):
		return paramError("keep", "%g is not between 0 and 1", *a.Keep)
	case !isProbability(a.Reciprocity):
		return paramError("reciprocity", "%g is not between 0 and 1", a.Reciprocity)
	case a.Reciprocity > 0 && a.Kind != network.Directed:
		return paramError("reciprocity", "it needs arcs; add graph: directed, or leave it out")
	}
	return nil
}

// checkUndirected is check for a model that has no other form.
func (a Adjust) checkUndirected(name string, n int) error {
	if a.Kind != network.Undirected {
		return paramError("model", "%s has no %v form; use er, her, logistic, sbm or dcsbm", name, a.Kind)
	}
	return a.check(n)
}

// unscaled describes a model's values before they are made probabilities.
type unscaled struct {
	key        string // the parameter that holds them
	mean, peak float64
	// law returns values with their shares of the pairs. It is called only if the cap bites.
	law func() (values, shares []float64)
}

// scaled is what the adjustments make of them.
type scaled struct {
	factor, density float64
	capped          bool
}

// apply returns the factor that Density and Scale call for.
func (a Adjust) apply(u unscaled) (scaled, error) {
	const rounding = 1e-12
	scale := a.scale()
	factor := scale
	if a.Density != nil {
		if u.mean == 0 && *a.Density > 0 {
			return scaled{}, paramError("density", "no factor gives a density of %g, as %s is 0 everywhere", *a.Density, u.key)
		}
		factor = scale * *a.Density / max(u.mean, math.SmallestNonzeroFloat64)
	}
	top := factor * u.peak
	switch {
	case top <= 1+rounding:
		return scaled{factor: factor, density: min(1, factor*u.mean)}, nil
	case a.Cap:
		return a.applyCapped(u.law())
	case a.Density != nil:
		return scaled{}, paramError("density", "%g takes a probability to %.3g, above 1; the largest density that fits is %s, unless you add cap: true",
			*a.Density, top, roundedDown(*a.Density/top))
	case a.Scale != nil:
		return scaled{}, paramError("scale", "%g takes a probability to %.3g, above 1; the largest scale that fits is %s, unless you add cap: true",
			scale, top, roundedDown(scale/top))
	default:
		return scaled{}, paramError(u.key, "a probability reaches %.6g, above 1; lower it, set a density, or add cap: true", top)
	}
}

func (a Adjust) applyCapped(values, shares []float64) (scaled, error) {
	return a.solveCapped(func(factor float64) (full, slope float64) {
		for k, value := range values {
			over := kernel.Indicator(factor*value >= 1)
			full, slope = full+over*shares[k], slope+(1-over)*shares[k]*value
		}
		return full, slope
	})
}

// solveCapped meets Density after the cap. At a factor, parts returns the share of the
// pairs that are capped, and the mean that the others' values add. The factor is
// rounded, so that the last bits of a numerical integral decide no edge.
func (a Adjust) solveCapped(parts func(factor float64) (full, slope float64)) (scaled, error) {
	factor := 1.0
	if a.Density != nil {
		factor = 0
		for range 200 { // the mean is concave, so Newton's method rises to the root
			full, slope := parts(factor)
			if full+factor*slope >= *a.Density*(1-1e-9) {
				break
			}
			if slope == 0 {
				return scaled{}, paramError("density", "%g is out of reach, as only a share %.3g of the pairs can be linked", *a.Density, full)
			}
			factor = (*a.Density - full) / slope
		}
	}
	factor = decimal.Significant(factor, 7) * a.scale()
	full, slope := parts(factor)
	return scaled{factor, min(1, full+factor*slope), full > 0}, nil
}

// lawOf returns the values of p, none above 1, times a factor. A node stands for its share of all, and a pair of them for the product.
func lawOf(p Probabilities, times float64, nodeShares []float64) (values, shares []float64) {
	row := make([]float64, p.N())
	for i, share := range nodeShares {
		p.Row(i, row[:i])
		for j, value := range row[:i] {
			values, shares = append(values, times*value), append(shares, share*nodeShares[j])
		}
	}
	kernel.Affine(shares, shares, 1/kernel.Sum(shares), 0)
	return values, shares
}

// roundedDown returns a limit to four digits, such that the printed value is allowed.
func roundedDown(limit float64) string {
	if limit == 0 {
		return "0"
	}
	unit := math.Pow(10, math.Floor(math.Log10(limit))-3)
	return strconv.FormatFloat(math.Floor(limit/unit+1e-9)*unit, 'g', 4, 64)
}
