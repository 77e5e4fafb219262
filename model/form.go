package model

import (
	"context"
	"math/rand/v2"
	"slices"

	"simstudy/formula"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// Form is how a model draws its graphs, and what is known of them before any
// set-up. It is a value, so a type that embeds a [Model] keeps all of it.
//
// Exactly one of the first five fields is set. The rest are optional, and allow shortcuts.
type Form struct {
	// Probabilities does the set-up of a model with independent edges, which may take O(n²) time.
	Probabilities func(ctx context.Context) (Probabilities, error)
	// Graphon is set if each node draws a position, and edges are independent given those.
	Graphon *Graphon
	// Redrawn is set if each node draws covariates, and edges are independent given those.
	Redrawn *Redrawn
	// Derived is set if each graph is made from one of another model.
	Derived *Derivation
	// Draw fills an empty sample, for a model of any other kind. It must take all its
	// randomness from random, and be safe for concurrent use.
	Draw func(ctx context.Context, random *rand.Rand, sample *Sample) error

	// Kind and Rows give the space, which is undirected by default.
	Kind        network.Kind
	Rows        int
	Reciprocity float64  // see [Adjust]
	Trusted     bool     // the graphs of Draw need no check
	Traits      []string // names the values that each vertex has in [Sample.Traits]

	Blocks    int  // the number of blocks, or 0 if nodes have no labels
	Blockwise bool // probabilities depend on the labels alone, as in [Blocks]
	// PlainBlocks is the size of a block model without degree factors that is
	// known to have the same law: 1 if all pairs are alike, and 0 if there is none.
	PlainBlocks int
	// CorrectedBlocks is the same with degree factors.
	CorrectedBlocks int
	// Labels returns the nodes' blocks, if they are the same in every graph.
	Labels func() []int32

	capped     bool
	keep       *float64    // see [Adjust]
	regression *regression // if the model is logistic, apart from scale and keep
}

// Sample is one graph, as [Form.Draw] gives it. Its slices start empty, and may be appended to.
type Sample struct {
	Edges  []network.Edge // each once, in any order, between nodes
	Labels []int32        // each node's block, from 0, if [Form.Blocks] is set
	Traits []float64      // of each vertex in turn
}

// ways counts the ways to draw that are set.
func (f Form) ways() int {
	return kernel.Bit(f.Probabilities != nil) + kernel.Bit(f.Graphon != nil) + kernel.Bit(f.Redrawn != nil) + kernel.Bit(f.Derived != nil) + kernel.Bit(f.Draw != nil)
}

// Independent reports whether each pair is an edge with a fixed probability, whatever the others are.
func (f Form) Independent() bool { return f.Probabilities != nil }

// Exchangeable reports whether the model is a graphon.
func (f Form) Exchangeable() bool { return f.Graphon != nil }

// Capped reports whether a graphon's probabilities are cut off at 1.
func (f Form) Capped() bool { return f.capped }

// Kept returns the share of pairs that [Adjust.Keep] leaves.
func (f Form) Kept() float64 { return orOne(f.keep) }

// DecidingBlocks returns the number of blocks that decide the probabilities, or 0 if more does.
func (f Form) DecidingBlocks() int {
	if f.Blockwise {
		return f.Blocks
	}
	return 0
}

// plainBlocksOf returns [Form.PlainBlocks] for a block model.
func plainBlocksOf(probs [][]float64, degree *formula.Func) int {
	all := slices.Concat(probs...)
	switch {
	case degree != nil && !degree.Flat():
		return 0
	case slices.Min(all) == slices.Max(all):
		return 1
	default:
		return len(probs)
	}
}
