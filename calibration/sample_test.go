package calibration

import (
	"math"
	"slices"
	"testing"

	"simstudy/stream"
)

func TestRanksByHand(t *testing.T) {
	nan := math.NaN()
	ref := NewSample([][]float64{{1, 9}, {2, 1}, {2, nan}, {nan, nan}, {0, 2}}, 2)
	if got, want := ref.PValues([]float64{2, 3}), []float64{3. / 5, 2. / 4}; !slices.Equal(got, want) {
		t.Errorf("p-values %v, want %v", got, want)
	}
	// With {3, 3}, the first draw's p-values are 4/5 and 1/4, and the observed ones 1/5 and 2/4.
	// With {2, 3}, that draw alone has a smaller p-value.
	if first, second := ref.Overall([]float64{3, 3}), ref.Overall([]float64{2, 3}); first != 1./5 || second != 2./5 {
		t.Errorf("overall p-values %g and %g, want 1/5 and 2/5", first, second)
	}
}

// Under exchangeability each graph is as likely as any other to be the observed
// one. So the level holds if, taking each in turn, at most a share α reject.
func TestRanksHoldTheirLevelExactly(t *testing.T) {
	random := stream.New(1, "ranks").Rand()
	for trial := range 200 {
		rows, values, undefined := 1+trial%5, []int{2, 5, 1 << 40}[trial%3], []float64{0, 0.3}[trial%2]
		graphs := make([][]float64, 30)
		for i := range graphs {
			for range rows {
				x := float64(random.IntN(values))
				if random.Float64() < undefined {
					x = math.NaN()
				}
				graphs[i] = append(graphs[i], x)
			}
		}
		columns := make([][]float64, rows+1)
		for i, observed := range graphs {
			ref := NewSample(slices.Concat(graphs[:i], graphs[i+1:]), rows)
			for c, p := range append(ref.PValues(observed), ref.Overall(observed)) {
				if !math.IsNaN(p) {
					columns[c] = append(columns[c], p)
				}
			}
		}
		for c, pValues := range columns {
			slices.Sort(pValues)
			for i, p := range pValues {
				share := float64(i+1) / float64(len(pValues))
				if exact := c < rows && values > 5; p < share || exact && p != share {
					t.Fatalf("trial %d, column %d: a share %g of the p-values is at most %g", trial, c, share, p)
				}
			}
		}
	}
}
