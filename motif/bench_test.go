package motif

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
)

// BenchmarkFourBlocks is the peers' workload W4: counts and variances for graphs
// of the four-block model, drawn beforehand. Like the peers, it finds the
// variances anew for each graph, except under "general-fixed".
func BenchmarkFourBlocks(b *testing.B) {
	for _, n := range []int{200, 800} {
		p := &model.Blocks{Labels: make([]int32, n), Probs: [][]float64{
			{0.45, 0.34, 0.82, 0.60},
			{0.34, 0.70, 0.98, 0.57},
			{0.82, 0.98, 0.03, 0.82},
			{0.60, 0.57, 0.82, 0.25},
		}}
		for i := range p.Labels {
			p.Labels[i] = int32(i % 4)
		}
		rng := rand.New(rand.NewPCG(1, 1))
		graphs := make([]*network.Graph, 8)
		for k := range graphs {
			graphs[k] = draw(rng, p)
			graphs[k].Bits()
		}
		run := func(name string, p model.Probabilities, variances bool) {
			b.Run(fmt.Sprintf("%s/n=%d", name, n), func(b *testing.B) {
				c := NewCounter(Default...)
				for k := 0; b.Loop(); k++ {
					testkit.Must(c.Centred(b.Context(), graphs[k%len(graphs)], p))
					if variances {
						testkit.Must(c.Variances(b.Context(), p))
					}
				}
			})
		}
		run("blocks", p, true)
		run("general", opaque{p}, true)
		run("general-fixed", opaque{p}, false)
	}
}
