package sampler

import (
	"simstudy/internal/memo"
	"simstudy/network"
	"simstudy/stream"
)

// Draw is one graph with what is known of its origin. A user's network is a
// Draw with only a Key and a Graph.
type Draw struct {
	// Key is the stream that drew the graph. Fits and bootstraps take named
	// children of it.
	Key stream.Key
	// Graph has only its degrees, unless the sampler was asked for edges.
	Graph *network.Graph
	// Latent holds the nodes' positions in (0, 1) under an exchangeable model.
	Latent []float64
	// Labels holds the nodes' true blocks, from 0, under a block model. It may be
	// nil unless the sampler was asked for edges.
	Labels []int32
	// Traits holds the values that the model's form names, for each vertex in turn.
	Traits []float64
	// TraitSeed gives the graph's covariates under any [simstudy/model.Redrawn] model.
	TraitSeed uint64
	// Replicate is the graph's number in a study, from 1, if the study sets it.
	Replicate int

	// Fits keeps the nulls as fitted to this graph, so that its tests share them.
	Fits memo.Values
}
