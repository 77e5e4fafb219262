package network

import (
	"fmt"
	"slices"
)

// Space says which graphs exist: the simple undirected ones on so many nodes.
// Two graphs, or models, can be compared if their spaces are equal.
type Space struct{ Nodes int }

// Space returns the space that g belongs to.
func (g *Graph) Space() Space { return Space{g.N()} }

// String describes the space, for messages.
func (s Space) String() string { return fmt.Sprintf("%d nodes", s.Nodes) }

// Dyads returns the number of pairs that may be edges.
func (s Space) Dyads() int { return PairIndex(s.Nodes, 0) }

// Index returns the number, from 0, of the dyad that an edge occupies.
func (Space) Index(e Edge) int { return PairIndex(e.From, e.To) }

// Check reports why some edges are not a graph of the space, if they are not.
// It needs scratch memory for each edge.
func (s Space) Check(edges []Edge, scratch []int) error {
	dyads := scratch[:len(edges)]
	for k, e := range edges {
		if min(e.From, e.To) < 0 || int(max(e.From, e.To)) >= s.Nodes || e.From == e.To {
			return fmt.Errorf("the edge from %d to %d does not join two of the nodes 0 to %d", e.From, e.To, s.Nodes-1)
		}
		dyads[k] = s.Index(e)
	}
	slices.Sort(dyads)
	if len(slices.Compact(dyads)) < len(edges) {
		return fmt.Errorf("an edge is listed twice among the %d", len(edges))
	}
	return nil
}
