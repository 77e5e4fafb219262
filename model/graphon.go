package model

import (
	"fmt"
	"math"

	"simstudy/formula"
	"simstudy/internal/buffer"
	"simstudy/internal/quadrature"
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

	plainBlocks int // see [Form]
	capped      bool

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
			return 0, paramError(key, "it is %.4g at %s; it must be finite and at least 0 (for unbounded weights, use the model dcsbm)", e.Value, where)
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

// Form implements [Model].
func (g *Graphon) Form() Form {
	return Form{
		Graphon: g, Blocks: len(g.proportions), Blockwise: g.phi == nil && g.degree == nil, PlainBlocks: g.plainBlocks,
		CorrectedBlocks: len(g.proportions), capped: g.capped,
	}
}

// Patterns returns the probabilities of small subgraphs. The first call computes them.
func (g *Graphon) Patterns() Patterns { return g.patterns() }

// Proportions returns the blocks' shares of the nodes, or nil for a [General] graphon.
func (g *Graphon) Proportions() []float64 { return g.proportions }

// Blocks returns the parameters of a plain block model, with Density and Scale
// applied. Do not change them. ok is false for any other graphon.
func (g *Graphon) Blocks() (proportions []float64, probs [][]float64, ok bool) {
	return g.proportions, g.probs, g.Form().Blockwise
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
	*c = Conditional{Blocks: Blocks{Probs: g.probs}, Latent: latent, phi: g.phi, factor: g.factor, capped: g.capped}
	if g.phi == nil {
		c.Labels = buffer.Resized(labels, n)
		g.blocks.Locate(c.Labels, latent)
	}
	if g.degree != nil {
		c.Weights = buffer.Resized(weights, n)
		g.degree.Eval(c.Weights, latent, nil)
	}
}
