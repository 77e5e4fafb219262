package network

import (
	"fmt"
	"iter"
	"slices"
)

// Kind says whether edges have a direction, or join two kinds of node.
type Kind uint8

// The kinds of graph.
const (
	Undirected Kind = iota
	Directed
	Bipartite
)

// Kinds are the names of the kinds, in order.
var Kinds = []string{"undirected", "directed", "bipartite"}

func (k Kind) String() string { return Kinds[k] }

// Space says which graphs exist. Two graphs, or models, can be compared if their spaces are equal.
//
// Every graph is held as a simple undirected one on some vertices. A bipartite graph has
// its rows first, and then its columns. A directed graph is held as a bipartite
// one: vertex i is node i as a sender, and vertex Nodes + i is the same node as a receiver.
type Space struct {
	Nodes int
	Kind  Kind
	Rows  int // of a bipartite space
}

// SpaceOn returns the space of a kind that has so many vertices. Only a bipartite one uses rows.
func SpaceOn(vertices int, kind Kind, rows int) Space {
	switch kind {
	case Directed:
		return Space{Nodes: vertices / 2, Kind: kind}
	case Bipartite:
		return Space{vertices, kind, rows}
	default:
		return Space{Nodes: vertices}
	}
}

// String describes the space, for messages.
func (s Space) String() string {
	switch s.Kind {
	case Directed:
		return fmt.Sprintf("%d nodes with arcs", s.Nodes)
	case Bipartite:
		return fmt.Sprintf("%d rows by %d columns", s.Rows, s.Nodes-s.Rows)
	default:
		return fmt.Sprintf("%d nodes", s.Nodes)
	}
}

// Vertices returns the size of the undirected graph that holds one of the space.
func (s Space) Vertices() int {
	if s.Kind == Directed {
		return 2 * s.Nodes
	}
	return s.Nodes
}

// Split returns the first vertex of the second side, or 0 if there are no sides.
func (s Space) Split() int {
	if s.Kind == Directed {
		return s.Nodes
	}
	return s.Rows
}

// Side returns 1 for a receiver or a column, and otherwise 0.
func (s Space) Side(vertex int) int {
	if s.Kind != Undirected && vertex >= s.Split() {
		return 1
	}
	return 0
}

// Sides returns 1 or 2.
func (s Space) Sides() int { return 1 + s.Side(s.Vertices()) }

// Node returns the node that a vertex stands for.
func (s Space) Node(vertex int) int { return vertex % s.Nodes }

// Dyads returns the number of possible edges, or arcs.
func (s Space) Dyads() int {
	switch s.Kind {
	case Directed:
		return s.Nodes * (s.Nodes - 1)
	case Bipartite:
		return s.Rows * (s.Nodes - s.Rows)
	default:
		return PairIndex(s.Nodes, 0)
	}
}

// Slots returns the size of a table with a place for each dyad; see [Space.Slot].
func (s Space) Slots() int { return s.Slot(s.Vertices(), 0) }

// Slot returns the place of the dyad between two vertices, row by row below the diagonal.
func (s Space) Slot(i, j int) int {
	if s.Kind == Undirected {
		return PairIndex(i, j)
	}
	return (max(i, j)-s.Split())*s.Split() + min(i, j)
}

// Allows reports whether an edge may join two vertices.
func (s Space) Allows(i, j int) bool {
	if s.Kind == Undirected {
		return i != j
	}
	return s.Side(i) != s.Side(j) && (s.Kind == Bipartite || max(i, j)-min(i, j) != s.Nodes)
}

// Edge returns the edge between vertices that holds a link between nodes.
func (s Space) Edge(link Edge) Edge {
	if s.Kind == Directed {
		link.To += int32(s.Nodes)
	}
	return link
}

// Link undoes [Space.Edge]. If there are sides, a link goes from the first to the second.
func (s Space) Link(e Edge) Edge {
	switch s.Kind {
	case Directed:
		return Edge{min(e.From, e.To), max(e.From, e.To) - int32(s.Nodes)}
	case Bipartite:
		return Edge{min(e.From, e.To), max(e.From, e.To)}
	default:
		return e
	}
}

