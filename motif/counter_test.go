package motif

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
)

// opaque hides that probabilities are blocks, to force the general path.
type opaque struct{ model.Probabilities }

// A path is one way to the same numbers.
type path struct {
	name    string
	counter *Counter
	given   func(*model.Blocks) model.Probabilities
}

func everyPath(motifs ...Motif) []path {
	asBlocks := func(p *model.Blocks) model.Probabilities { return p }
	paths := []path{
		{name: "bit rows", given: asBlocks},
		{name: "wedges", given: asBlocks},
		{name: "table", given: func(p *model.Blocks) model.Probabilities {
			return testkit.Must(Tabulate(context.Background(), All, opaque{p}, 0))
		}},
		{name: "general", given: func(p *model.Blocks) model.Probabilities { return opaque{p} }},
	}
	for k := range paths {
		paths[k].counter = NewCounter(motifs...)
		paths[k].counter.wedgeSeconds = func(*network.Graph, int) float64 { return math.Inf(-k) }
		paths[k].counter.tableLimit = 2
	}
	return paths
}

var patterns = [...][][2]int{
	Edge:      {{0, 1}},
	TwoStar:   {{0, 1}, {0, 2}},
	Triangle:  {{0, 1}, {0, 2}, {1, 2}},
	FourCycle: {{0, 1}, {1, 2}, {2, 3}, {0, 3}},
	ThreePath: {{0, 1}, {1, 2}, {2, 3}},
	ThreeStar: {{0, 1}, {0, 2}, {0, 3}},
	Paw:       {{0, 1}, {0, 2}, {1, 2}, {0, 3}},
	FourStar:  {{0, 1}, {0, 2}, {0, 3}, {0, 4}},
}

// bruteForce sums over every placing of a motif the product of entry(e, i, j), e numbering its edges.
func bruteForce(m Motif, n int, entry func(e, i, j int) float64) float64 {
	nodes, used := make([]int, m.Nodes()), make([]bool, n)
	var place func(next int) float64
	place = func(next int) (sum float64) {
		if next == len(nodes) {
			product := 1.0
			for e, ends := range patterns[m] {
				product *= entry(e, nodes[ends[0]], nodes[ends[1]])
			}
			return product
		}
		for i := range n {
			if !used[i] {
				nodes[next], used[i] = i, true
				sum += place(next + 1)
				used[i] = false
			}
		}
		return sum
	}
	return place(0) / float64(shapes[m].symmetries)
}

// entries returns the functions that give p and Y.
func entries(g *network.Graph, p *model.Blocks) (prob, edge func(i, j int) float64) {
	y := g.Bits()
	return func(i, j int) float64 { return p.Probs[p.Labels[i]][p.Labels[j]] },
		func(i, j int) float64 { return float64(y.Row(i)[j/64] >> (j % 64) & 1) }
}

func randomBlocks(rng *rand.Rand, n, k int, prob func() float64) *model.Blocks {
	p := &model.Blocks{Labels: make([]int32, n), Probs: make([][]float64, k)}
	for i := range p.Labels {
		p.Labels[i] = rng.Int32N(int32(k))
	}
	for a := range k {
		p.Probs[a] = make([]float64, k)
		for b := range a + 1 {
			p.Probs[a][b] = prob()
			p.Probs[b][a] = p.Probs[a][b]
		}
	}
	return p
}

func draw(rng *rand.Rand, p *model.Blocks) *network.Graph {
	return testkit.Graph(p.N(), func(i, j int) bool { return rng.Float64() < p.Probs[p.Labels[i]][p.Labels[j]] })
}

// sameZ checks that two centred counts give the same Z_F, to 1e-9.
func sameZ(t *testing.T, what string, got, want, variance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*max(math.Sqrt(variance), math.Abs(want))) {
		t.Errorf("%s = %.15g, want %.15g (sd %g)", what, got, want, math.Sqrt(variance))
	}
}

