package sampler

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/stream"
)

func describe(d *Draw) string {
	var pairs []int
	for _, e := range d.Graph.Edges() {
		pairs = append(pairs, network.PairIndex(e.From, e.To))
	}
	slices.Sort(pairs)
	return fmt.Sprint(pairs, d.Labels, d.Latent)
}

func TestGraphDependsOnlyOnItsKey(t *testing.T) {
	defer func(level kernel.InstructionSet) { kernel.Level = level }(kernel.Level)
	for _, n := range []int{2, 64, 65, 129, 600} {
		eachRoute(t, families(n, 0.02), func(t *testing.T, m model.Model, r route) {
			keys := keysOf(m, 18)
			var graphs []string
			var degrees [][]int32
			sample(t, m, r, true, keys, func(d *Draw) {
				checkViewsAgree(t, d.Graph)
				graphs, degrees = append(graphs, describe(d)), append(degrees, slices.Clone(d.Graph.Degrees()))
			})
			for _, kernel.Level = range kernel.Levels() {
				sample(t, m, r, true, keys[17:], func(d *Draw) {
					if describe(d) != graphs[17] {
						t.Errorf("n = %d: a graph drawn alone on %v differs", n, kernel.Level)
					}
				})
				sample(t, m, r, false, keys[5:6], func(d *Draw) {
					if !slices.Equal(d.Graph.Degrees(), degrees[5]) {
						t.Errorf("n = %d: degrees drawn without edges on %v differ", n, kernel.Level)
					}
				})
			}
		})
	}
}

func checkViewsAgree(t *testing.T, g *network.Graph) {
	t.Helper()
	bits, listed := g.Bits(), network.New(g.N(), g.Edges())
	if !slices.Equal(listed.Degrees(), g.Degrees()) || !slices.Equal(listed.Bits().Words, bits.Words) {
		t.Fatal("the degrees, edges and bit rows disagree")
	}
}

var update = flag.Bool("update", false, "write the golden file of a new sampler version")

// TestGolden freezes the graphs of this Version, and the choice of routes. If it
// fails, undo the change, or raise Version and say so in the changelog.
func TestGolden(t *testing.T) {
	var got strings.Builder
	for _, size := range []struct {
		n       int
		density float64
	}{{32, 0.003}, {100, 0.01}, {100, 0.1}, {316, 0.01}, {1000, 0.008}, {700, 0.03}, {3000, 1e-4}} {
		models := families(size.n, size.density)
		for _, name := range slices.Sorted(maps.Keys(models)) {
			m, hash := models[name], sha256.New()
			sample(t, m, routeOf(m), true, keysOf(m, 3), func(d *Draw) { fmt.Fprint(hash, describe(d)) })
			if p := m.Form(); p.Independent() { // every bit of a probability can decide an edge
				row := make([]float64, size.n)
				testkit.Must(p.Probabilities(t.Context())).Row(size.n-1, row)
				fmt.Fprint(hash, row)
			}
			fmt.Fprintln(hash, m.Density())
			fmt.Fprintf(&got, "%s n=%d density=%g dense=%v %x\n", name, size.n, size.density, routeOf(m).dense, hash.Sum(nil)[:8])
		}
	}
	path := fmt.Sprintf("testdata/version%d.golden", Version)
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Split(strings.ReplaceAll(string(testkit.Must(os.ReadFile(path))), "\r", ""), "\n")
	for k, line := range strings.Split(got.String(), "\n") {
		if k >= len(want) || line != want[k] {
			t.Errorf("line %d of %s is now %s", k+1, path, line)
		}
	}
}

func TestCancel(t *testing.T) {
	eachRoute(t, families(200, 0.1), func(t *testing.T, m model.Model, r route) {
		w := testkit.Must(newSampler(t.Context(), m, true, r)).NewWorker()
		ctx, cancel := context.WithCancel(t.Context())
		err := w.Sample(ctx, keysOf(m, 40), func(int, *Draw) error { cancel(); return nil })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v after cancelling", err)
		}
	})
}

func Example() {
	ctx := context.Background()
	m, _ := model.ER{P: 1}.New(4)
	s, _ := New(ctx, m, false)
	_ = s.NewWorker().Sample(ctx, []stream.Key{Root(1, m).Child(1)}, func(_ int, d *Draw) error {
		fmt.Println(d.Graph.Degrees())
		return nil
	})
	// Output: [3 3 3 3]
}

// BenchmarkRoutes times both routes, beside the estimates that choose between them.
func BenchmarkRoutes(b *testing.B) {
	for _, size := range [][2]float64{{32, 0.01}, {100, 0.01}, {100, 0.1}, {1000, 0.003}, {1000, 0.1}, {10000, 6e-5}, {10000, 0.003}, {10000, 0.1}} {
		models := families(int(size[0]), size[1])
		for _, name := range slices.Sorted(maps.Keys(models)) {
			m := models[name]
			for _, r := range []route{denseRoute(m), sparseRoute(m)} {
				if r.nanoseconds > 8*routeOf(m).nanoseconds {
					continue
				}
				b.Run(fmt.Sprintf("n=%g/density=%g/%s/dense=%v", size[0], size[1], name, r.dense), func(b *testing.B) {
					w, keys := testkit.Must(newSampler(b.Context(), m, false, r)).NewWorker(), keysOf(m, 16)
					for b.Loop() {
						for k := range keys {
							keys[k] = keys[k].Child(1)
						}
						_ = w.Sample(b.Context(), keys, func(int, *Draw) error { return nil })
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(16*b.N), "ns/op")
					b.ReportMetric(r.nanoseconds, "estimated-ns/op")
				})
			}
		}
	}
}
