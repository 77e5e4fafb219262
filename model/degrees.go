package model

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// DegreeMoments are the moments of the degrees under independent edges.
type DegreeMoments struct {
	Mean, Variance []float64 // of each node's degree
	SumSquares     float64   // of the pairs' variances p(1 − p)
}

// Reset makes m all zeros for n nodes, reusing its memory.
func (m *DegreeMoments) Reset(n int) {
	*m = DegreeMoments{Mean: buffer.Zeroed(m.Mean, n), Variance: buffer.Zeroed(m.Variance, n)}
}

// Compute sets m to the moments under p, in O(n²) time, or O(n + K²) for [*Blocks].
func (m *DegreeMoments) Compute(ctx context.Context, p Probabilities) error {
	m.Reset(p.N())
	if b := BlocksWithin(p); b != nil {
		m.computeBlocks(b)
		if masked, ok := p.(*across); ok {
			m.removeLoops(masked.space, b)
		}
		return nil
	}
	return EachRow(ctx, p, func(i int, row []float64) {
		m.Mean[i] = kernel.Sum(row)
		kernel.Axpy(1, row, m.Mean)
		kernel.Variances(row, row)
		m.Variance[i] = kernel.Sum(row)
		kernel.Axpy(1, row, m.Variance)
		m.SumSquares += kernel.Dot(row, row)
	})
}

func (m *DegreeMoments) computeBlocks(b *Blocks) {
	sizes := b.Sizes()
	means, variances := make([]float64, len(sizes)), make([]float64, len(sizes))
	for k, probs := range b.Probs {
		for l, p := range probs {
			others, variance := float64(sizes[l]-kernel.Bit(k == l)), p*(1-p)
			means[k] += others * p
			variances[k] += others * variance
			m.SumSquares += float64(sizes[k]) * others * variance * variance / 2
		}
	}
	for i, k := range b.Labels {
		m.Mean[i], m.Variance[i] = means[k], variances[k]
	}
}

// removeLoops takes out the pairs of a directed graph's nodes with themselves.
func (m *DegreeMoments) removeLoops(space network.Space, b *Blocks) {
	for receiver := space.Nodes; receiver < b.N(); receiver++ {
		sender := receiver - space.Nodes
		p := b.Probs[b.Labels[sender]][b.Labels[receiver]]
		for _, v := range []int{sender, receiver} {
			m.Mean[v] = max(0, m.Mean[v]-p)
			m.Variance[v] = max(0, m.Variance[v]-p*(1-p))
		}
		m.SumSquares -= p * (1 - p) * p * (1 - p)
	}
}
