package model

import (
	"simstudy/internal/kernel"
	"simstudy/network"
)

// NodeTypes sorts the nodes into types, such that the covariates of a pair depend
// only on the types of its ends, as with categories. A logistic model is then a
// block model, whose fits, tests and draws need no pass over all the pairs.
type NodeTypes struct {
	Examples []network.Edge // a pair of nodes for each pair of types that has any
	Counts   []float64      // how many pairs each example stands for

	labels []int32
	count  int
}

// Count returns the number of types, which is 0 for nil.
func (t *NodeTypes) Count() int {
	if t == nil {
		return 0
	}
	return t.count
}

// Labels returns each node's type, which is nil for nil.
func (t *NodeTypes) Labels() []int32 {
	if t == nil {
		return nil
	}
	return t.labels
}

// TypesOf returns the types of covariates that have a method NodeTypes, and otherwise nil.
func TypesOf(x Covariates) *NodeTypes {
	if typed, ok := x.(interface{ NodeTypes() *NodeTypes }); ok {
		return typed.NodeTypes()
	}
	return nil
}

// NewNodeTypes returns the types of n nodes that have these values, by attribute
// and then by node. It returns nil if they are too many to save any work.
func NewNodeTypes(n int, attributes [][]float64) *NodeTypes {
	type refinement struct {
		label int32
		value float64
	}
	t := &NodeTypes{labels: make([]int32, n), count: 1}
	for _, values := range attributes {
		labels := map[refinement]int32{}
		for i, value := range values {
			key := refinement{t.labels[i], value}
			if _, seen := labels[key]; !seen {
				labels[key] = int32(len(labels))
			}
			t.labels[i], t.count = labels[key], len(labels)
			if t.count > min(n/4, 500) {
				return nil
			}
		}
	}
	order, starts := make([]int32, n), make([]int, t.count+1)
	kernel.SortByClass(t.labels, order, starts)
	for a := range t.count {
		first, size := order[starts[a]], starts[a+1]-starts[a]
		for b := range a {
			t.add(first, order[starts[b]], float64(size*(starts[b+1]-starts[b])))
		}
		if size > 1 {
			t.add(first, order[starts[a]+1], Pairs(size))
		}
	}
	return t
}

func (t *NodeTypes) add(from, to int32, count float64) {
	t.Examples, t.Counts = append(t.Examples, network.Edge{From: from, To: to}), append(t.Counts, count)
}

// blocks returns probabilities that depend on the types alone, in that form.
func (t *NodeTypes) blocks(p Probabilities) *Blocks {
	b := NewBlocks(t.labels, t.count)
	values := make([]float64, len(t.Examples))
	p.Pairs(t.Examples, values)
	for k, e := range t.Examples {
		from, to := t.labels[e.From], t.labels[e.To]
		b.Probs[from][to], b.Probs[to][from] = values[k], values[k]
	}
	return b
}
