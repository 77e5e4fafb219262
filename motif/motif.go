// Package motif computes centred subgraph counts (Kaur and Röllin, 2021).
//
// For a motif F, a graph Y and edge probabilities p, the centred count sums
// Π (Y_ij − p_ij) over all copies of F in the complete graph, with the product
// over a copy's edges. If edges are independent with those probabilities, it has
// mean 0 and variance Σ Π p_ij(1 − p_ij), and different motifs are uncorrelated.
// Z_F is the count over its standard deviation.
//
// No copy is ever listed. Stars come from sums along the rows of Y − p, and the
// other motifs from the square of that matrix. With K blocks ([model.Blocks])
// the square is the graph's common neighbours plus terms of rank K, which takes
// the lesser of O(n³) bit operations and O(edges^1.5 + (n + edges)·K) steps.
// Other probabilities take a matrix product: O(n³) time and 8n² bytes. Many
// sparse graphs against the same probabilities need only one: see [Tabulate].
package motif

import (
	"fmt"
	"slices"
	"strings"
)

// Motif is a small connected graph.
type Motif uint8

// The motifs.
const (
	Edge      Motif = iota
	TwoStar         // two edges at one node
	Triangle        // a cycle of three edges
	FourCycle       // a cycle of four edges
	ThreePath       // a path of three edges
	ThreeStar       // three edges at one node
	Paw             // a triangle with one more edge at a corner
	FourStar        // four edges at one node
)

// All lists every motif, and Default those whose Z_F make up Röllin's χ²: all but
// the edge, which a fit sets to 0. Do not change them.
var (
	All     = []Motif{Edge, TwoStar, Triangle, FourCycle, ThreePath, ThreeStar, Paw, FourStar}
	Default = All[1:]
)

var shapes = [...]struct {
	name                     string
	nodes, edges, symmetries int
}{
	Edge:      {"edge", 2, 1, 2},
	TwoStar:   {"two-star", 3, 2, 2},
	Triangle:  {"triangle", 3, 3, 6},
	FourCycle: {"four-cycle", 4, 4, 8},
	ThreePath: {"three-path", 4, 3, 2},
	ThreeStar: {"three-star", 4, 3, 6},
	Paw:       {"paw", 4, 4, 2},
	FourStar:  {"four-star", 5, 4, 24},
}

// Values holds a number for each motif, and is indexed by [Motif].
type Values [len(shapes)]float64

// String returns the motif's name, such as "four-cycle".
func (m Motif) String() string { return shapes[m].name }

// Nodes returns the motif's number of nodes.
func (m Motif) Nodes() int { return shapes[m].nodes }

// Edges returns the motif's number of edges.
func (m Motif) Edges() int { return shapes[m].edges }

// Copies returns the number of copies of the motif in the complete graph on n nodes.
func (m Motif) Copies(n int) float64 {
	maps := 1.0
	for k := range m.Nodes() {
		maps *= float64(max(0, n-k))
	}
	return maps / float64(shapes[m].symmetries)
}

// Names returns the names of the motifs.
func Names(motifs []Motif) []string {
	names := make([]string, len(motifs))
	for k, m := range motifs {
		names[k] = m.String()
	}
	return names
}

// Parse returns the motifs with these names, which must differ.
func Parse(names ...string) ([]Motif, error) {
	motifs, known := make([]Motif, len(names)), Names(All)
	for k, name := range names {
		index := slices.Index(known, name)
		if index < 0 {
			return nil, fmt.Errorf("unknown motif %q: choose from %s", name, strings.Join(known, ", "))
		}
		if slices.Contains(names[:k], name) {
			return nil, fmt.Errorf("the motif %s is listed twice: remove one", name)
		}
		motifs[k] = All[index]
	}
	return motifs, nil
}

// OnlyStars reports whether the motifs are all edges or stars, whose raw counts
// follow from the degrees.
func OnlyStars(motifs []Motif) bool { return among(motifs, Edge, TwoStar, ThreeStar, FourStar) }

func among(motifs []Motif, allowed ...Motif) bool {
	return !slices.ContainsFunc(motifs, func(m Motif) bool { return !slices.Contains(allowed, m) })
}
