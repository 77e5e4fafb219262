package sampler

import (
	"maps"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/stream"
)

type wholeLaw = map[uint64]float64

// drawer returns a function that gives one graph of a model after another.
func drawer(t *testing.T, m model.Model) func() *network.Graph {
	worker, replicate := testkit.Must(New(t.Context(), m, true)).NewWorker(), uint64(0)
	return func() (g *network.Graph) {
		replicate++
		testkit.NoError(t, worker.Sample(t.Context(), []stream.Key{Root(1, m).Child(replicate)}, func(_ int, d *Draw) error {
			g = d.Graph.Space().New(slices.Clone(d.Graph.Links()))
			if !slices.Equal(g.Degrees(), d.Graph.Degrees()) {
				t.Fatal("the degrees are not those of the edges")
			}
			return nil
		}))
		return g
	}
}

// mixedLaw averages over the traits of the vertices, each of which takes some values with equal chances.
func mixedLaw(space network.Space, values []float64, reciprocity float64, p func(i, j int, traits []float64) float64) wholeLaw {
	law, traits := wholeLaw{}, make([]float64, space.Vertices())
	var graphs []*network.Graph
	testkit.EachGraph(space, func(g *network.Graph) { graphs = append(graphs, g) })
	for index := range int(math.Pow(float64(len(values)), float64(len(traits)))) {
		for v := range traits {
			traits[v], index = values[index%len(values)], index/len(values)
		}
		for _, g := range graphs {
			law[testkit.Code(g)] += testkit.Chance(g, reciprocity, func(i, j int) float64 { return p(i, j, traits) })
		}
	}
	return law
}

func midpoints(count int) (values []float64) {
	for k := range count {
		values = append(values, (float64(k)+0.5)/float64(count))
	}
	return values
}

func bit(a, b int) uint64 { return 1 << network.PairIndex(a, b) }

func degreeIn(code uint64, node, n int) (degree float64) {
	for other := range n {
		if other != node && code&bit(node, other) != 0 {
			degree++
		}
	}
	return degree
}

// after applies a random change to each graph of a law.
func after(law wholeLaw, change func(code uint64, add func(code uint64, chance float64))) wholeLaw {
	next := wholeLaw{}
	for _, code := range slices.Sorted(maps.Keys(law)) {
		change(code, func(to uint64, chance float64) { next[to] += law[code] * chance })
	}
	return next
}

func ringLaw(n int, rewire float64) wholeLaw {
	var ring uint64
	for i := range n {
		ring |= bit(i, (i+1)%n)
	}
	law := wholeLaw{ring: 1}
	for i := range n {
		law = after(law, func(code uint64, add func(uint64, float64)) {
			free := float64(n-1) - degreeIn(code, i, n)
			add(code, 1-rewire*min(1, free))
			for j := range n {
				if j != i && code&bit(i, j) == 0 {
					add(code&^bit(i, (i+1)%n)|bit(i, j), rewire/free)
				}
			}
		})
	}
	return law
}

// growthLaw is that of preferential attachment with two links.
func growthLaw(n int, power float64) wholeLaw {
	law := wholeLaw{bit(0, 1) | bit(0, 2) | bit(1, 2): 1}
	for i := 3; i < n; i++ {
		law = after(law, func(code uint64, add func(uint64, float64)) {
			weight, total := func(j int) float64 { return math.Pow(degreeIn(code, j, n), power) }, 0.0
			for j := range i {
				total += weight(j)
			}
			for pick := range i * i {
				a, b := pick/i, pick%i
				if a != b {
					add(code|bit(i, a)|bit(i, b), weight(a)/total*weight(b)/(total-weight(a)))
				}
			}
		})
	}
	return law
}

func closedLaw(law wholeLaw, n int, closure float64) wholeLaw {
	return after(law, func(code uint64, add func(uint64, float64)) {
		testkit.EachGraph(network.Space{Nodes: n}, func(g *network.Graph) {
			add(testkit.Code(g), testkit.Chance(g, 0, func(i, j int) (p float64) {
				for k := range n {
					if k != i && k != j && code&bit(i, k) != 0 && code&bit(j, k) != 0 {
						p = closure
					}
				}
				return max(p, float64(min(1, code&bit(i, j))))
			}))
		})
	})
}

