package switching

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
)

func links(ends ...int32) (all []network.Edge) {
	for pair := range slices.Chunk(ends, 2) {
		all = append(all, network.Edge{From: pair[0], To: pair[1]})
	}
	return all
}

// kept spells out all that the chain must keep.
func kept(g *network.Graph, labels []int32, keepMutual bool) string {
	var between [2][2]int
	for _, e := range g.Links() {
		if labels != nil {
			between[labels[e.From]][labels[e.To]]++
		}
	}
	if g.Space().Kind != network.Directed {
		between[0][1], between[1][0] = between[0][1]+between[1][0], 0
	}
	mutual := make([]int, g.N())
	if keepMutual {
		g.EachReturned(func(arc network.Edge, returned bool) {
			if returned {
				mutual[arc.From]++
			}
		})
	}
	return fmt.Sprint(g.Degrees(), between, mutual)
}

func TestWholeLawIsUniform(t *testing.T) {
	directed, bipartite := network.Space{Nodes: 4, Kind: network.Directed}, network.Space{Nodes: 7, Kind: network.Bipartite, Rows: 3}
	for name, c := range map[string]struct {
		space      network.Space
		links      []network.Edge
		labels     []int32
		keepMutual bool
		graphs     int // as published, or 0
	}{
		"six nodes of degree 2": {space: network.Space{Nodes: 6}, links: links(0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3), graphs: 70},
		"unequal degrees":       {space: network.Space{Nodes: 6}, links: links(0, 1, 0, 2, 0, 4, 1, 3, 1, 5, 2, 3), graphs: 17},
		"two blocks":            {space: network.Space{Nodes: 6}, links: links(0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0), labels: []int32{0, 0, 0, 1, 1, 1}},
		"a lone three-cycle":    {space: directed, links: links(0, 1, 1, 2, 2, 0), graphs: 2},
		"arcs":                  {space: directed, links: links(0, 1, 1, 2, 2, 0, 3, 0, 1, 3, 2, 1)},
		"mutual ties":           {space: directed, links: links(0, 1, 1, 0, 2, 3, 3, 2, 0, 2, 1, 3), keepMutual: true},
		"two modes":             {space: bipartite, links: links(0, 3, 0, 4, 1, 4, 1, 5, 2, 6), labels: []int32{0, 0, 0, 1, 1, 1, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			g := c.space.New(c.links)
			law := map[uint64]float64{}
			testkit.EachGraph(c.space, func(other *network.Graph) {
				if other.EdgeCount() == g.EdgeCount() && kept(other, c.labels, c.keepMutual) == kept(g, c.labels, c.keepMutual) {
					law[testkit.Code(other)] = 1
				}
			})
			if c.graphs != 0 && len(law) != c.graphs || len(law) < 2 {
				t.Fatalf("there are %d graphs, want %d", len(law), c.graphs)
			}
			var chain Chain
			start, random := NewStart(g, c.keepMutual), rand.New(rand.NewPCG(1, 2))
			testkit.CheckLaw(t, law, 20_000, func() *network.Graph {
				chain.Reset(start, c.labels, random.Uint64())
				testkit.NoError(t, chain.Run(t.Context(), Steps(c.space, float64(g.EdgeCount()))))
				return c.space.New(chain.AppendLinks(nil))
			})
		})
	}
}

func randomGraph(n, edges int) *network.Graph {
	random, seen := rand.New(rand.NewPCG(3, 4)), map[network.Edge]bool{}
	var all []network.Edge
	for len(all) < edges {
		e := network.Edge{From: random.Int32N(int32(n)), To: random.Int32N(int32(n))}
		if e.From < e.To && !seen[e] {
			seen[e], all = true, append(all, e)
		}
	}
	return network.New(n, all)
}

// The same graph takes the same steps with and without many isolated nodes, which call for the table.
func TestTableAgreesWithMatrix(t *testing.T) {
	g := randomGraph(60, 500)
	var results [2][]network.Edge
	for k, n := range []int{60, 50_000} {
		var chain Chain
		chain.Reset(NewStart(network.New(n, g.Edges()), false), nil, 5)
		if chain.taken.isMatrix() != (k == 0) {
			t.Fatalf("with %d nodes the set is of the wrong kind", n)
		}
		testkit.NoError(t, chain.Run(t.Context(), 100_000))
		results[k] = chain.AppendLinks(nil)
	}
	testkit.NoError(t, g.Space().Check(results[0], make([]int, 500)))
	if !slices.Equal(results[0], results[1]) || slices.Equal(results[0], g.Edges()) {
		t.Error("the two chains part, or stand still")
	}
}

func BenchmarkSwitch(b *testing.B) {
	for _, n := range []int{2000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var chain Chain
			chain.Reset(NewStart(randomGraph(n, 5*n), false), nil, 1)
			b.ResetTimer()
			testkit.NoError(b, chain.Run(b.Context(), b.N))
		})
	}
}
