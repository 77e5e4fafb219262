package sampler

import (
	"context"

	"simstudy/model"
	"simstudy/network"
)

// sparseRedrawn draws each graph from probabilities of its own, so no table
// would pay: it skips along each row under one ceiling, and thins.
func sparseRedrawn(m *model.Redrawn) method {
	return func() func(context.Context, []*replicate) error {
		s := newSkipper(model.Pairs(m.N()) * m.Density())
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			p, err := m.Given(ctx, r.TraitSeed)
			if err != nil {
				return err
			}
			s.exact = p.Pairs
			s.start(r)
			b := bounds{ceiling: ceilingAt(model.CeilingOf(p))}
			for i := 1; i < m.N() && b.p > 0 && ctx.Err() == nil; i++ {
				s.thinRow(i, b)
			}
			return s.finish(ctx)
		}
	}
}

// thinRow finds the edges from node i to the nodes before it.
func (s *skipper) thinRow(i int, b bounds) {
	row := run{size: i, stride: b.stride}
	for row.next < row.size {
		positions, uniforms := s.candidates(&row)
		pairs := s.sure[s.sureCount:][:len(positions)]
		for k, j := range positions {
			pairs[k] = network.Edge{From: int32(i), To: int32(j)}
		}
		s.squeeze(pairs, uniforms, b)
	}
}
