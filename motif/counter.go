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

	general general
	blocks  blocks
	bitRows bitRows
	sparse  sparse

	// preferWedges chooses the path for k blocks. Tests replace it.
	preferWedges func(g *network.Graph, k int) bool
}

// NewCounter returns a counter of these motifs. Stars and the edge alone are
// much cheaper than the others, which share their work.
func NewCounter(motifs ...Motif) *Counter {
	return &Counter{motifs: motifs, pairs: !onlyStars(motifs), preferWedges: wedgesAreCheaper}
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
	if g.N() != p.N() {
		panic("motif: the graph and the probabilities differ in size")
	}
	s, err := c.residualSums(ctx, g, p)
	values := s.values()
	// A fit matches the number of edges, and leaves only rounding errors.
	if math.Abs(values[Edge]) <= rounding*float64(g.EdgeCount()) {
		values[Edge] = 0
	}
	return values, err
}

func (c *Counter) residualSums(ctx context.Context, g *network.Graph, p model.Probabilities) (sums, error) {
	blockP, ok := p.(*model.Blocks)
	if !ok {
		y := g.Bits()
		return c.general.sums(ctx, g.N(), c.pairs, func(i int, row []float64) {
			p.Row(i, row)
			kernel.Residuals(row, y.Row(i))
		})
	}
	b := &c.blocks
	b.setProbabilities(blockP)
	b.findLinks(g)
	s := b.starSums(g)
	if !c.pairs {
		return s, ctx.Err()
	}
	b.findShifts()
	var err error
	if c.preferWedges(g, b.k) {
		err = c.sparse.addPairs(ctx, &s, b, g)
	} else {
		err = c.bitRows.addPairs(ctx, &s, b, g.Bits())
	}
	return s, err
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
	if blockP, ok := p.(*model.Blocks); ok {
		c.blocks.setProbabilities(blockP)
		transform(c.blocks.probs)
		return c.blocks.positiveValues(), nil
	}
	return c.general.positiveValues(ctx, p.N(), c.pairs, func(i int, row []float64) {
		p.Row(i, row)
		transform(row)
	})
}
