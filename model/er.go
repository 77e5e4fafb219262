package model

import "context"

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
	factor, err := m.factor("p", m.P, m.P)
	if err != nil {
		return nil, err
	}
	p := min(1, factor*m.P)
	return m.masked(&independent{
		n: n, key: m.key("er", n, numbers("p", m.P)), density: p,
		form: Form{
			Probabilities: func(context.Context) (Probabilities, error) { return Uniform(n, p), nil },
			Blocks:        1, Blockwise: true, PlainBlocks: 1,
			Labels: func() []int32 { return make([]int32, n) },
		},
	}), nil
}
