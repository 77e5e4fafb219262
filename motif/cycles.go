package motif

import (
	"context"
	"math/bits"

	"simstudy/network"
)

// Cycles returns the number of four-cycles in g, and sets triangles[i] to the
// number of triangles at node i. Neither count is centred.
func (c *Counter) Cycles(ctx context.Context, g *network.Graph, triangles []float64) (float64, error) {
	clear(triangles)
	if !c.preferWedges(g, 1) {
		return c.bitRows.cycles(ctx, g.Bits(), triangles)
	}
	w := &c.sparse.wedges
	cycles, err := w.walk(ctx, g)
	for i, list := range w.lists {
		for k, j := range list.below(w.neighbours) {
			creditEdge(triangles, i, int(j), list.below(w.common)[k])
		}
	}
	return cycles, err
}

// creditEdge shares out the triangles on an edge. Each has two edges at a node.
func creditEdge(triangles []float64, i, j int, common int32) {
	triangles[i] += float64(common) / 2
	triangles[j] += float64(common) / 2
}

// cycles finds each four-cycle twice, from the common neighbours of opposite corners.
func (d *bitRows) cycles(ctx context.Context, y network.Bits, triangles []float64) (float64, error) {
	d.overlaps.Resize(y.Stride)
	ordered := 0
	for panel := range y.Stride {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		first := 64 * panel
		d.setColumns(y, first)
		for i := first; i < y.N; i++ {
			common := d.commonOf(y, i)[:min(64, i-first)]
			for _, count := range common {
				ordered += int(count) * int(count-1)
			}
			for edges := y.Row(i)[panel] & (1<<len(common) - 1); edges != 0; edges &= edges - 1 {
				j := bits.TrailingZeros64(edges)
				creditEdge(triangles, i, first+j, common[j])
			}
		}
	}
	return float64(ordered) / 4, nil
}
