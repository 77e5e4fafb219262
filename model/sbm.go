package model

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"sync"

	"simstudy/formula"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/quadrature"
	"simstudy/internal/twofold"
	"simstudy/network"
)

// SBM is the stochastic block model. A node's latent position u gives its block,
// by the cumulative Proportions, and its factor Degree(u). A pair's probability
// is the entry of Probs for its blocks times the factors of both ends.
type SBM struct {
	Proportions []float64
	Probs       [][]float64
	Degree      *formula.Func // optional
	// FixedLabels puts node i, from 0, at u = (i + ½)/n: blocks are then
	// consecutive, and edges independent.
	FixedLabels bool
	// Labels gives each node's block, from 0, in place of Proportions. Edges are
	// then independent.
	Labels []int32
	Adjust
}

// New returns the model on n nodes.
func (m SBM) New(n int) (Model, error) {
	if err := cmp.Or(m.check(n), m.checkProbs()); err != nil {
		return nil, err
	}
	if m.Kind != network.Undirected {
		return m.twoSided(n)
	}
	if err := m.checkBlocks(n); err != nil {
		return nil, err
	}
	key := []string{numbers("probs", slices.Concat(m.Probs...)...)}
	if m.Labels != nil {
		return m.withLabels(n, m.key("sbm", n, append(key, "labels="+digest(m.Labels))...))
	}
	key = append(key, numbers("proportions", m.Proportions...))
	if m.Degree != nil {
		key = append(key, "degree="+m.Degree.Key())
	}
	if m.FixedLabels {
		return m.withLabels(n, m.key("sbm", n, append(key, "labels=fixed")...))
	}
	return m.exchangeable(n, m.key("sbm", n, key...), "probs")
}

func (m SBM) checkProbs() error {
	if len(m.Probs) == 0 {
		return paramError("probs", "the matrix is missing")
	}
	if slices.ContainsFunc(slices.Concat(m.Probs...), func(p float64) bool { return !isWeight(p) }) {
		return paramError("probs", "the entries must be finite and at least 0")
	}
	if m.Kind != network.Undirected {
		return checkSidesOf(m.Probs, m.Kind)
	}
	if err := checkSymmetric(m.Probs); err != nil {
		return &ParamError{"probs", err}
	}
	return nil
}

func (m SBM) checkBlocks(n int) error {
	switch {
	case m.Degree != nil && m.Degree.UsesV():
		return paramError("degree", "it is a function of u alone; use the model graphon for one of u and v")
	case m.Labels != nil && m.Degree != nil:
		return paramError("degree", "nodes with given labels have no position u; leave out degree or the labels")
	case m.Labels != nil && len(m.Labels) != n:
		return paramError("labels", "the labels fix n at %d, but n is %d", len(m.Labels), n)
	case m.Labels != nil && (slices.Min(m.Labels) < 0 || int(slices.Max(m.Labels)) >= len(m.Probs)):
		return paramError("labels", "a label is not one of the %d blocks of probs", len(m.Probs))
	case m.Labels != nil:
		return nil
	case len(m.Proportions) != len(m.Probs):
		return paramError("proportions", "there are %d, but probs has %s; give one for each block", len(m.Proportions), prose.Count(len(m.Probs), "row"))
	case slices.ContainsFunc(m.Proportions, func(p float64) bool { return !isProbability(p) }):
		return paramError("proportions", "each must be between 0 and 1")
	case math.Abs(kernel.Sum(m.Proportions)-1) > 1e-5:
		return paramError("proportions", "they add up to %.6g, not 1; fractions such as 1/3 are allowed", kernel.Sum(m.Proportions))
	}
	return nil
}

// graphon returns the model without its probabilities.
func (m SBM) graphon(n int, key string) *Graphon {
	g := &Graphon{n: n, key: key, degree: m.Degree, cuts: []float64{0}, plainBlocks: plainBlocksOf(m.Probs, m.Degree)}
	total, sum := kernel.Sum(m.Proportions), 0.0
	for _, proportion := range m.Proportions {
		sum += proportion
		g.proportions, g.cuts = append(g.proportions, proportion/total), append(g.cuts, min(1, sum/total))
	}
	g.cuts[len(g.cuts)-1] = 1
	g.blocks = newPartition(g.cuts)
	return g
}

// scaledProbs returns Probs times a factor, and exactly symmetric.
func (m SBM) scaledProbs(factor float64) [][]float64 {
	probs := make([][]float64, len(m.Probs))
	for k := range probs {
		probs[k] = make([]float64, len(probs))
		for l := range probs {
			probs[k][l] = factor * m.Probs[max(k, l)][min(k, l)]
		}
		if m.Degree == nil {
			capAtOne(probs[k])
		}
	}
	return probs
}