func checkAgainstBruteForce(t *testing.T, paths []path, g *network.Graph, p *model.Blocks) {
	t.Helper()
	prob, edge := entries(g, p)
	for _, m := range paths[0].counter.motifs {
		centred := bruteForce(m, g.N(), func(_, i, j int) float64 { return edge(i, j) - prob(i, j) })
		variance := bruteForce(m, g.N(), func(_, i, j int) float64 { return prob(i, j) * (1 - prob(i, j)) })
		expected := bruteForce(m, g.N(), func(_, i, j int) float64 { return prob(i, j) })
		for _, path := range paths {
			what, c, given := fmt.Sprintf("%s, n = %d, %v: %v", path.name, g.N(), p.Probs, m), path.counter, path.given(p)
			testkit.Close(t, what+" variance", testkit.Must(c.Variances(t.Context(), given))[m], variance, 1e-9)
			testkit.Close(t, what+" mean", testkit.Must(c.Expected(t.Context(), given))[m], expected, 1e-9)
			if variance > 0 {
				sameZ(t, what, testkit.Must(c.Centred(t.Context(), g, given))[m], centred, variance)
			}
		}
	}
}

func TestEveryPathEqualsBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	all, stars := everyPath(All...), everyPath(Edge, TwoStar, ThreeStar, FourStar)
	for trial := range 600 {
		certain := 0.8 * float64(trial%2) // the share of probabilities that are 0 or 1
		p := randomBlocks(rng, trial%9, 1+rng.IntN(9), func() float64 {
			if rng.Float64() < certain {
				return float64(rng.IntN(2))
			}
			return 0.01 + 0.98*rng.Float64()
		})
		g := draw(rng, model.Uniform(p.N(), rng.Float64()))
		checkAgainstBruteForce(t, all, g, p)
		checkAgainstBruteForce(t, stars, g, p)
	}
}

// An edge's entry is near 1, while Z_F rests on products of the tiny others.
func TestTinyProbabilitiesDoNotCancel(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	edges := []network.Edge{{From: 0, To: 1}, {From: 2, To: 3}, {From: 3, To: 4}}
	for _, scale := range []float64{1e-3, 1e-4} {
		for count := range len(edges) + 1 {
			p := randomBlocks(rng, 10, 3, func() float64 { return scale * (1 + rng.Float64()) })
			checkAgainstBruteForce(t, everyPath(All...), network.New(10, edges[:count]), p)
		}
	}
}

func TestPathsAgreeOnLargerGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	paths := everyPath(All...)
	for _, n := range []int{63, 64, 65, 130, 331} {
		for _, k := range []int{1, 4, 50} {
			for _, scale := range []float64{0.003, 0.1, 1} {
				p := randomBlocks(rng, n, k, func() float64 { return scale * (0.05 + 0.9*rng.Float64()) })
				g := draw(rng, p)
				variances, want := testkit.Must(paths[3].counter.Variances(t.Context(), opaque{p})), testkit.Must(paths[3].counter.Centred(t.Context(), g, opaque{p}))
				for _, path := range paths[:3] {
					given := path.given(p)
					got, gotVariances := testkit.Must(path.counter.Centred(t.Context(), g, given)), testkit.Must(path.counter.Variances(t.Context(), given))
					for _, m := range All {
						what := fmt.Sprintf("%s, n = %d, k = %d, scale %g: %v", path.name, n, k, scale, m)
						sameZ(t, what, got[m], want[m], variances[m])
						testkit.Close(t, what+" variance", gotVariances[m], variances[m], 1e-11)
					}
				}
			}
		}
	}
}

// A star on n nodes has closed forms, and n²/2 wedges that must not be walked.
func TestHubOfAHugeGraph(t *testing.T) {
	const n, p = 200_000, 1e-5
	edges := make([]network.Edge, n-1)
	for k := range edges {
		edges[k] = network.Edge{From: 0, To: int32(k + 1)}
	}
	got := testkit.Must(NewCounter(All...).Centred(t.Context(), network.New(n, edges), model.Uniform(n, p)))
	for _, m := range All {
		// Each node of the motif may be the hub, or none is.
		want := m.Copies(n-1) * math.Pow(-p, float64(m.Edges()))
		for hub := range m.Nodes() {
			product := m.Copies(n) / n
			for _, ends := range patterns[m] {
				if ends[0] == hub || ends[1] == hub {
					product *= 1 - p
				} else {
					product *= -p
				}
			}
			want += product
		}
		testkit.Close(t, m.String(), got[m], want, 1e-9)
	}
}

