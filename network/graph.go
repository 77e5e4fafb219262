// Package network holds one graph in memory. Package netfile reads and writes its files.
package network

import (
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
)

// Edge joins two distinct nodes, in no particular order.
type Edge struct{ From, To int32 }

// Graph is a simple undirected graph on the vertices 0 to N-1, which are its
// nodes unless it is directed: see [Space].
//
// It is given as an edge list or as bit rows, and derives the other views on
// first use, so one Graph must not be used by two goroutines at once. Views
// belong to the graph: do not change them. The Set methods replace the graph
// and reuse its memory. The zero value is the graph without nodes.
type Graph struct {
	degrees   []int32
	edgeCount int
	kind      Kind
	rows      int

	views        views
	edges, links []Edge
	bits         Bits
	adjacency    Adjacency
}

// views records which forms of a graph are up to date.
type views struct{ edges, links, lowerBits, bits, adjacency bool }

// New returns the graph on n nodes with the given edges, and keeps the slice.
// The edges must be distinct, without loops, and between nodes below n.
func New(n int, edges []Edge) *Graph {
	degrees := make([]int32, n)
	for _, e := range edges {
		degrees[e.From]++
		degrees[e.To]++
	}
	g := new(Graph)
	g.SetEdges(degrees, edges)
	return g
}

// SetDegrees makes g a graph of which only the degrees are known. Asking it for
// its edges, in any view, panics.
func (g *Graph) SetDegrees(degrees []int32) {
	g.degrees, g.edgeCount, g.views = degrees, -1, views{}
}

// SetEdges makes g the graph with these edges and their degrees. It keeps both slices.
func (g *Graph) SetEdges(degrees []int32, edges []Edge) {
	g.SetDegrees(degrees)
	g.edges, g.edgeCount, g.views.edges = edges, len(edges), true
}

// SetLowerBits makes g the graph with these degrees whose edges are the set bits
// of b below the diagonal. The rest of b, outside the words that cross the
// diagonal, may hold anything. It keeps both arguments and may change b.
func (g *Graph) SetLowerBits(degrees []int32, b Bits) {
	g.SetDegrees(degrees)
	g.bits, g.views.lowerBits = b, true
}

// N returns the number of vertices.
func (g *Graph) N() int { return len(g.degrees) }

// Degrees returns the degree of each node.
func (g *Graph) Degrees() []int32 { return g.degrees }

// EdgeCount returns the number of edges.
func (g *Graph) EdgeCount() int {
	if g.edgeCount < 0 {
		g.edgeCount = kernel.SumCounts(g.degrees) / 2
	}
	return g.edgeCount
}

// Density returns the share of pairs that are edges, or 0 if there is no pair.
func (g *Graph) Density() float64 {
	return float64(g.EdgeCount()) / float64(max(1, g.Space().Dyads()))
}

// Edges returns each edge once.
func (g *Graph) Edges() []Edge {
	if !g.views.edges {
		if !g.views.lowerBits {
			panic("network: only the degrees of this graph were kept")
		}
		g.edges = g.bits.appendLower(slices.Grow(g.edges[:0], g.EdgeCount()))
		g.views.edges = true
	}
	return g.edges
}

// Bits returns the symmetric adjacency matrix, which takes n²/8 bytes.
func (g *Graph) Bits() Bits {
	switch {
	case g.views.bits:
	case g.views.lowerBits:
		g.bits.mirrorLower()
	default:
		g.bits.Resize(g.N())
		clear(g.bits.Words)
		for _, e := range g.Edges() {
			g.bits.set(e.From, e.To)
			g.bits.set(e.To, e.From)
		}
	}
	g.views.bits = true
	return g.bits
}

// Adjacency returns the neighbour lists.
func (g *Graph) Adjacency() Adjacency {
	if !g.views.adjacency {
		g.adjacency.fill(g.degrees, g.Edges())
		g.views.adjacency = true
	}
	return g.adjacency
}

// Adjacency holds the neighbours of every node, end to end.
type Adjacency struct {
	Starts []int // node i's neighbours are Nodes[Starts[i]:Starts[i+1]]
	Nodes  []int32
}

// Of returns the neighbours of node i, in no particular order.
func (a Adjacency) Of(i int) []int32 { return a.Nodes[a.Starts[i]:a.Starts[i+1]] }

func (a *Adjacency) fill(degrees []int32, edges []Edge) {
	a.Starts = buffer.Resized(a.Starts, len(degrees)+1)
	a.Nodes = buffer.Resized(a.Nodes, 2*len(edges))
	// next[i] runs from the start of i's list to its end, the start of the next.
	next, total := a.Starts[1:], 0
	for i, d := range degrees {
		next[i] = total
		total += int(d)
	}
	for _, e := range edges {
		a.Nodes[next[e.From]] = e.To
		next[e.From]++
		a.Nodes[next[e.To]] = e.From
		next[e.To]++
	}
}