// exchangeable returns the graphon. blame is the parameter at fault if a probability is too high.
func (m SBM) exchangeable(n int, key, blame string) (Model, error) {
	if m.Keep != nil {
		return nil, errKeep
	}
	if m.Degree != nil {
		if c, ok := m.Degree.Constant(); ok && isWeight(c) { // a plain block model, which is faster
			m.Probs, m.Degree = m.scaledProbs(c*c), nil
		}
	}
	g, totals := m.graphon(n, key), make(blockTotals, len(m.Probs))
	moments := make([]classMoments, len(m.Probs))
	for k, proportion := range g.proportions {
		rule := &quadrature.Rule{Weights: []float64{1}, Values: []float64{1}}
		totals[k].peak = 1
		if lo, hi := g.cuts[k], g.cuts[k+1]; m.Degree != nil && lo < hi {
			var err error
			if totals[k].peak, err = peakOf("degree", m.Degree, lo, hi); err != nil {
				return nil, err
			}
			rule = quadrature.Adapt(m.Degree, lo, hi)
		}
		moments[k] = momentsOf(rule, twofold.Of(proportion))
		totals[k].sum = moments[k][1].Float()
	}
	mean, peak := totals.meanAndPeak(m.Probs, 1)
	s, err := m.apply(unscaledGraphon(blame, mean, peak, func() *Graphon {
		g.probs = m.scaledProbs(1 / peak)
		return g
	}))
	if err != nil {
		return nil, err
	}
	g.probs, g.density = m.scaledProbs(s.factor), s.density
	g.patterns = sync.OnceValue(func() Patterns { return patternsOf(moments, g.probs) })
	if s.capped && m.Degree != nil {
		g.markCapped()
	}
	return g, nil
}

// withLabels returns the model with independent edges.
func (m SBM) withLabels(n int, key string) (Model, error) {
	labels := slices.Clone(m.Labels)
	place := func() *Conditional { return &Conditional{Blocks: Blocks{Labels: labels}} }
	position := func(i int) float64 { return (float64(i) + 0.5) / float64(n) }
	var g *Graphon
	if labels == nil {
		g = m.graphon(n, key)
		place = func() *Conditional {
			latent, c := make([]float64, n), new(Conditional)
			for i := range latent {
				latent[i] = position(i)
			}
			g.Condition(latent, c)
			return c
		}
	}
	var totals blockTotals
	if labels == nil && m.Degree == nil { // in O(K log n), as every cell is checked
		sizes := make([]int, len(m.Probs))
		before := func(cut float64) int { return sort.Search(n, func(i int) bool { return position(i) >= cut }) }
		for k := range sizes {
			sizes[k] = before(g.cuts[k+1]) - before(g.cuts[k])
		}
		totals = blockTotalsOf(sizes)
	} else {
		totals = place().totals(len(m.Probs))
	}
	if totals == nil {
		return nil, paramError("degree", "it must be finite and at least 0 at every node")
	}
	mean, peak := totals.meanAndPeak(m.Probs, 2*Pairs(n))
	s, err := m.apply(unscaled{key: "probs", mean: mean, peak: peak, law: func() (values, shares []float64) {
		c := place().thinnedTo(2000)
		c.Probs = m.scaledProbs(1 / peak)
		return lawOf(c, peak, slices.Repeat([]float64{1}, c.N()))
	}})
	if err != nil {
		return nil, err
	}
	probs := m.scaledProbs(s.factor)
	return m.masked(&plain{
		n: n, key: key, density: s.density,
		form: Form{
			Probabilities: func(context.Context) (Probabilities, error) {
				c := place()
				c.Probs, c.capped = probs, s.capped
				return c.Simplest(), nil
			},
			Blocks: len(probs), Blockwise: m.Degree == nil, PlainBlocks: plainBlocksOf(probs, m.Degree), CorrectedBlocks: len(probs),
			Labels: func() []int32 { return place().Labels },
		},
	}), nil
}

// blockTotals describe the degree factors in each block.
type blockTotals []struct{ sum, sumSquares, peak float64 }

func blockTotalsOf(sizes []int) blockTotals {
	totals := make(blockTotals, len(sizes))
	for k, size := range sizes {
		totals[k].sum, totals[k].sumSquares, totals[k].peak = float64(size), float64(size), 1
	}
	return totals
}

// totals returns those of the nodes, or nil if a weight is not valid.
func (c *Conditional) totals(blocks int) blockTotals {
	totals := make(blockTotals, blocks)
	for i, k := range c.Labels {
		weight := 1.0
		if c.Weights != nil {
			weight = c.Weights[i]
		}
		if !isWeight(weight) {
			return nil
		}
		t := &totals[k]
		t.sum, t.sumSquares, t.peak = t.sum+weight, math.FMA(weight, weight, t.sumSquares), max(t.peak, weight)
	}
	return totals
}

// meanAndPeak returns the mean and largest probability, given the measure of the ordered pairs.
func (totals blockTotals) meanAndPeak(probs [][]float64, orderedPairs float64) (mean, peak float64) {
	for k, a := range totals {
		for l, b := range totals {
			pairs := float64(a.sum * b.sum)
			if k == l {
				pairs -= a.sumSquares
			}
			mean = math.FMA(pairs, probs[k][l], mean)
			if pairs > 0 {
				peak = max(peak, probs[k][l]*a.peak*b.peak)
			}
		}
	}
	return mean / orderedPairs, peak
}
