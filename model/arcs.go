package model

import "simstudy/internal/kernel"

// Arcs are the probabilities of a directed graph, by classes of its nodes.
type Arcs struct {
	Labels []int32 // of each node
	Sizes  []float64
	Probs  [][]float64 // from the class of the row to that of the column
}

// ArcsOf returns p in that form. Unless p has blocks, each node is a class.
func ArcsOf(p Probabilities) *Arcs {
	n, blocks := p.N()/2, BlocksWithin(p)
	a, numbers := &Arcs{Labels: make([]int32, n)}, map[[2]int32]int32{}
	var examples []int
	for i := range n {
		key := [2]int32{int32(i)}
		if blocks != nil {
			key = [2]int32{blocks.Labels[i], blocks.Labels[n+i]}
		}
		if _, seen := numbers[key]; !seen {
			numbers[key], examples, a.Sizes = int32(len(examples)), append(examples, i), append(a.Sizes, 0)
		}
		a.Labels[i] = numbers[key]
		a.Sizes[a.Labels[i]]++
	}
	a.Probs = NewBlocks(nil, len(examples)).Probs
	for from, i := range examples {
		if blocks == nil {
			p.Row(n+i, a.Probs[from]) // the arcs to i, which are turned round below
			continue
		}
		for to, j := range examples {
			a.Probs[to][from] = blocks.Probs[blocks.Labels[i]][blocks.Labels[n+j]]
		}
	}
	for from, row := range a.Probs {
		for to := range from {
			row[to], a.Probs[to][from] = a.Probs[to][from], row[to]
		}
	}
	return a
}

// Pairs returns the number of ordered pairs of distinct nodes from one class to another.
func (a *Arcs) Pairs(from, to int) float64 {
	return a.Sizes[from] * (a.Sizes[to] - kernel.Indicator(from == to))
}
