package motif

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
)

func TestPartsEqualBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for trial := range 60 {
		p := randomBlocks(rng, trial%8, 1+rng.IntN(4), rng.Float64)
		g := draw(rng, model.Uniform(p.N(), rng.Float64()))
		prob, edge := entries(g, p)
		var want Parts
		for _, m := range All {
			want.Raw[m] = bruteForce(m, g.N(), func(_, i, j int) float64 { return edge(i, j) })
			for centred := range uint(1) << m.Edges() {
				want.Orders[bits.OnesCount(centred)][m] += bruteForce(m, g.N(), func(e, i, j int) float64 {
					if centred>>e&1 == 1 {
						return edge(i, j) - prob(i, j)
					}
					return prob(i, j)
				})
			}
		}
		for _, motifs := range [][]Motif{All, {Edge}, {Edge, Triangle}, {TwoStar}, {Triangle, ThreeStar}} {
			for _, path := range everyPath(motifs...) {
				got := testkit.Must(path.counter.Parts(t.Context(), g, path.given(p)))
				for _, m := range motifs {
					if got.Raw[m] != want.Raw[m] {
						t.Errorf("%s, %v: %v copies of %v, want %v", path.name, motifs, got.Raw[m], m, want.Raw[m])
					}
					for k := range got.Orders {
						if !(math.Abs(got.Orders[k][m]-want.Orders[k][m]) < 1e-10) {
							t.Errorf("%s, %v: order %d of %v = %v, want %v", path.name, motifs, k, m, got.Orders[k][m], want.Orders[k][m])
						}
					}
				}
			}
		}
	}
}

func TestTriangleShortcutsOnLargerGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, n := range []int{64, 65, 300} {
		p := randomBlocks(rng, n, 3, rng.Float64)
		g := draw(rng, p)
		want := testkit.Must(NewCounter(All...).Parts(t.Context(), g, opaque{p}))
		variance := testkit.Must(NewCounter(Triangle).Variances(t.Context(), p))[Triangle]
		for _, path := range everyPath(Triangle)[:2] {
			got := testkit.Must(path.counter.Parts(t.Context(), g, p))
			for k := range 4 {
				sameZ(t, path.name+": a part of the triangle", got.Orders[k][Triangle], want.Orders[k][Triangle], variance)
			}
		}
	}
}
