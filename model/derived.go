package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"simstudy/network"
)

// Derivation makes a model's graphs from those of another.
type Derivation struct {
	Base Model
	// Change fills the edges of an empty sample from a graph of the base. It returns
	// the vertices of that graph which the sample has, in order, or nil for all.
	Change func(random *rand.Rand, g *network.Graph, sample *Sample) (vertices []int32)
}

func derived(base Model, space network.Space, key string, density float64, change func(*rand.Rand, *network.Graph, *Sample) []int32) Model {
	inner := base.Form()
	form := Form{Derived: &Derivation{base, change}, Kind: space.Kind, Rows: space.Rows, Blocks: inner.Blocks, Traits: inner.Traits}
	return &plain{n: space.Vertices(), key: key + " of (" + base.Key() + ")", density: density, form: form}
}

// Closed returns the model that draws a graph from base, and then links each two of its nodes that have a common
// neighbour, with a probability. In a directed graph, the arc follows the path. It takes time for each path of two edges.
func Closed(base Model, probability float64) (Model, error) {
	space := SpaceOf(base)
	switch {
	case !isProbability(probability):
		return nil, paramError("closure", "%g is not between 0 and 1", probability)
	case probability == 0:
		return base, nil
	case space.Kind == network.Bipartite:
		return nil, paramError("closure", "a bipartite graph has no triangles to close; leave it out")
	}
	p := RoughDensity(base)
	density := p - (1-p)*probability*math.Expm1(-float64(space.Nodes-2)*p*p) // as for Erdős–Rényi
	return derived(base, space, numbers("closure", probability), density, func(random *rand.Rand, g *network.Graph, sample *Sample) []int32 {
		sample.Edges = closePaths(newDealer(random), g, probability, append(sample.Edges, g.Links()...))
		return nil
	}), nil
}

// closePaths gives each pair a random number of its own, so that the order of the graph's edges does not matter.
func closePaths(d *dealer, g *network.Graph, probability float64, links []network.Edge) []network.Edge {
	space, adjacency := g.Space(), g.Adjacency()
	receivers := int32(g.N() - space.Nodes)
	met := make([]int32, g.N()) // one more than the latest node that each is linked to, or was offered to
	for i := range int32(space.Nodes) {
		met[receivers+i] = i + 1
		for _, j := range adjacency.Of(int(i)) {
			met[j] = i + 1
		}
		for _, middle := range adjacency.Of(int(i)) {
			for _, j := range adjacency.Of(int(middle - receivers)) {
				if d.key.Uniform(uint64(i)<<32|uint64(j)) < probability && met[j] != i+1 && (receivers > 0 || j < i) {
					met[j], links = i+1, append(links, network.Edge{From: i, To: j - receivers})
				}
			}
		}
	}
	return links
}

// Observed returns the model that sees each edge of base with a probability, among a
// simple random sample of its nodes that fills a smaller space, or the same one.
func Observed(base Model, seen float64, space network.Space) Model {
	whole := SpaceOf(base)
	key := fmt.Sprintf("observed %v %s", space, numbers("edges", seen))
	return derived(base, space, key, seen*base.Density(), func(random *rand.Rand, g *network.Graph, sample *Sample) (vertices []int32) {
		d := newDealer(random)
		places := slices.Repeat([]int32{-1}, whole.Nodes)
		for _, side := range [][3]int{{0, whole.Rows, space.Rows}, {whole.Rows, whole.Nodes, space.Nodes}} {
			for node := side[0]; node < side[1]; node++ {
				if d.below(side[1]-node) < side[2]-len(vertices) {
					places[node], vertices = int32(len(vertices)), append(vertices, int32(node))
				}
			}
		}
		for _, e := range g.Edges() {
			link := whole.Link(e)
			if min(places[link.From], places[link.To]) >= 0 && d.key.Uniform(uint64(network.PairIndex(e.From, e.To))) < seen {
				sample.Edges = append(sample.Edges, network.Edge{From: places[link.From], To: places[link.To]})
			}
		}
		for k := range space.Vertices() - space.Nodes {
			vertices = append(vertices, vertices[k]+int32(whole.Nodes))
		}
		return vertices
	})
}

// thinned applies Scale to a model that has no probabilities to multiply.
func (a Adjust) thinned(m Model) (Model, error) {
	switch {
	case a.scale() > 1:
		return nil, paramError("scale", "this model can only lose edges, so it must be at most 1, not %g", a.scale())
	case a.scale() == 1:
		return m, nil
	}
	return Observed(m, a.scale(), SpaceOf(m)), nil
}

// countOrDensity returns a count that decides a model's density. If that is given instead, the count is the density times a size.
func (a Adjust) countOrDensity(key string, count int, size float64) (int, error) {
	switch {
	case (count == 0) == (a.Density == nil):
		return 0, paramError(key, "give either %s, or a mean_degree or density", key)
	case a.Density == nil:
		return count, nil
	case math.Abs(math.Remainder(*a.Density*size, 1)) > 1e-9:
		return 0, paramError("density", "it calls for %.4g %s, which must be a whole number; give an even mean_degree", *a.Density*size, key)
	}
	return int(math.Round(*a.Density * size)), nil
}
