package model

import (
	"fmt"
	"math"

	"simstudy/formula"
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/internal/quadrature"
	"simstudy/network"
)

// Graphon is an exchangeable model. Each node draws a position uniformly on
// (0, 1), and a pair's probability is a function of its two positions. [SBM],
// [EDD] and [General] make one.
type Graphon struct {
	n        int
	key      string
	density  float64
	patterns func() Patterns
	cuts     []float64 // the ends of the blocks, from 0 to 1

	// Either blocks, with an optional degree factor:
	proportions []float64
	blocks      Partition
	probs       [][]float64
	degree      *formula.Func
	// or factor times phi:
	phi    *formula.Func
	factor float64
}

var errKeep = paramError("keep", "it needs independent edges; use scale instead, or labels: fixed")

// peakOf returns the largest value of a function, which must be nowhere negative or undefined.
func peakOf(key string, f *formula.Func, lo, hi float64) (float64, error) {
	lowest, highest := quadrature.Extremes(f, lo, hi)
	for _, e := range []quadrature.Extreme{lowest, highest} {
		if !(e.Value >= -1e-14*highest.Value) || math.IsInf(e.Value, 0) {
			where := fmt.Sprintf("u = %.4g", e.U)
			if f.UsesV() {
				where += fmt.Sprintf(", v = %.4g", e.V)
			}
			return 0, paramError(key, "it is %.4g at %s; it must be finite and at least 0", e.Value, where)
		}
	}
	return highest.Value, nil
}

// N implements [Model].
func (g *Graphon) N() int { return g.n }

// Key implements [Model].
func (g *Graphon) Key() string { return g.key }

// Density implements [Model].
func (g *Graphon) Density() float64 { return g.density }

// Patterns returns the probabilities of small subgraphs. The first call computes them.
func (g *Graphon) Patterns() Patterns { return g.patterns() }

// Proportions returns the blocks' shares of the nodes, or nil for a [General] graphon.
func (g *Graphon) Proportions() []float64 { return g.proportions }

// Blocks returns the parameters of a plain block model, with Density and Scale
// applied. Do not change them. ok is false for any other graphon.
func (g *Graphon) Blocks() (proportions []float64, probs [][]float64, ok bool) {
	return g.proportions, g.probs, ShapeOf(g).Blockwise
}

// Given returns the probabilities at these positions, and keeps the slice. They
// are [*Blocks] for a plain block model.
func (g *Graphon) Given(latent []float64) Probabilities {
	c := new(Conditional)
	g.Condition(latent, c)
	return c.Simplest()
}

// Condition is like Given, but reuses the memory of c.
func (g *Graphon) Condition(latent []float64, c *Conditional) {
	n := len(latent)
	labels, weights := c.Labels, c.Weights
	*c = Conditional{Blocks: Blocks{Probs: g.probs}, Latent: latent, phi: g.phi, factor: g.factor}
	if g.phi == nil {
		c.Labels = buffer.Resized(labels, n)
		g.blocks.Locate(c.Labels, latent)
	}
	if g.degree != nil {
		c.Weights = buffer.Resized(weights, n)
		g.degree.Eval(c.Weights, latent, nil)
	}
}

// Conditional is a graphon's matrix of probabilities at given positions.
type Conditional struct {
	Blocks            // empty for a General graphon
	Weights []float64 // the nodes' degree factors, or nil
	Latent  []float64

	phi    *formula.Func
	factor float64
}

// Simplest returns c, or its blocks if they say everything.
func (c *Conditional) Simplest() Probabilities {
	if c.phi == nil && c.Weights == nil {
		return &c.Blocks
	}
	return c
}

// N implements [Probabilities].
func (c *Conditional) N() int { return max(len(c.Latent), len(c.Labels)) }

// Row implements [Probabilities].
func (c *Conditional) Row(i int, dst []float64) {
	if c.phi != nil {
		own := borrow(len(dst))
		defer own.release()
		kernel.Fill(own.values, c.Latent[i])
		c.phi.Eval(dst, own.values, c.Latent)
		kernel.Affine(dst, dst, c.factor, 0)
	} else if c.Blocks.Row(i, dst); c.Weights != nil {
		kernel.Mul(dst, dst, c.Weights)
		kernel.Affine(dst, dst, c.Weights[i], 0)
	}
	capAtOne(dst)
	if i < len(dst) {
		dst[i] = 0
	}
}

// Pairs implements [Probabilities].
func (c *Conditional) Pairs(pairs []network.Edge, dst []float64) {
	dst = dst[:len(pairs)]
	switch {
	case c.phi != nil:
		ends := borrow(2 * len(pairs))
		defer ends.release()
		u, v := ends.values[:len(pairs)], ends.values[len(pairs):]
		for k, e := range pairs {
			u[k], v[k] = c.Latent[e.From], c.Latent[e.To]
		}
		c.phi.Eval(dst, u, v)
		kernel.Affine(dst, dst, c.factor, 0)
	case c.Weights != nil:
		labels, weights, probs := c.Labels, c.Weights[:len(c.Labels)], c.Probs
		for k, e := range pairs {
			dst[k] = probs[labels[e.From]][labels[e.To]] * weights[e.To] * weights[e.From]
		}
	default:
		c.Blocks.Pairs(pairs, dst)
	}
}