func TestReferenceValues(t *testing.T) {
	var file struct {
		Motifs struct {
			Adjacency [][]int
			P         [][]float64
			Z         map[string]float64
		}
	}
	if err := json.Unmarshal(testkit.Must(os.ReadFile("../testdata/exact.json")), &file); err != nil {
		t.Fatal(err)
	}
	reference := file.Motifs
	p := &model.Blocks{Probs: reference.P} // each node is a block
	var edges []network.Edge
	for i, row := range reference.Adjacency {
		p.Labels = append(p.Labels, int32(i))
		for j, present := range row[:i] {
			if present == 1 {
				edges = append(edges, network.Edge{From: int32(i), To: int32(j)})
			}
		}
	}
	for _, path := range everyPath(All...) {
		counts := testkit.Must(path.counter.Centred(t.Context(), network.New(p.N(), edges), path.given(p)))
		variances := testkit.Must(path.counter.Variances(t.Context(), path.given(p)))
		for _, m := range All {
			testkit.Close(t, path.name+": "+m.String(), counts[m]/math.Sqrt(variances[m]), reference.Z[m.String()], 1e-9)
		}
	}
}

func TestZIsStandardAndUncorrelated(t *testing.T) {
	const replicates = 20_000
	rng := rand.New(rand.NewPCG(4, 4))
	p := randomBlocks(rng, 24, 3, func() float64 { return 0.1 + 0.8*rng.Float64() })
	c := NewCounter(All...)
	variances := testkit.Must(c.Variances(t.Context(), p))
	// With a last Z that is always 1, the means are products too.
	const size = len(Values{}) + 1
	var sums, squares [size][size]float64
	for range replicates {
		z := [size]float64{size - 1: 1}
		for m, count := range testkit.Must(c.Centred(t.Context(), draw(rng, p), p)) {
			z[m] = count / math.Sqrt(variances[m])
		}
		for a := range z {
			for b := range z {
				sums[a][b] += z[a] * z[b]
				squares[a][b] += z[a] * z[b] * z[a] * z[b]
			}
		}
	}
	for a, m := range All {
		for b := a; b < size; b++ {
			mean, want := sums[a][b]/replicates, 0.0
			if a == b {
				want = 1
			}
			se := math.Sqrt((squares[a][b]/replicates - mean*mean) / replicates)
			if !(math.Abs(mean-want) < 4*se) {
				t.Errorf("%v times statistic %d has mean %.4f ± %.4f, want %v", m, b, mean, se, want)
			}
		}
	}
}

func TestNoAllocationPerGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	p := randomBlocks(rng, 70, 3, rng.Float64)
	g := draw(rng, p)
	for _, path := range everyPath(All...) {
		given := path.given(p)
		allocations := testing.AllocsPerRun(5, func() {
			testkit.Must(path.counter.Centred(t.Context(), g, given))
			testkit.Must(path.counter.Variances(t.Context(), given))
		})
		if allocations > 0 {
			t.Errorf("%s allocates %v times", path.name, allocations)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, path := range everyPath(All...) {
		if _, err := path.counter.Centred(ctx, network.New(5, nil), path.given(model.Uniform(5, 0.5))); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error %v", path.name, err)
		}
	}
}

func TestParse(t *testing.T) {
	for _, names := range [][]string{{"square"}, {"paw", "paw"}, {""}} {
		if _, err := Parse(names...); err == nil {
			t.Errorf("%q is accepted", names)
		}
	}
	for k, m := range testkit.Must(Parse(Names(All)...)) {
		if m != All[k] || m.Edges() != len(patterns[m]) {
			t.Errorf("%v reads back as %v, with %d edges", All[k], m, m.Edges())
		}
	}
}
