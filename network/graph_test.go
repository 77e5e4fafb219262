package network

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// One graph is reused throughout, as a sampler reuses it, so stale views would show.
func TestViewsAgree(t *testing.T) {
	rng, g, lower := rand.New(rand.NewPCG(1, 1)), new(Graph), Bits{}
	for trial := range 60 {
		n, density := []int{1, 63, 64, 65, 200, 2}[trial/2%6], rng.Float64()
		linked, edges := map[Edge]bool{}, []Edge(nil)
		lower.Resize(n)
		for w := range lower.Words { // what lies above the diagonal words must not matter
			row, column := w/lower.Stride, w%lower.Stride
			if column > row/64 || row >= n {
				lower.Words[w] = rng.Uint64()
			} else {
				lower.Words[w] = 0
			}
		}
		for i := range int32(n) {
			for j := range i {
				if rng.Float64() < density {
					edges, linked[Edge{i, j}], linked[Edge{j, i}] = append(edges, Edge{i, j}), true, true
					lower.set(i, j)
				}
			}
		}
		degrees := New(n, edges).Degrees()
		if trial%2 == 0 {
			g.SetLowerBits(degrees, lower)
		} else {
			g.SetEdges(degrees, slices.Clone(edges))
		}
		bits, adjacency := g.Bits(), g.Adjacency()
		if g.EdgeCount() != len(edges) || !slices.Equal(g.Edges(), edges) {
			t.Fatalf("n = %d: wrong edges", n)
		}
		for i := range 64 * bits.Stride {
			for j := range 64 * bits.Stride {
				want := linked[Edge{int32(i), int32(j)}]
				if bits.Has(i, j) != want || i < n && slices.Contains(adjacency.Of(i), int32(j)) != want {
					t.Fatalf("n = %d: a view is wrong about the pair (%d, %d)", n, i, j)
				}
			}
		}
	}
}

func ExampleNew() {
	path := New(4, []Edge{{0, 1}, {1, 2}})
	fmt.Println(path.Degrees(), path.Adjacency().Of(1))
	// Output: [1 2 1 0] [0 2]
}
