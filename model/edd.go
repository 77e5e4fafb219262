package model

import (
	"cmp"

	"simstudy/formula"
)

// EDD is the expected degree distribution model: the graphon Degree(u)·Degree(v).
type EDD struct {
	Degree *formula.Func
	Adjust
}

// New returns the model on n nodes.
func (m EDD) New(n int) (Model, error) {
	if m.Degree == nil {
		return nil, paramError("degree", "the function is missing")
	}
	oneBlock := SBM{Proportions: []float64{1}, Probs: [][]float64{{1}}, Degree: m.Degree, Adjust: m.Adjust}
	if err := cmp.Or(m.checkUndirected("edd", n), oneBlock.checkBlocks(n)); err != nil {
		return nil, err
	}
	return oneBlock.exchangeable(n, m.key("edd", n, "degree="+m.Degree.Key()), "degree")
}
