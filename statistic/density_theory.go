package statistic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"simstudy/model"
	"simstudy/motif"
)

// spread is the exact variance of a density or one of its parts, or NaN, and the
// limit law of its z, or nil.
type spread struct {
	variance float64
	law      Law
}

func normalSpread(variance float64) spread {
	if variance > 0 {
		return spread{variance, Normal}
	}
	return spread{variance: variance}
}

// densitySpreads describes a density, and its parts: the labels, then each order.
// The parts are uncorrelated. They are known for the edge and the triangle, under
// an exchangeable block model or Erdős–Rényi.
func densitySpreads(m motif.Motif, h0 model.Model) (whole spread, parts []spread) {
	var b blockGraphon
	form := h0.Form()
	if form.Exchangeable() && form.Blockwise {
		b.shares, b.probs, _ = form.Graphon.Blocks()
	} else if form.DecidingBlocks() == 1 {
		b.shares, b.probs = []float64{1}, [][]float64{{h0.Density()}}
	}
	if b.shares == nil || m != motif.Edge && m != motif.Triangle || h0.N() < m.Nodes() {
		unknown := spread{variance: math.NaN()}
		return unknown, slices.Repeat([]spread{unknown}, 1+m.Edges())
	}
	orders := b.orderVariances(m, h0.N())
	labels, weights := b.labelVariance(m, h0.N())
	parts = []spread{{labels, limitLaw(weights, labels, 0)}}
	for _, variance := range orders {
		parts = append(parts, normalSpread(variance))
	}
	return spread{labels + floats.Sum(orders), limitLaw(weights, labels, orders[0])}, parts
}

// limitLaw returns that of the sum of the labels' part and a normal part, with
// these variances. The former is normal too, unless it has the weights of a χ².
func limitLaw(weights []float64, labels, normal float64) Law {
	if len(weights) == 0 {
		return normalSpread(labels + normal).law
	}
	scaled := floats.ScaleTo(make([]float64, len(weights)), math.Sqrt(labels/(labels+normal)/2)/floats.Norm(weights, 2), weights)
	switch noise := math.Sqrt(normal / (labels + normal)); {
	case noise >= leastNoise:
		return newNoisyChiSquared(scaled, noise)
	case noise == 0 && floats.Max(scaled)-floats.Min(scaled) < 1e-9:
		law := standardChiSquared(len(scaled))
		law.scale = scaled[0]
		return law
	default:
		return nil
	}
}

type blockGraphon struct {
	shares []float64
	probs  [][]float64
}

// A pairFunc is a function of two blocks.
type pairFunc func(a, b int) float64

func (g blockGraphon) prob(a, b int) float64 { return g.probs[a][b] }

func (g blockGraphon) squared(a, b int) float64 { return g.probs[a][b] * g.probs[a][b] }

func (g blockGraphon) variance(a, b int) float64 { return g.probs[a][b] * (1 - g.probs[a][b]) }

// average returns the mean of f over a random block.
func (g blockGraphon) average(f func(a int) float64) (mean float64) {
	for a, share := range g.shares {
		mean += share * f(a)
	}
	return mean
}

// averagePairs returns the mean of f over two random blocks.
func (g blockGraphon) averagePairs(f pairFunc) float64 {
	return g.average(func(a int) float64 { return g.average(func(b int) float64 { return f(a, b) }) })
}

// paths returns the mean product of f along a path of two edges from a to b.
func (g blockGraphon) paths(f pairFunc, a, b int) float64 {
	return g.average(func(c int) float64 { return f(a, c) * f(b, c) })
}

// triangles returns the mean product of base on one side of a triangle and legs on the others.
func (g blockGraphon) triangles(base, legs pairFunc) float64 {
	return g.averagePairs(func(a, b int) float64 { return base(a, b) * g.paths(legs, a, b) })
}

func (g blockGraphon) orderVariances(m motif.Motif, n int) []float64 {
	copies := m.Copies(n)
	if m == motif.Edge {
		return []float64{g.averagePairs(g.variance) / copies}
	}
	// Two triangles on the same centred edge are the same triangle, or form a diamond.
	diamonds := g.averagePairs(func(a, b int) float64 {
		paths := g.paths(g.prob, a, b)
		return g.variance(a, b) * paths * paths
	})
	return []float64{
		3 * (g.triangles(g.variance, g.squared) + float64(n-3)*diamonds) / copies,
		3 * g.triangles(g.squared, g.variance) / copies,
		g.triangles(g.variance, g.variance) / copies,
	}
}

// labelVariance returns that of the labels' part, a U-statistic, by Hoeffding's
// decomposition. If single nodes have no effect, pairs lead, and the limit is a
// sum of χ² variables with the weights that it returns.
func (g blockGraphon) labelVariance(m motif.Motif, n int) (variance float64, weights []float64) {
	given := g.prob // the chance of a copy, given the blocks of two of its nodes
	if m == motif.Triangle {
		given = func(a, b int) float64 { return g.prob(a, b) * g.paths(g.prob, a, b) }
	}
	mean, effects := g.averagePairs(given), make([]float64, len(g.shares))
	for a := range effects {
		effects[a] = g.average(func(b int) float64 { return given(a, b) }) - mean
	}
	interactions := mat.NewSymDense(len(effects), nil)
	for a, share := range g.shares {
		for b := range a + 1 {
			interactions.SetSym(a, b, (given(a, b)-effects[a]-effects[b]-mean)*math.Sqrt(share*g.shares[b]))
		}
	}
	// beyond drops a term that is only the rounding of the mean.
	beyond := func(term, rounding float64) float64 {
		if term <= rounding*mean*mean {
			return 0
		}
		return term
	}
	singles := beyond(g.average(func(a int) float64 { return effects[a] * effects[a] }), 1e-26)
	pairs := beyond(math.Pow(interactions.Norm(2), 2), 1e-26)
	nodes, edges := float64(m.Nodes()), float64(m.Edges())
	variance = nodes*nodes*singles/float64(n) + edges*edges*pairs/model.Pairs(n)
	if m == motif.Triangle {
		variance += beyond(g.triangles(g.squared, g.squared)-mean*mean-3*singles-3*pairs, 1e-14) / m.Copies(n)
	}
	var eigen mat.EigenSym
	if singles == 0 && pairs > 0 && eigen.Factorize(interactions, false) {
		weights = slices.DeleteFunc(eigen.Values(nil), func(value float64) bool { return value*value < 1e-20*pairs })
	}
	return variance, weights
}
