package model

import (
	"context"

	"simstudy/network"
)

// ER is the Erdős–Rényi model: every pair is an edge with probability P.
type ER struct {
	P float64
	Adjust
}

// New returns the model on n nodes.
func (m ER) New(n int) (Model, error) {
	if err := m.check(n); err != nil {
		return nil, err
	}
	if !isProbability(m.P) {
		return nil, paramError("p", "%g is not between 0 and 1", m.P)
	}
	if m.Kind != network.Undirected {
		return SBM{Proportions: []float64{1}, Probs: [][]float64{{m.P}}, Adjust: m.Adjust}.New(n)
	}
	s, err := m.apply(unscaled{key: "p", mean: m.P, peak: m.P, law: func() (_, _ []float64) { return []float64{m.P}, []float64{1} }})
	if err != nil {
		return nil, err
	}
	p := s.density
	return m.masked(&plain{
		n: n, key: m.key("er", n, numbers("p", m.P)), density: p,
		form: Form{
			Probabilities: func(context.Context) (Probabilities, error) { return Uniform(n, p), nil },
			Blocks:        1, Blockwise: true, PlainBlocks: 1,
			Labels: func() []int32 { return make([]int32, n) },
		},
	}), nil
}
