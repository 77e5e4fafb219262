package sampler

import (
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
	// Labels holds the nodes' true blocks, from 0, under a block model.
	Labels []int32
}
