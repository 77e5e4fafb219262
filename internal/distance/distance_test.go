package distance

import (
	"math/rand/v2"
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
)

func randomGraph(space network.Space, degree float64) *network.Graph {
	random := rand.New(rand.NewPCG(1, uint64(space.Nodes)))
	g := testkit.Graph(space.Vertices(), func(i, j int) bool { return space.Allows(i, j) && random.Float64()*float64(space.Nodes) < degree })
	g.SetKind(space)
	return g
}

// oneByOne searches from each node in turn.
func oneByOne(g *network.Graph) []float64 {
	space, counts := g.Space(), []float64{0}
	for source := range space.Nodes {
		distances, queue := map[int]int{source: 0}, []int{source}
		for ; len(queue) > 0; queue = queue[1:] {
			for _, vertex := range g.Adjacency().Of(queue[0]) {
				node := space.Node(int(vertex))
				if _, seen := distances[node]; seen {
					continue
				}
				distances[node], queue = distances[queue[0]]+1, append(queue, node)
				if distances[node] == len(counts) {
					counts = append(counts, 0)
				}
				counts[distances[node]]++
			}
		}
		counts[0] += float64(space.Nodes - len(distances))
	}
	return counts
}

func TestCountsEqualThoseOfPlainSearches(t *testing.T) {
	var c Counter
	for _, space := range []network.Space{{Nodes: 700}, {Nodes: 2}, {Nodes: 530, Kind: network.Directed}, {Nodes: 90, Kind: network.Bipartite, Rows: 30}} {
		for _, degree := range []float64{1.2, 7} {
			g := randomGraph(space, degree)
			got, want := testkit.Must(c.Count(t.Context(), g)), oneByOne(g)
			if !slices.Equal(got, want) {
				t.Errorf("%v of degree %g:\n got %v\nwant %v", space, degree, got, want)
			}
		}
	}
}

func BenchmarkDistances(b *testing.B) {
	var c Counter
	g := randomGraph(network.Space{Nodes: 2000}, 10)
	for b.Loop() {
		testkit.Must(c.Count(b.Context(), g))
	}
}