func TestWholeLawsOfTinyGraphs(t *testing.T) {
	three, four := network.Space{Nodes: 3}, network.Space{Nodes: 4}
	arcs, modes := network.Space{Nodes: 3, Kind: network.Directed}, network.Space{Nodes: 5, Kind: network.Bipartite, Rows: 2}
	directed, tied, bipartite := model.Adjust{Kind: network.Directed}, model.Adjust{Kind: network.Directed, Reciprocity: 0.6}, model.Adjust{Kind: network.Bipartite, Rows: 2}
	none, halves, weights := []float64{0}, []float64{0.5, 0.5}, []float64{0.5, 1.6}
	twoWeights := model.WeightsOf(testkit.Func("ifelse(u < 0.5, 0.5, 1.6)"))
	matrix, probs := [][]float64{{0, 0.2, 0.7}, {0.5, 0, 0.1}, {0.3, 0.9, 0}}, [][]float64{{0.6, 0.1}, {0.1, 0.4}}
	constant := func(p float64) func(int, int, []float64) float64 {
		return func(int, int, []float64) float64 { return p }
	}
	byMatrix := func(first int) func(int, int, []float64) float64 {
		return func(i, j int, _ []float64) float64 { return matrix[i][j-first] }
	}
	product := func(i, j int, w []float64) float64 { return min(1, 0.5*w[i]*w[j]) }
	gaussian := model.Gaussian(0, 5, 1).Nodes(0)
	logistic := func(nodes int) func(int, int, []float64) float64 {
		return func(i, j int, _ []float64) float64 {
			return 1 / (1 + math.Exp(math.Abs(gaussian[i]-gaussian[j%nodes])-0.5))
		}
	}
	uniform := testkit.Must(model.ER{P: 0.4}.New(4))
	for name, c := range map[string]struct {
		model model.Model
		law   wholeLaw
	}{
		"directed er":        {testkit.Must(model.ER{P: 0.3, Adjust: directed}.New(6)), mixedLaw(arcs, none, 0, constant(0.3))},
		"sparse directed er": {testkit.Must(model.ER{P: 0.03, Adjust: tied}.New(6)), mixedLaw(arcs, none, 0.6, constant(0.03))},
		"bipartite er":       {testkit.Must(model.ER{P: 0.3, Adjust: bipartite}.New(5)), mixedLaw(modes, none, 0, constant(0.3))},
		"reciprocal her":     {testkit.Must(model.HER{P: testkit.Must(model.NewMatrixOf(network.Directed, matrix)), Adjust: tied}.New(6)), mixedLaw(arcs, none, 0.6, byMatrix(3))},
		"bipartite her":      {testkit.Must(model.HER{P: testkit.Must(model.NewMatrixOf(network.Bipartite, matrix[:2])), Adjust: bipartite}.New(5)), mixedLaw(modes, none, 0, byMatrix(2))},
		"directed logistic":  {testkit.Must(model.Logistic{Coef: []float64{-1}, Intercept: new(0.5), Adjust: tied}.New(6)), mixedLaw(arcs, none, 0.6, logistic(3))},
		"bipartite logistic": {testkit.Must(model.Logistic{Coef: []float64{-1}, Intercept: new(0.5), Adjust: bipartite}.New(5)), mixedLaw(modes, none, 0, logistic(5))},
		"directed sbm": {
			testkit.Must(model.SBM{Labels: []int32{0, 1, 0}, Probs: [][]float64{{0.6, 0.1}, {0.8, 0.4}}, Adjust: directed}.New(6)),
			mixedLaw(arcs, none, 0, func(i, j int, _ []float64) float64 { return [][]float64{{0.6, 0.1}, {0.8, 0.4}}[i%2][(j-3)%2] }),
		},
		"bipartite sbm": {
			testkit.Must(model.SBM{Proportions: halves, Probs: matrix[:2], Adjust: bipartite}.New(5)), mixedLaw(modes, none, 0, byMatrix(2)),
		},
		"dcsbm": {
			testkit.Must(model.DCSBM{Proportions: halves, Probs: probs, Weights: twoWeights}.New(4)),
			mixedLaw(four, []float64{0, 1, 2, 3}, 0, func(i, j int, x []float64) float64 {
				a, b := int(x[i]), int(x[j])
				return min(1, probs[a/2][b/2]*weights[a%2]*weights[b%2])
			}),
		},
		"reciprocal dcsbm": {testkit.Must(model.DCSBM{Proportions: []float64{1}, Probs: [][]float64{{0.5}}, Weights: twoWeights, Adjust: tied}.New(6)), mixedLaw(arcs, weights, 0.6, product)},
		"bipartite dcsbm":  {testkit.Must(model.DCSBM{Proportions: []float64{1}, Probs: [][]float64{{0.5}}, Weights: twoWeights, Adjust: bipartite}.New(5)), mixedLaw(modes, weights, 0, product)},
		"mmsbm": {
			testkit.Must(model.MMSBM{Probs: [][]float64{{1, 0}, {0, 0.7}}, Mixing: 1}.New(3)),
			mixedLaw(three, midpoints(30), 0, func(i, j int, x []float64) float64 { return x[i]*x[j] + 0.7*(1-x[i])*(1-x[j]) }),
		},
		"latent": {
			testkit.Must(model.Latent{Dim: 1, Positions: "cube", Kernel: testkit.Func("exp(-3 * u)")}.New(3)),
			mixedLaw(three, midpoints(50), 0, func(i, j int, x []float64) float64 { return math.Exp(-3 * math.Abs(x[i]-x[j])) }),
		},
		"capped graphon": {
			testkit.Must(model.General{Phi: testkit.Func("3 * u * v"), Cap: true}.New(3)),
			mixedLaw(three, midpoints(40), 0, func(i, j int, x []float64) float64 { return min(1, 3*x[i]*x[j]) }),
		},
		"small world":          {testkit.Must(model.SmallWorld{Neighbours: 2, Rewire: 0.4}.New(5)), ringLaw(5, 0.4)},
		"preferential":         {testkit.Must(model.Preferential{Links: 2, Power: 1}.New(6)), growthLaw(6, 1)},
		"preferential, convex": {testkit.Must(model.Preferential{Links: 2, Power: 2}.New(6)), growthLaw(6, 2)},
		"closure":              {testkit.Must(model.Closed(uniform, 0.5)), closedLaw(mixedLaw(four, none, 0, constant(0.4)), 4, 0.5)},
		"observed":             {model.Observed(uniform, 0.5, three), mixedLaw(three, none, 0, constant(0.2))},
	} {
		t.Run(name, func(t *testing.T) { testkit.CheckLaw(t, c.law, 20_000, drawer(t, c.model)) })
	}
}

