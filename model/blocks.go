package model

import (
	"simstudy/network"
)

// Blocks is a matrix of probabilities that depend only on the labels of the two ends.
type Blocks struct {
	Labels []int32     // each node's block, from 0; a block may be empty
	Probs  [][]float64 // symmetric, one row per block
}

// Uniform returns the matrix in which every pair has probability p.
func Uniform(n int, p float64) *Blocks {
	return &Blocks{Labels: make([]int32, n), Probs: [][]float64{{p}}}
}

// NewBlocks returns k blocks whose probabilities are all 0. It keeps the labels.
func NewBlocks(labels []int32, k int) *Blocks {
	b, values := &Blocks{Labels: labels, Probs: make([][]float64, k)}, make([]float64, k*k)
	for a := range b.Probs {
		b.Probs[a] = values[a*k : (a+1)*k : (a+1)*k]
	}
	return b
}

// ExpectedEdges returns the sum of the probabilities.
func (b *Blocks) ExpectedEdges() float64 {
	edges, _ := blockTotalsOf(b.Sizes()).meanAndPeak(b.Probs, 2)
	return edges
}

// N implements [Probabilities].
func (b *Blocks) N() int { return len(b.Labels) }

// Row implements [Probabilities].
func (b *Blocks) Row(i int, dst []float64) {
	probs := b.Probs[b.Labels[i]]
	for j, label := range b.Labels[:len(dst)] {
		dst[j] = probs[label]
	}
	if i < len(dst) {
		dst[i] = 0
	}
}

// Pairs implements [Probabilities].
func (b *Blocks) Pairs(pairs []network.Edge, dst []float64) {
	for k, e := range pairs {
		dst[k] = b.Probs[b.Labels[e.From]][b.Labels[e.To]]
	}
}

// Sizes returns the number of nodes in each block.
func (b *Blocks) Sizes() []int {
	sizes := make([]int, len(b.Probs))
	for _, label := range b.Labels {
		sizes[label]++
	}
	return sizes
}

// BlocksOf returns p in the form of blocks, which allows shortcuts, or nil if it has another.
func BlocksOf(p Probabilities) *Blocks {
	b, _ := p.(*Blocks)
	return b
}
