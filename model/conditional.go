package model

import (
	"simstudy/formula"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// Conditional is a graphon's matrix of probabilities at given positions.
type Conditional struct {
	Blocks            // empty for a General graphon
	Weights []float64 // the nodes' degree factors, or nil
	Latent  []float64

	phi    *formula.Func
	factor float64
	capped bool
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
	} else {
		c.Blocks.Row(i, dst)
	}
	if c.Weights != nil {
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
	if c.capped {
		capAtOne(dst)
	}
}