// Check reports why some links are not a graph of the space, if they are not.
// It needs scratch memory for each link.
func (s Space) Check(links []Edge, scratch []int) error {
	dyads := scratch[:len(links)]
	for k, link := range links {
		e := s.Edge(link)
		if min(link.From, link.To) < 0 || int(max(link.From, link.To)) >= s.Nodes || link.From == link.To {
			return fmt.Errorf("the edge from %d to %d does not join two of the nodes 0 to %d", link.From, link.To, s.Nodes-1)
		}
		if !s.Allows(int(e.From), int(e.To)) {
			return fmt.Errorf("the edge from %d to %d does not join one of the first %d nodes to one of the rest", link.From, link.To, s.Rows)
		}
		dyads[k] = PairIndex(e.From, e.To)
	}
	slices.Sort(dyads)
	if len(slices.Compact(dyads)) < len(links) {
		return fmt.Errorf("an edge is listed twice among the %d", len(links))
	}
	return nil
}

// New returns the graph with these links between nodes, which must pass [Space.Check]. It keeps and may change the slice.
func (s Space) New(links []Edge) *Graph {
	for k, link := range links {
		links[k] = s.Edge(link)
	}
	g := New(s.Vertices(), links)
	g.SetKind(s)
	return g
}

// SetKind says how g's vertices are to be understood, from now on.
func (g *Graph) SetKind(s Space) { g.kind, g.rows = s.Kind, s.Rows }

// Space returns the space that g belongs to.
func (g *Graph) Space() Space { return SpaceOn(g.N(), g.kind, g.rows) }

// Links returns each edge between nodes: from its sender or its row, if it has one.
func (g *Graph) Links() []Edge {
	if g.kind == Undirected {
		return g.Edges()
	}
	if !g.views.links {
		space := g.Space()
		g.links = g.links[:0]
		for _, e := range g.Edges() {
			g.links = append(g.links, space.Link(e))
		}
		g.views.links = true
	}
	return g.links
}

// SortedLinks yields the links in order, each from its lower node unless it has a direction.
func (g *Graph) SortedLinks() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		space, adjacency := g.Space(), g.Adjacency()
		var later []int32
		for i := range int32(space.Nodes) {
			later = slices.DeleteFunc(append(later[:0], adjacency.Of(int(i))...), func(j int32) bool { return j < i })
			slices.Sort(later)
			for _, j := range later {
				if !yield(space.Link(Edge{i, j})) {
					return
				}
			}
		}
	}
}

// Induced returns the graph among the nodes that have a place, which must keep their order. The others have −1.
func (g *Graph) Induced(places []int32) *Graph {
	space := Space{Kind: g.kind}
	for i, place := range places {
		if place >= 0 {
			space.Nodes++
		}
		if i < g.rows {
			space.Rows = space.Nodes
		}
	}
	var links []Edge
	for _, e := range g.Links() {
		if places[e.From] >= 0 && places[e.To] >= 0 {
			links = append(links, Edge{places[e.From], places[e.To]})
		}
	}
	return space.New(links)
}

// EachReturned calls visit with each arc of a directed graph, by its sender, and tells whether the reverse is there too.
func (g *Graph) EachReturned(visit func(arc Edge, returned bool)) {
	n, adjacency := g.Space().Nodes, g.Adjacency()
	sendsTo := make([]int32, n) // one more than the latest node that each was found to send to
	for i := range int32(n) {
		for _, sender := range adjacency.Of(n + int(i)) {
			sendsTo[sender] = i + 1
		}
		for _, receiver := range adjacency.Of(int(i)) {
			j := receiver - int32(n)
			visit(Edge{i, j}, sendsTo[j] == i+1)
		}
	}
}

// Mutual returns the number of pairs of a directed graph that have both arcs.
func (g *Graph) Mutual() int {
	returnedArcs := 0
	g.EachReturned(func(_ Edge, returned bool) {
		if returned {
			returnedArcs++
		}
	})
	return returnedArcs / 2
}
