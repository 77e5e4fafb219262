// Package model says what a random graph is.
//
// In an [Independent] model each pair has a fixed probability. In a [Graphon],
// which is exchangeable, each node draws a latent position, and pairs are
// independent given those. In a [Redrawn] model the nodes draw their covariates.
//
// Models are immutable and safe for concurrent use. Constructors check their
// parameters and are cheap; work that grows with n waits for
// [Independent.Probabilities].
package model

import (
	"context"

	"simstudy/network"
)

// Model is a law on the simple graphs with N nodes: an [Independent], a [*Graphon] or a [*Redrawn].
type Model interface {
	// N returns the number of nodes.
	N() int
	// Key spells out n and the parameters, rounded to 12 digits, with hashes
	// for data. It names the model's random streams and saved work.
	Key() string
	// Density returns the mean edge probability, or an estimate of it where
	// the exact value would take a pass over all pairs.
	Density() float64
}

// Independent is a model whose edges are independent.
type Independent interface {
	Model
	// Probabilities does the model's set-up, which may take O(n²) time.
	Probabilities(ctx context.Context) (Probabilities, error)
}

// Probabilities is a symmetric matrix of edge probabilities with a zero
// diagonal. It is rarely stored whole. Callers may look for [*Blocks], which
// allows shortcuts.
type Probabilities interface {
	// N returns the number of nodes.
	N() int
	// Row sets dst[j] to the probability of the pair (i, j), for j < len(dst) ≤ N.
	Row(i int, dst []float64)
	// Pairs sets dst[k] to the probability of pairs[k].
	Pairs(pairs []network.Edge, dst []float64)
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
