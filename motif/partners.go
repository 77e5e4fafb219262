package motif

import (
	"context"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// SharedPartners returns how many edges have each number of neighbours common to their ends. An
// arc counts the paths of two arcs beside it. A bipartite graph counts all pairs of rows instead of its edges.
func (c *Counter) SharedPartners(ctx context.Context, g *network.Graph) (counts []float64, err error) {
	counts = []float64{0}
	add := func(shared int) {
		counts = append(counts, make([]float64, max(0, shared+1-len(counts)))...)
		counts[shared]++
	}
	switch {
	case g.Space().Kind != network.Undirected:
		err = eachTwoSided(ctx, g, add)
	case c.preferWedges(g, 1):
		w := &c.sparse.wedges
		_, err = w.walk(ctx, g)
		for _, list := range w.lists {
			for _, shared := range list.below(w.common) {
				add(int(shared))
			}
		}
	default:
		y := g.Bits()
		for _, e := range g.Edges() {
			add(kernel.CountCommon(y.Row(int(e.From)), y.Row(int(e.To))))
		}
	}
	if g.Space().Kind == network.Bipartite {
		counts[0] = float64(network.PairIndex(g.Space().Rows, 0)) - kernel.Sum(counts)
	}
	return counts, err
}

// eachTwoSided visits the number of paths of two steps beside each arc, or between each two rows that have any.
func eachTwoSided(ctx context.Context, g *network.Graph, visit func(shared int)) error {
	space, adjacency := g.Space(), g.Adjacency()
	paths := make([]int32, g.N())
	var reached []int32
	for i := 0; i < space.Split() && ctx.Err() == nil; i++ {
		for _, middle := range adjacency.Of(i) {
			for _, end := range adjacency.Of(space.Node(int(middle))) {
				if paths[end] == 0 {
					reached = append(reached, end)
				}
				paths[end]++
			}
		}
		ends := reached
		if space.Kind == network.Directed {
			ends = adjacency.Of(i)
		}
		for _, end := range ends {
			if int(end) > i {
				visit(int(paths[end]))
			}
		}
		for _, end := range reached {
			paths[end] = 0
		}
		reached = reached[:0]
	}
	return ctx.Err()
}
