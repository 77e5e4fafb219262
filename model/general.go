package model

import (
	"context"
	"math"
	"sync"

	"simstudy/formula"
	"simstudy/internal/kernel"
	"simstudy/internal/memo"
	"simstudy/internal/quadrature"
	"simstudy/stream"
)

// General is the exchangeable model whose graphon is any symmetric function Phi(u, v).
type General struct {
	Phi *formula.Func
	Adjust
}

// integrals are what is known of a function before it is scaled.
type integrals struct {
	peak     float64
	mean     float64
	patterns func() Patterns
}

// integralsByFunc lets all the cells with one function share its integrals.
var integralsByFunc memo.Cache[integrals]

// New returns the model on n nodes.
func (m General) New(n int) (Model, error) {
	if err := m.checkUndirected("graphon", n); err != nil {
		return nil, err
	}
	if m.Keep != nil {
		return nil, errKeep
	}
	if m.Phi == nil {
		return nil, paramError("phi", "the function is missing")
	}
	s, err := integralsByFunc.Get(context.Background(), m.Phi.String(), m.integrate)
	if err != nil {
		return nil, err
	}
	g := &Graphon{n: n, key: m.key("graphon", n, "phi="+m.Phi.Key()), phi: m.Phi, factor: 1 / s.peak, cuts: []float64{0, 1}, plainBlocks: kernel.Bit(m.Phi.Flat())}
	adjusted, err := m.apply(unscaledGraphon("phi", s.mean, s.peak, func() *Graphon { return g }))
	if err != nil {
		return nil, err
	}
	g.factor, g.density = adjusted.factor, adjusted.density
	g.patterns = sync.OnceValue(func() Patterns { return s.patterns().scaled(g.factor) })
	if adjusted.capped {
		g.markCapped()
	}
	return g, nil
}

func (m General) integrate() (integrals, error) {
	peak, err := peakOf("phi", m.Phi, 0, 1)
	if err != nil {
		return integrals{}, err
	}
	if err := checkSymmetricFunc(m.Phi); err != nil {
		return integrals{}, err
	}
	grid := quadrature.NewGrid(m.Phi)
	return integrals{peak, grid.Mean(), sync.OnceValue(func() Patterns { return patternsOnGrid(grid.Matrix()) })}, nil
}

func checkSymmetricFunc(phi *formula.Func) error {
	const points = 4096
	key := stream.New(0, "symmetry")
	u, v, forth, back := make([]float64, points), make([]float64, points), make([]float64, points), make([]float64, points)
	for i := range u {
		u[i], v[i] = key.Uniform(uint64(i)), key.Uniform(uint64(points+i))
	}
	phi.Eval(forth, u, v)
	phi.Eval(back, v, u)
	for i := range u {
		if !(math.Abs(forth[i]-back[i]) <= 1e-9*forth[i]+1e-15) {
			return paramError("phi", "it is %.4g at u = %.3g, v = %.3g but %.4g with the two swapped; it must be symmetric",
				forth[i], u[i], v[i], back[i])
		}
	}
	return nil
}
