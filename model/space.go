package model

import (
	"simstudy/internal/kernel"
	"simstudy/network"
)

// SpaceOf returns the graphs that m may draw.
func SpaceOf(m Model) network.Space {
	form := m.Form()
	return network.SpaceOn(m.N(), form.Kind, form.Rows)
}

// Dyads returns the number of possible edges of m.
func Dyads(m Model) float64 { return float64(SpaceOf(m).Dyads()) }

// Within returns p with 0 for the pairs that a space does not allow.
func Within(space network.Space, p Probabilities) Probabilities {
	if space.Kind == network.Undirected {
		return p
	}
	if _, done := p.(*across); done {
		return p
	}
	b := BlocksOf(p)
	switch {
	case b != nil && !joinsOnlyAcross(b, space):
		p = WithoutBlocks(b)
	case b != nil && space.Kind == network.Bipartite:
		return b
	}
	return &across{space, p}
}

func joinsOnlyAcross(b *Blocks, space network.Space) bool {
	for _, side := range [][]int32{b.Labels[:space.Split()], b.Labels[space.Split():]} {
		present := make([]float64, len(b.Probs))
		for _, label := range side {
			present[label] = 1
		}
		for a, row := range b.Probs {
			if present[a] > 0 && kernel.Dot(row, present) > 0 {
				return false
			}
		}
	}
	return true
}

// across keeps the probabilities between the two sides of a space.
type across struct {
	space network.Space
	whole Probabilities
}

func (p *across) N() int { return p.whole.N() }

func (p *across) Row(i int, dst []float64) {
	split := min(p.space.Split(), len(dst))
	switch {
	case p.space.Side(i) == 1:
		p.whole.Row(i, dst[:split])
		clear(dst[split:])
	case split < len(dst):
		p.whole.Row(i, dst)
		clear(dst[:split])
	default:
		clear(dst)
	}
	twin := (i + p.space.Nodes) % p.N()
	if twin < len(dst) {
		dst[twin] = 0
	}
}

func (p *across) Pairs(pairs []network.Edge, dst []float64) {
	p.whole.Pairs(pairs, dst)
	for k, e := range pairs {
		if !p.space.Allows(int(e.From), int(e.To)) {
			dst[k] = 0
		}
	}
}

// BlocksWithin is like [BlocksOf], but also finds the blocks that p follows on the pairs that its space allows.
func BlocksWithin(p Probabilities) *Blocks {
	if masked, ok := p.(*across); ok {
		return BlocksOf(masked.whole)
	}
	return BlocksOf(p)
}

// WithoutBlocks hides the blocks of p, where they are too many to save work.
func WithoutBlocks(p Probabilities) Probabilities { return struct{ Probabilities }{p} }
