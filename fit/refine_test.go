package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/stream"
)

// drawCorePeriphery draws from Röllin's model of two cores and their peripheries.
func drawCorePeriphery(rng *rand.Rand, n int, scale float64) (*network.Graph, []int32) {
	labels := make([]int32, n)
	var edges []network.Edge
	for i := range labels {
		labels[i] = rng.Int32N(4)
		for j := range i {
			if rng.Float64() < scale*corePeriphery[labels[i]][labels[j]] {
				edges = append(edges, network.Edge{From: int32(i), To: int32(j)})
			}
		}
	}
	return network.New(n, edges), labels
}

func TestMovingCountsEqualARecount(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	counter := motif.NewCounter(motif.All...)
	for _, scale := range []float64{0.2, 1} { // common neighbours by wedges, then by bits
		g, labels := drawCorePeriphery(rng, 70, scale)
		start := MLE(g, labels, 5) // the last block is empty
		var moving movingCounts
		moving.reset(g, start)
		for i := range labels {
			moving.start(i)
		}
		counts, _ := counter.Centred(t.Context(), g, &start.Blocks)
		for range 200 {
			node, block := rng.IntN(g.N()), rng.Int32N(5)
			moving.remove(node)
			before, after := moving.through(moving.labels[node]), moving.through(block)
			moving.insert(block)
			want, _ := counter.Centred(t.Context(), g, &model.Blocks{Labels: moving.labels, Probs: start.Probs})
			for _, m := range motif.All {
				counts[m] += after[m] - before[m]
				if !(math.Abs(counts[m]-want[m]) < 1e-9*max(1, math.Abs(want[m]))) {
					t.Fatalf("scale %v, %v: updates give %v, a recount %v", scale, m, counts[m], want[m])
				}
			}
		}
	}
}

func refinedChiSquared(t *testing.T, g *network.Graph, f *BlockFit) (sum float64) {
	t.Helper()
	z, err := motif.Z(t.Context(), g, &f.Blocks)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range motif.Default {
		if !math.IsNaN(z[m]) {
			sum += z[m] * z[m]
		}
	}
	return sum
}

func TestRefineRecoversCorePeriphery(t *testing.T) {
	const replicates = 60
	rng := rand.New(rand.NewPCG(2, 2))
	var before, after float64
	for r := range uint64(replicates) {
		g, labels := drawCorePeriphery(rng, 200, 1)
		start, err := Spectral(t.Context(), g, 4, stream.New(r, "start"))
		if err != nil {
			t.Fatal(err)
		}
		refined, err := Refine(t.Context(), g, start, nil)
		if err != nil {
			t.Fatal(err)
		}
		before += Accuracy(labels, start.Labels) / replicates
		after += Accuracy(labels, refined.Labels) / replicates
	}
	t.Logf("accuracy %.4f, from %.4f", after, before)
	if after < 0.98 || after <= before {
		t.Errorf("accuracy went from %.4f to %.4f, want a rise to at least 0.98", before, after)
	}
}

// Tiny graphs bring empty blocks, isolated nodes and densities of 0 and 1.
func TestRefineNeverRaisesChiSquared(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for trial := range 400 {
		g, labels := drawCorePeriphery(rng, 1+trial%20, []float64{0, 0.3, 1, 10}[rng.IntN(4)])
		rng.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		start := MLE(g, slices.Clone(labels), 4+trial%2)
		refined, err := Refine(t.Context(), g, start, nil)
		if err != nil {
			t.Fatal(err)
		}
		from, to := refinedChiSquared(t, g, start), refinedChiSquared(t, g, refined)
		if !(to <= from*(1+1e-12)) {
			t.Errorf("trial %d: χ² went from %v to %v", trial, from, to)
		}
		if !slices.Equal(start.Labels, labels) {
			t.Fatal("the start was changed")
		}
	}
}
