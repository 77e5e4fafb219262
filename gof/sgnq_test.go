package gof

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
)

// denseSgnQ returns Q and its z from powers of the whole matrix B.
func denseSgnQ(g *network.Graph) (q, z float64) {
	n, ends, norm := g.N(), 2*float64(g.EdgeCount()), 0.0
	b := mat.NewDense(n, n, nil)
	for i, di := range g.Degrees() {
		norm += float64(di) * float64(di) / ends
		row := 0.0
		for j, dj := range g.Degrees() {
			entry := -float64(di) * float64(dj) / ends
			if g.Bits().Has(i, j) {
				entry++
			}
			if i != j {
				b.Set(i, j, entry)
				row, q = row+entry*entry, q+math.Pow(entry, 4)
			}
		}
		q -= 2 * row * row
	}
	b.Pow(b, 4)
	q += b.Trace()
	square := (norm - 1) * (norm - 1)
	return q, (q - 2*square) / math.Sqrt(8*square*square)
}

func TestSgnQEqualsDensePowers(t *testing.T) {
	// The sparsest graphs are counted by wedges, the others by rows of bits.
	for _, c := range []struct {
		n     int
		scale float64
	}{{8, 1}, {64, 1}, {131, 0.5}, {330, 0.025}} {
		truth := blockModel(t, c.n, []float64{c.scale, .2 * c.scale}, []float64{.2 * c.scale, .4 * c.scale})
		eachGraph(t, truth, 3, func(d *sampler.Draw) error {
			got := judgeOne(t, Options{Test: "sgnq"}, truth, d)
			q, z := denseSgnQ(d.Graph)
			if !(math.Abs(got.Statistic-q) < 1e-9*got.NullSD && math.Abs(got.Z-z) < 1e-9) {
				t.Errorf("n = %d: Q = %.12g and z = %.12g, want %.12g and %.12g", c.n, got.Statistic, got.Z, q, z)
			}
			return nil
		})
	}
}

func TestSgnQSaysWhyItIsUndefined(t *testing.T) {
	for want, linked := range map[string]func(i, j int) bool{
		null.Empty:           func(int, int) bool { return false },
		statistic.NoVariance: func(i, j int) bool { return i == j^1 },
	} {
		d := &sampler.Draw{Graph: testkit.Graph(10, linked)}
		if got := judgeOne(t, Options{Test: "sgnq"}, uniformModel(t, 10, 0.1), d); got.Reason != want {
			t.Errorf("result %+v, want %q", got, want)
		}
	}
}
