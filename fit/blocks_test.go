package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"simstudy/internal/testkit"
	"simstudy/network"
	"simstudy/stream"
)

// corePeriphery is Röllin's model of two cores, each with its periphery.
var corePeriphery = [][]float64{{.8, .5, .1, .1}, {.5, .1, .1, .1}, {.1, .1, .8, .5}, {.1, .1, .5, .1}}

// planted draws a graph, and its labels, from a block model with equal proportions.
func planted(n int, probs [][]float64, seed int) (*network.Graph, []int32) {
	random := stream.New(uint64(seed), "planted").Rand()
	labels := make([]int32, n)
	for i := range labels {
		labels[i] = random.Int32N(int32(len(probs)))
	}
	return testkit.Graph(n, func(i, j int) bool { return random.Float64() < probs[labels[i]][labels[j]] }), labels
}

func TestMLEByHand(t *testing.T) {
	g := network.New(6, []network.Edge{{From: 0, To: 1}, {From: 2, To: 1}, {From: 3, To: 4}, {From: 3, To: 0}})
	f := MLE(g, []int32{0, 0, 0, 1, 1, 3}, 4)
	want := [][]float64{{2. / 3, 1. / 6, 0, 0}, {1. / 6, 1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}
	if !reflect.DeepEqual(f.Probs, want) || !slices.Equal(f.Proportions, []float64{.5, 1. / 3, 0, 1. / 6}) {
		t.Errorf("probabilities %v, proportions %v", f.Probs, f.Proportions)
	}
	likelihood := 4. / 27 * math.Pow(5./6, 5) / 6 / (8 * 9 * 6)
	testkit.Close(t, "ICL", f.ICL, math.Log(likelihood)-5*math.Log(15)-1.5*math.Log(6), 1e-14)
}

func TestAccuracyIsTheBestOfAllMatchings(t *testing.T) {
	random := stream.New(1, "accuracy").Rand()
	for range 200 {
		truth, labels := make([]int32, 30), make([]int32, 30)
		trueBlocks, fittedBlocks := 1+random.Int32N(5), 1+random.Int32N(5)
		for i := range truth {
			truth[i], labels[i] = random.Int32N(trueBlocks), random.Int32N(fittedBlocks)
		}
		best := 0
		for _, matching := range combin.Permutations(5, 5) {
			right := 0
			for i, label := range labels {
				if matching[label] == int(truth[i]) {
					right++
				}
			}
			best = max(best, right)
		}
		got := Accuracy(truth, labels)
		if got != float64(best)/30 {
			t.Fatalf("Accuracy(%v, %v) = %g, want %d/30", truth, labels, got, best)
		}
	}
}

// clusterings are the fits that find their own labels.
var clusterings = map[string]func(context.Context, *network.Graph, int, stream.Key) (*BlockFit, error){
	"spectral": Spectral,
	"vem": func(ctx context.Context, g *network.Graph, k int, key stream.Key) (*BlockFit, error) {
		fits, err := VEM(ctx, g, k, k, key)
		if err != nil {
			return nil, err
		}
		return fits[0], nil
	},
}

func TestPlantedBlocksAreRecovered(t *testing.T) {
	const graphs = 20
	for name, want := range map[string]float64{"spectral": 0.93, "vem": 0.998} {
		mean := 0.0
		for seed := range graphs {
			g, labels := planted(200, corePeriphery, seed)
			f, err := clusterings[name](t.Context(), g, 4, stream.New(1, name))
			if err != nil {
				t.Fatal(err)
			}
			mean += Accuracy(labels, f.Labels) / graphs
		}
		if mean < want {
			t.Errorf("%s recovers %.3f of the labels, want at least %g", name, mean, want)
		}
	}
}

func TestDegenerateGraphsHaveDefinedFits(t *testing.T) {
	graphs := map[string]func(i, j int) bool{
		"empty":    func(int, int) bool { return false },
		"complete": func(int, int) bool { return true },
		"one edge": func(i, _ int) bool { return i == 1 },
		"star":     func(_, j int) bool { return j == 0 },
		"cliques":  func(i, j int) bool { return i%3 == j%3 },
		"matching": func(i, j int) bool { return i == j^1 },
	}
	for method, cluster := range clusterings {
		for name, linked := range graphs {
			for _, n := range []int{1, 2, 3, 7, 40} {
				for _, k := range []int{1, min(2, n), min(5, n), n} {
					f, err := cluster(t.Context(), testkit.Graph(n, linked), k, stream.New(1, name))
					if err == nil {
						err = checkFit(f, n, k)
					}
					if err != nil {
						t.Errorf("%s of %s, n = %d, K = %d: %v", method, name, n, k, err)
					}
				}
			}
		}
	}
}

func checkFit(f *BlockFit, n, k int) error {
	if f.N() != n || f.K() != k || int(slices.Max(f.Labels)) >= k || !(f.ICL <= 0) || math.IsInf(f.ICL, 0) {
		return fmt.Errorf("bad size, labels or ICL in %v", f)
	}
	total := 0.0
	for a, row := range f.Probs {
		total += f.Proportions[a]
		for b, p := range row {
			if !(p >= 0 && p <= 1) || p != f.Probs[b][a] {
				return fmt.Errorf("bad probabilities %v", f.Probs)
			}
		}
	}
	if !(math.Abs(total-1) < 1e-12) {
		return fmt.Errorf("bad proportions %v", f.Proportions)
	}
	return nil
}

func TestFitsDependOnlyOnGraphAndKey(t *testing.T) {
	g, _ := planted(60, [][]float64{{.1}}, 1)
	other, _ := planted(90, corePeriphery, 2)
	for name, cluster := range clusterings {
		first, _ := cluster(t.Context(), g, 3, stream.New(1, name))
		if _, err := cluster(t.Context(), other, 6, stream.New(2, name)); err != nil {
			t.Fatal(err)
		}
		again, _ := cluster(t.Context(), g, 3, stream.New(1, name))
		if !reflect.DeepEqual(first, again) {
			t.Errorf("%s changed after fitting another graph", name)
		}
	}
}

func TestFitsRefuseAndStop(t *testing.T) {
	g, _ := planted(200, corePeriphery, 1)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, cluster := range clusterings {
		for _, k := range []int{0, -1, MaxBlocks + 1, 201} {
			if _, err := cluster(t.Context(), g, k, stream.Key{}); err == nil {
				t.Errorf("%s accepts %d blocks", name, k)
			}
		}
		if _, err := cluster(cancelled, g, 4, stream.Key{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, when cancelled, gives %v", name, err)
		}
	}
}

func BenchmarkClustering(b *testing.B) {
	for _, n := range []int{200, 800} {
		g, _ := planted(n, corePeriphery, 1)
		for name, cluster := range clusterings {
			b.Run(fmt.Sprint(name, "/n=", n), func(b *testing.B) {
				for b.Loop() {
					if _, err := cluster(b.Context(), g, 4, stream.New(1, name)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
