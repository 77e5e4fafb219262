package motif

import (
	"context"
	"math"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Counter computes sums over the copies of some motifs; its results for other
// motifs mean nothing. It reuses its memory from graph to graph, and is for one
// goroutine at a time. Its methods fail only when their context ends.
type Counter struct {
	motifs []Motif
	pairs  bool // stars are not enough

	general   general
	tabulated tabulated
	blocks    blocks
	bitRows   bitRows
	sparse    sparse
	nothing   model.Blocks // probabilities of 0, for raw counts

	// These choose the path. Tests replace them.
	wedgeSeconds func(g *network.Graph, k int) float64
	tableLimit   float64 // the density from which a table's square is of no use
}

// NewCounter returns a counter of these motifs. Stars and the edge alone are
// much cheaper than the others, which share their work.
func NewCounter(motifs ...Motif) *Counter {
	return &Counter{
		motifs: motifs, pairs: !OnlyStars(motifs), nothing: *model.Uniform(0, 0),
		wedgeSeconds: countedWedgeSeconds, tableLimit: 1.25 * tableDensity,
	}
}

// Z returns Z_F of every motif for the graph g against p, or NaN where the variance is 0.
// For many graphs, a [Counter] is faster.
func Z(ctx context.Context, g *network.Graph, p model.Probabilities) (Values, error) {
	c := NewCounter(All...)
	variances, err := c.Variances(ctx, p)
	if err != nil {
		return Values{}, err
	}
	z, err := c.Centred(ctx, g, p)
	for m, variance := range variances {
		if variance > 0 {
			z[m] /= math.Sqrt(variance)
		} else {
			z[m] = math.NaN()
		}
	}
	return z, err
}

// Centred returns the centred counts of g against p, which must be on as many nodes.
func (c *Counter) Centred(ctx context.Context, g *network.Graph, p model.Probabilities) (Values, error) {
	values, err := c.count(ctx, g, p, 1)
	// A fit matches the number of edges, and leaves only rounding errors.
	if math.Abs(values[Edge]) <= rounding*float64(g.EdgeCount()) {
		values[Edge] = 0
	}
	return values, err
}

// count sums the product of Y − scale·p over the copies.
func (c *Counter) count(ctx context.Context, g *network.Graph, p model.Probabilities, scale float64) (Values, error) {
	if g.N() != p.N() {
		panic("motif: the graph and the probabilities differ in size")
	}
	if t, ok := p.(*table); ok && scale == 1 && g.Density() < c.tableLimit {
		s, err := c.tabulated.sums(ctx, g, t)
		return s.values(), err
	}
	blockP := model.BlocksOf(p)
	if blockP == nil {
		y := g.Bits()
		s, err := c.general.sums(ctx, g.N(), c.pairs, func(i int, row []float64) {
			p.Row(i, row)
			if scale != 1 {
				kernel.Affine(row, row, scale, 0)
			}
			kernel.Residuals(row, y.Row(i))
		})
		return s.values(), err
	}
	c.blocks.setProbabilities(blockP)
	kernel.Affine(c.blocks.probs, c.blocks.probs, scale, 0)
	return c.countInBlocks(ctx, g, c.pairs)
}

// countInBlocks counts against the probabilities in c.blocks. Without pairs, it finds only the stars.
func (c *Counter) countInBlocks(ctx context.Context, g *network.Graph, pairs bool) (Values, error) {
	b := &c.blocks
	b.findLinks(g)
	s, err := b.starSums(g), ctx.Err()
	if pairs {
		b.findShifts()
		if c.preferWedges(g, b.k) {
			err = c.sparse.addPairs(ctx, &s, b, g)
		} else {
			err = c.bitRows.addPairs(ctx, &s, b, g.Bits())
		}
	}
	return s.values(), err
}

func (c *Counter) preferWedges(g *network.Graph, k int) bool {
	return c.wedgeSeconds(g, k) < bitRowSeconds(float64(g.N()), float64(k))
}

// Variances returns those of the centred counts when edges are independent with
// probabilities p. It is exactly 0 if each copy has a pair with p of 0 or 1.
func (c *Counter) Variances(ctx context.Context, p model.Probabilities) (Values, error) {
	return c.products(ctx, p, func(row []float64) { kernel.Variances(row, row) })
}

// Expected returns the mean numbers of copies when edges are independent with probabilities p.
func (c *Counter) Expected(ctx context.Context, p model.Probabilities) (Values, error) {
	return c.products(ctx, p, func([]float64) {})
}

// products sums over the copies the product of a function of the probabilities.
func (c *Counter) products(ctx context.Context, p model.Probabilities, transform func([]float64)) (Values, error) {
	blockP := model.BlocksOf(p)
	if blockP != nil {
		c.blocks.setProbabilities(blockP)
		transform(c.blocks.probs)
		return c.blocks.positiveValues(), nil
	}
	return c.general.positiveValues(ctx, p.N(), c.pairs, func(i int, row []float64) {
		p.Row(i, row)
		transform(row)
	})
}
