// Package model says what a random graph is.
//
// A [Model] is a law on graphs, and its [Form] says how they are drawn: as
// independent edges, from a [Graphon], from [Redrawn] covariates, from another model, or by a
// function of the model's own.
//
// Models are immutable and safe for concurrent use. Constructors check their
// parameters and are cheap; work that grows with n waits for [Form.Probabilities].
package model

import (
	"context"
	"fmt"
	"math"

	"simstudy/network"
)

// Model is a law on the graphs with N nodes.
type Model interface {
	// N returns the number of nodes, or twice that if graphs are directed: see [network.Space].
	N() int
	// Key spells out n and the parameters, rounded to 12 digits, with hashes
	// for data. It names the model's random streams and saved work.
	Key() string
	// Density returns the mean edge probability, or an estimate of it where the
	// exact value would take a pass over all pairs, or NaN if it is not known.
	Density() float64
	// Form says how graphs are drawn, and what else is known of them.
	Form() Form
}

// Check reports why no graph can be drawn from m, if none can.
func Check(m Model) error {
	if m.N() < 2 || m.N() > MaxNodes {
		return fmt.Errorf("the model %s has %d nodes, but a graph has 2 to %d", m.Key(), m.N(), MaxNodes)
	}
	if m.Form().ways() != 1 {
		return fmt.Errorf("the Form of the model %s must set exactly one of Probabilities, Graphon, Redrawn, Derived and Draw", m.Key())
	}
	return nil
}

// RoughDensity returns the density that costs are worked out for: that of m or,
// if it is not known, that of a mean degree of 10.
func RoughDensity(m Model) float64 {
	if math.IsNaN(m.Density()) {
		return min(0.5, 10/float64(m.N()))
	}
	return m.Density()
}

// Probabilities is a symmetric matrix of edge probabilities with a zero
// diagonal. It is rarely stored whole. See also [BlocksOf].
type Probabilities interface {
	// N returns the number of nodes.
	N() int
	// Row sets dst[j] to the probability of the pair (i, j), for j < len(dst) ≤ N.
	Row(i int, dst []float64)
	// Pairs sets dst[k] to the probability of pairs[k].
	Pairs(pairs []network.Edge, dst []float64)
}

// A Clusterer is [Probabilities] that can put similar rows side by side, which speeds up sparse sampling.
type Clusterer interface {
	// Clustered permutes order, which starts as 0 to N − 1, and returns the
	// probabilities whose node i is node order[i] of these.
	Clustered(order []int32) Probabilities
}

// EachRow calls visit with the probabilities of the pairs (i, j), j < i, for i
// from 1 up. visit may change the row. EachRow stops early if ctx ends.
func EachRow(ctx context.Context, p Probabilities, visit func(i int, row []float64)) error {
	row := make([]float64, p.N())
	for i := 1; i < len(row); i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.Row(i, row[:i])
		visit(i, row[:i])
	}
	return nil
}