// The sizes end within a panel and a tile, and just past them.
func TestEveryTwoSidedRouteKeepsToItsSpace(t *testing.T) {
	for _, space := range []network.Space{
		{Nodes: 65, Kind: network.Directed}, {Nodes: 300, Kind: network.Directed}, {Nodes: 400, Kind: network.Bipartite, Rows: 70}, {Nodes: 131, Kind: network.Bipartite, Rows: 128},
	} {
		for _, density := range []float64{0.004, 0.3} {
			a := model.Adjust{Kind: space.Kind, Rows: space.Rows, Density: &density}
			for _, m := range []model.Model{
				testkit.Must(model.SBM{Proportions: []float64{0.3, 0.7}, Probs: [][]float64{{2, 1}, {0.5, 1}}, Adjust: a}.New(space.Vertices())),
				testkit.Must(model.Logistic{Coef: []float64{-1}, Adjust: a}.New(space.Vertices())),
			} {
				checkMeanDegrees(t, m, 100)
			}
		}
	}
}

func checkMeanDegrees(t *testing.T, m model.Model, draws int) {
	var want model.DegreeMoments
	testkit.NoError(t, want.Compute(t.Context(), testkit.Must(m.Form().Probabilities(t.Context()))))
	sums, draw := make([]float64, m.N()), drawer(t, m)
	for range draws {
		g := draw()
		testkit.NoError(t, g.Space().Check(g.Links(), make([]int, g.EdgeCount())))
		for v, degree := range g.Degrees() {
			sums[v] += float64(degree) - want.Mean[v]
		}
	}
	squares := 0.0
	for v, sum := range sums {
		squares += sum * sum / (float64(draws) * want.Variance[v])
	}
	n := float64(m.N())
	if math.Abs(squares-n) > 4.5*math.Sqrt(2*n) {
		t.Errorf("%s: χ² of the degrees is %.0f over %.0f vertices", m.Key(), squares, n)
	}
}

func TestMeanDegreeIsMetAfterTheCap(t *testing.T) {
	const n, degree, draws = 600, 12.0, 150
	a := model.Adjust{Density: new(degree / (n - 1)), Cap: true}
	probs := [][]float64{{30, 1}, {1, 30}}
	for _, m := range []model.Model{
		testkit.Must(model.DCSBM{Proportions: []float64{0.2, 0.8}, Probs: probs, Weights: model.Pareto(1.5), Adjust: a}.New(n)),
		testkit.Must(model.DCSBM{Proportions: []float64{0.5, 0.5}, Probs: probs, Weights: model.LogNormal(1.5), Adjust: a}.New(n)),
		testkit.Must(model.MMSBM{Probs: probs, Mixing: 0.1, Adjust: a}.New(n)),
		testkit.Must(model.Latent{Dim: 3, Positions: "cube", Adjust: a}.New(n)),
		testkit.Must(model.Latent{Dim: 2, Positions: "torus", Kernel: testkit.Func("u^-3"), Adjust: a}.New(n)),
		testkit.Must(model.Latent{Dim: 2, Positions: "sphere", Kernel: testkit.Func("max(0, v)^9"), Adjust: a}.New(n)),
		testkit.Must(model.Latent{Dim: 4, Positions: "normal", Kernel: testkit.Func("exp(-2 * u)"), Adjust: a}.New(n)),
		testkit.Must(model.EDD{Degree: testkit.Func("u^12"), Adjust: a}.New(n)),
	} {
		var degrees []float64
		draw := drawer(t, m)
		for range draws {
			degrees = append(degrees, 2*float64(draw().EdgeCount())/n)
		}
		mean, sd := stat.MeanStdDev(degrees, nil)
		if math.Abs(mean-degree) > 4*sd/math.Sqrt(draws) {
			t.Errorf("%s: the mean degree is %.3f ± %.3f", m.Key(), mean, sd/math.Sqrt(draws))
		}
	}
}
