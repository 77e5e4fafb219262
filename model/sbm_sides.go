package model

import (
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// twoSided returns the directed or bipartite model. Probs has a row for each block of
// senders or rows, and a column for each of receivers or columns. Blocks are consecutive unless they are given.
func (m SBM) twoSided(n int) (Model, error) {
	space := m.space(n)
	if err := m.checkSides(space); err != nil {
		return nil, err
	}
	probs, labels := bothWays(m.Probs), m.sideLabels(space)
	classes := &Blocks{Labels: labels, Probs: probs}
	u := unscaled{key: "probs", law: func() (values, shares []float64) { return pairLaw(space, classes) }}
	values, shares := u.law()
	u.mean, u.peak = kernel.Dot(values, shares), slices.Max(values)
	s, err := m.apply(u)
	if err != nil {
		return nil, err
	}
	for _, row := range probs {
		kernel.Affine(row, row, s.factor, 0)
		capAtOne(row)
	}
	plainBlocks := max(len(m.Probs), len(m.Probs[0]))
	if slices.Min(values) == u.peak {
		plainBlocks = 1
	}
	return m.masked(&plain{
		n: n, key: m.key("sbm", n, numbers("probs", slices.Concat(m.Probs...)...), "labels="+digest(labels)), density: s.density,
		form: Form{Probabilities: known(classes), Blocks: len(probs), Blockwise: true, PlainBlocks: plainBlocks, Labels: func() []int32 { return labels }},
	}), nil
}

func (m SBM) checkSides(space network.Space) error {
	switch {
	case m.Degree != nil:
		return paramError("degree", "it has no %v form; use the model dcsbm", space.Kind)
	case m.Labels != nil && space.Kind == network.Bipartite:
		return paramError("labels", "a bipartite model takes its blocks from the proportions; for given ones, use logistic with the column mix(x)")
	}
	return m.checkBlocks(space.Nodes)
}

func checkSidesOf(probs [][]float64, kind network.Kind) error {
	for _, row := range probs {
		if len(row) != len(probs[0]) || kind == network.Directed && len(row) != len(probs) {
			return paramError("probs", "its rows must be of one length, which for a directed model is their number")
		}
	}
	return nil
}

// bothWays returns the symmetric matrix whose blocks are those of the rows, and then those of the columns.
func bothWays(probs [][]float64) [][]float64 {
	whole := NewBlocks(nil, len(probs)+len(probs[0])).Probs
	for a, row := range probs {
		for b, p := range row {
			whole[a][len(probs)+b], whole[len(probs)+b][a] = p, p
		}
	}
	return whole
}

// columnShares returns the proportions of the second side, which are equal unless it has as many blocks as the first.
func columnShares(proportions []float64, blocks int) []float64 {
	if len(proportions) == blocks {
		return proportions
	}
	return slices.Repeat([]float64{1 / float64(blocks)}, blocks)
}

func (m SBM) sideLabels(space network.Space) []int32 {
	first, second := slices.Clone(m.Labels), m.Labels
	if first == nil {
		first = consecutive(m.Proportions, space.Split())
		second = consecutive(columnShares(m.Proportions, len(m.Probs[0])), space.Vertices()-space.Split())
	}
	for _, label := range second {
		first = append(first, label+int32(len(m.Probs)))
	}
	return first
}

// consecutive cuts n nodes into blocks in some proportions.
func consecutive(proportions []float64, n int) []int32 {
	labels, sum := make([]int32, 0, n), 0.0
	for k, proportion := range proportions {
		sum += proportion / kernel.Sum(proportions)
		for len(labels) < int(math.Round(sum*float64(n))) {
			labels = append(labels, int32(k))
		}
	}
	return labels
}

// pairLaw returns the values between the two sides, with their shares of the dyads.
func pairLaw(space network.Space, b *Blocks) (values, shares []float64) {
	sizes := [2][]float64{make([]float64, len(b.Probs)), make([]float64, len(b.Probs))}
	twins := map[[2]int32]float64{}
	for v, label := range b.Labels {
		sizes[space.Side(v)][label]++
		if v >= space.Nodes {
			twins[[2]int32{b.Labels[v-space.Nodes], label}]++
		}
	}
	for from, row := range b.Probs {
		for to, p := range row {
			pairs := sizes[0][from]*sizes[1][to] - twins[[2]int32{int32(from), int32(to)}]
			if pairs > 0 {
				values, shares = append(values, p), append(shares, pairs/float64(space.Dyads()))
			}
		}
	}
	return values, shares
}
