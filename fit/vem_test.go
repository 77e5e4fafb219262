package fit

import (
	"math"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/stream"
)

// boundByPairs returns the variational bound of v's memberships, and the
// probabilities that maximise it, from sums over all pairs of nodes.
func boundByPairs(g *network.Graph, v *variational) (bound float64, probs [][]float64) {
	probs = squareMatrix(v.Blocks)
	for a := range v.Blocks {
		size := 0.0
		for i := range g.N() {
			size += v.of(i)[a]
			bound -= v.of(i)[a] * math.Log(v.of(i)[a])
		}
		bound += size * math.Log(size/float64(g.N()))
		for b := range v.Blocks {
			var edges, gaps float64
			for i := range g.N() {
				for j := range g.N() {
					weight := v.of(i)[a] * v.of(j)[b]
					if g.Bits().Has(i, j) {
						edges += weight
					} else if i != j {
						gaps += weight
					}
				}
			}
			probs[a][b] = edges / (edges + gaps)
			bound += (edges*math.Log(probs[a][b]) + gaps*math.Log(gaps/(edges+gaps))) / 2
		}
	}
	return bound, probs
}

func TestEMRaisesTheBound(t *testing.T) {
	for k := 2; k <= 6; k++ {
		g, _ := planted(40, corePeriphery, k)
		var lists sweepLists
		var v variational
		lists.fill(g)
		v.reset(&lists, k)
		for i := range g.N() {
			v.of(i)[i%k] = 1
		}
		v.start()
		for range 8 {
			before := v.bound
			if err := v.improve(t.Context(), 1, 0); err != nil {
				t.Fatal(err)
			}
			want, _ := boundByPairs(g, &v)
			testkit.Close(t, "bound", v.bound, want, 1e-9)
			if v.bound < before-1e-7 {
				t.Errorf("K = %d: the bound fell from %g to %g", k, before, v.bound)
			}
		}
		f := v.result(g)
		_, want := boundByPairs(g, &v)
		for i := range g.N() {
			for j := range i {
				p := f.Probs[f.Labels[i]][f.Labels[j]]
				if math.Abs(p-want[v.label(i)][v.label(j)]) > 1e-5 {
					t.Fatalf("K = %d: pair %d, %d has probability %g, want %g", k, i, j, p, want[v.label(i)][v.label(j)])
				}
			}
		}
	}
}

func TestICLFindsTheNumberOfBlocks(t *testing.T) {
	for _, probs := range [][][]float64{{{.1}}, {{.05, .3}, {.3, .05}}, corePeriphery} {
		for seed := range 3 {
			g, _ := planted(150, probs, seed)
			fits, err := VEM(t.Context(), g, 1, 6, stream.New(1, "range"))
			if err != nil {
				t.Fatal(err)
			}
			k := Best(fits).K()
			if len(fits) != 6 || k != len(probs) {
				t.Errorf("ICL chose %d blocks from %d fits, want %d from 6", k, len(fits), len(probs))
			}
		}
	}
}
