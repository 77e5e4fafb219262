package motif

import (
	"context"
	"math"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Raw returns the numbers of copies in g, induced or not.
func (c *Counter) Raw(ctx context.Context, g *network.Graph) (Values, error) {
	c.nothing.Labels = buffer.Zeroed(c.nothing.Labels, g.N())
	c.blocks.setProbabilities(&c.nothing)
	counts, err := c.countInBlocks(ctx, g, !starsAndTriangles(c.motifs))
	if err == nil && c.pairs && starsAndTriangles(c.motifs) {
		counts[Triangle], err = c.triangles(ctx, g)
	}
	for m, count := range counts {
		counts[m] = math.Round(count)
	}
	return counts, err
}

func starsAndTriangles(motifs []Motif) bool {
	return among(motifs, Edge, TwoStar, ThreeStar, FourStar, Triangle)
}

func (c *Counter) triangles(ctx context.Context, g *network.Graph) (float64, error) {
	if c.wedgeSeconds(g, 0) > triangleSeconds(float64(g.N())) {
		return c.bitRows.triangles(ctx, g.Bits())
	}
	_, err := c.sparse.walk(ctx, g)
	return float64(kernel.SumCounts(c.sparse.common) / 3), err
}

// Parts splits raw counts. Writing each Y as p + (Y − p) and multiplying out,
// Orders[k] gathers the terms with k centred factors. Order 0 is the expected
// count, and a motif's highest order, its number of edges, is the centred count.
type Parts struct {
	Raw    Values
	Orders [5]Values
}

// Parts returns the raw counts of g, split around p.
func (c *Counter) Parts(ctx context.Context, g *network.Graph, p model.Probabilities) (parts Parts, err error) {
	if parts.Raw, err = c.Raw(ctx, g); err != nil {
		return parts, err
	}
	if parts.Orders[0], err = c.Expected(ctx, p); err != nil {
		return parts, err
	}
	parts.Orders[1][Edge] = parts.Raw[Edge] - parts.Orders[0][Edge]
	blockP := model.BlocksOf(p)
	blockwise := blockP != nil
	switch {
	case among(c.motifs, Edge):
	case blockwise && among(c.motifs, Edge, Triangle):
		c.blocks.setProbabilities(blockP)
		c.blocks.splitTriangles(g, &parts)
	default:
		err = c.interpolate(ctx, g, p, &parts)
	}
	return parts, err
}

// interpolate finds the orders as the coefficients of a polynomial: the count for
// the matrix Y − p + t·p is Σ t^(edges − k)·Orders[k]. At t = 1 it is the raw count.
func (c *Counter) interpolate(ctx context.Context, g *network.Graph, p model.Probabilities, parts *Parts) (err error) {
	var at [3]Values
	points := [...]float64{0, -1, 2}
	mostEdges := slices.MaxFunc(c.motifs, func(a, b Motif) int { return a.Edges() - b.Edges() }).Edges()
	for k, t := range points[:mostEdges-1] {
		if at[k], err = c.count(ctx, g, p, 1-t); err != nil {
			return err
		}
	}
	for _, m := range c.motifs {
		edges, orders := m.Edges(), &parts.Orders
		// inner takes the lowest and highest orders out of the count at t.
		inner := func(count, t float64) float64 { return count - math.Pow(t, float64(edges))*orders[0][m] - at[0][m] }
		plus, minus := inner(parts.Raw[m], 1), inner(at[1][m], -1)
		even, odd := (plus+minus)/2, (plus-minus)/2
		switch edges {
		case 2:
			orders[1][m] = plus
		case 3:
			orders[1][m], orders[2][m] = even, odd
		case 4:
			cubic := (inner(at[2][m], 2) - 4*even - 2*odd) / 6
			orders[1][m], orders[2][m], orders[3][m] = cubic, even, odd-cubic
		}
		orders[edges][m] = at[0][m]
	}
	return nil
}

// splitTriangles fills in the triangle's orders 1 and 2 from sums over blocks, and
// order 3 as what remains of the raw count.
func (b *blocks) splitTriangles(g *network.Graph, parts *Parts) {
	b.findLinks(g)
	b.findPaths()
	b.totals = buffer.Zeroed(b.totals, b.k) // of one row, by block
	var first, second float64
	for i, a := range b.labels {
		links := b.row(b.links, i)
		for c, p := range b.row(b.probs, int(a)) {
			absent := b.others(int(a), c) - links[c]
			b.totals[c] = links[c]*(1-p) - absent*p
			second -= b.within(int32(c)) * (links[c]*(1-p)*(1-p) + absent*p*p) // an entry paired with itself
		}
		first += kernel.Dot(b.totals, b.row(b.paths, int(a)))
		for c, total := range b.totals {
			second += total * kernel.Dot(b.totals, b.row(b.probs, c))
		}
	}
	orders := &parts.Orders
	orders[1][Triangle], orders[2][Triangle] = first/2, second/2
	orders[3][Triangle] = parts.Raw[Triangle] - orders[0][Triangle] - first/2 - second/2
}
