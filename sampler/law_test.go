package sampler

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/stream"
)

func keysOf(m model.Model, count int) []stream.Key {
	keys, root := make([]stream.Key, count), Root(1, m)
	for k := range keys {
		keys[k] = root.Child(uint64(k + 1))
	}
	return keys
}

func sample(t testing.TB, m model.Model, r route, edges bool, keys []stream.Key, visit func(d *Draw)) {
	t.Helper()
	w := testkit.Must(newSampler(t.Context(), m, edges, r)).NewWorker()
	if err := w.Sample(t.Context(), keys, func(_ int, d *Draw) error { visit(d); return nil }); err != nil {
		t.Fatal(err)
	}
}

// probabilitiesOf returns a function that gives the matrix that a draw should follow.
func probabilitiesOf(t *testing.T, m model.Model) func(d *Draw) model.Probabilities {
	if g, ok := m.(*model.Graphon); ok {
		return func(d *Draw) model.Probabilities { return g.Given(d.Latent) }
	}
	p := testkit.Must(m.Form().Probabilities(t.Context()))
	return func(*Draw) model.Probabilities { return p }
}

// lawOnFourNodes returns the probabilities of the 64 graphs. For a graphon it
// averages over positions of its own, far more than the test draws graphs.
func lawOnFourNodes(t *testing.T, m model.Model) (law [64]float64) {
	points, rng, given := 1, stream.New(1, "positions").Rand(), probabilitiesOf(t, m)
	if _, ok := m.(*model.Graphon); ok {
		points = 400_000
	}
	pairs := []network.Edge{{From: 1}, {From: 2}, {From: 2, To: 1}, {From: 3}, {From: 3, To: 1}, {From: 3, To: 2}}
	for range points {
		var p [6]float64
		given(&Draw{Latent: []float64{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()}}).Pairs(pairs, p[:])
		conditional := [64]float64{1 / float64(points)}
		for k, p := range p {
			for graph := range 1 << k {
				conditional[graph|1<<k], conditional[graph] = conditional[graph]*p, conditional[graph]*(1-p)
			}
		}
		for graph, p := range &conditional {
			law[graph] += p
		}
	}
	return law
}

func checkChiSquare(t *testing.T, what string, statistic float64, terms int) {
	t.Helper()
	if p := (distuv.ChiSquared{K: float64(terms)}).Survival(statistic); !(p > 1e-5) {
		t.Errorf("%s: χ² = %.1f on %d degrees of freedom, p = %.2g", what, statistic, terms, p)
	}
}

func TestWholeLawOnFourNodes(t *testing.T) {
	const draws = 200_000
	models, laws := families(4, 0.25), map[model.Model][64]float64{}
	models["her"] = testkit.Must(model.HER{P: testkit.Must(model.NewMatrix([][]float64{
		{0, 0.1, 0.9, 0.5}, {0.1, 0, 0.3, 1}, {0.9, 0.3, 0, 0.7}, {0.5, 1, 0.7, 0},
	}))}.New(4))
	for _, m := range models {
		laws[m] = lawOnFourNodes(t, m)
	}
	eachRoute(t, models, func(t *testing.T, m model.Model, r route) {
		var counts [64]float64
		sample(t, m, r, true, keysOf(m, draws), func(d *Draw) {
			graph := 0
			for _, e := range d.Graph.Edges() {
				graph |= 1 << network.PairIndex(e.From, e.To)
			}
			counts[graph]++
		})
		statistic, possible := 0.0, 0
		for graph, p := range laws[m] {
			if p > 0 {
				gap := counts[graph] - draws*p
				statistic += gap * gap / (draws * p)
				possible++
			} else if counts[graph] > 0 {
				t.Errorf("graph %06b is impossible, but was drawn", graph)
			}
		}
		checkChiSquare(t, "the 64 graphs", statistic, possible-1)
	})
}

// At 330 nodes a dense graph has several panels, and several tiles in a panel.
func TestEachPairHasItsOwnFrequency(t *testing.T) {
	const n, draws = 330, 150
	eachRoute(t, families(n, 0.15), func(t *testing.T, m model.Model, r route) {
		pairs := int(model.Pairs(n))
		residuals, variances, given := make([]float64, pairs), make([]float64, pairs), probabilitiesOf(t, m)
		sample(t, m, r, true, keysOf(m, draws), func(d *Draw) {
			for _, e := range d.Graph.Edges() {
				residuals[network.PairIndex(e.From, e.To)]++
			}
			_ = model.EachRow(t.Context(), given(d), func(i int, row []float64) {
				for j, p := range row {
					residuals[i*(i-1)/2+j] -= p
					variances[i*(i-1)/2+j] += p * (1 - p)
				}
			})
		})
		var squares []float64
		var total, totalVariance float64
		for k, residual := range residuals {
			total, totalVariance = total+residual, totalVariance+variances[k]
			if variances[k] > 0 {
				squares = append(squares, residual*residual/variances[k])
			}
			// Bernstein's inequality, at 1e-10 a pair.
			if math.Abs(residual) > math.Sqrt(2*24*variances[k])+16*min(1, 1e9*variances[k]) {
				t.Fatalf("pair %d is off by %.1f edges, with variance %.2g", k, residual, variances[k])
			}
		}
		mean, sd := stat.MeanStdDev(squares, nil)
		checkZ(t, "mean squared residual", (mean-1)/stat.StdErr(sd, float64(len(squares))))
		checkZ(t, "number of edges", total/math.Sqrt(totalVariance))
	})
}

func checkZ(t *testing.T, what string, z float64) {
	t.Helper()
	if !(math.Abs(z) < 4.5) {
		t.Errorf("%s is off by %.1f standard errors", what, z)
	}
}

// Below 2⁻⁸ every dense edge comes from a tie, and below 2⁻¹⁶ from a second tie.
func TestTiesKeepSmallProbabilities(t *testing.T) {
	const n = 500
	for density, draws := range map[float64]int{1e-3: 200, 5e-6: 2000} {
		models := families(n, density)
		delete(models, "general") // the same tie code as "product", at many times the cost
		eachRoute(t, models, func(t *testing.T, m model.Model, r route) {
			var counts []float64
			sample(t, m, r, false, keysOf(m, draws), func(d *Draw) { counts = append(counts, float64(d.Graph.EdgeCount())) })
			mean, sd := stat.MeanStdDev(counts, nil)
			checkZ(t, "number of edges", (mean-m.Density()*model.Pairs(n))/stat.StdErr(sd, float64(draws)))
		})
	}
}

func TestTwoFixedBlocks(t *testing.T) {
	const draws = 100_000
	m := testkit.Must(model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.5, 0.1}, {0.1, 0.5}}, FixedLabels: true}.New(10))
	eachRoute(t, map[string]model.Model{"fixed": m}, func(t *testing.T, m model.Model, r route) {
		var counts []float64
		sample(t, m, r, false, keysOf(m, draws), func(d *Draw) { counts = append(counts, float64(d.Graph.EdgeCount())) })
		mean, variance := stat.MeanVariance(counts, nil)
		checkZ(t, "mean", (mean-12.5)/math.Sqrt(7.25/draws))
		checkZ(t, "variance", (variance-7.25)/math.Sqrt((stat.Moment(4, counts, nil)-variance*variance)/draws))
	})
}

func TestExtremeProbabilities(t *testing.T) {
	const n = 300
	for p, want := range map[float64]int{0: 0, 1e-18: 0, 5e-324: 0, 1: n * (n - 1) / 2} {
		eachRoute(t, map[string]model.Model{
			"er":       testkit.Must(model.ER{P: p}.New(n)),
			"logistic": testkit.Must(model.Logistic{Coef: []float64{1}, Adjust: model.Adjust{Density: new(math.Ceil(p)), Scale: &p}}.New(n)),
			"edd":      testkit.Must(model.EDD{Degree: testkit.Func("u >= 0"), Adjust: model.Adjust{Scale: &p}}.New(n)),
			"general":  testkit.Must(model.General{Phi: testkit.Func("u + v >= 0"), Adjust: model.Adjust{Scale: &p}}.New(n)),
		}, func(t *testing.T, m model.Model, r route) {
			sample(t, m, r, true, keysOf(m, 20), func(d *Draw) {
				if got := len(d.Graph.Edges()); got != want || d.Graph.EdgeCount() != want {
					t.Fatalf("p = %g gave %d edges, want %d", p, got, want)
				}
			})
		})
	}
}

func TestMoreThanFourBillionPairs(t *testing.T) {
	const n = 100_000
	m := testkit.Must(model.ER{P: 2e-5}.New(n))
	sample(t, m, routeOf(m), true, keysOf(m, 1), func(d *Draw) {
		distinct, ends := map[int]bool{}, make([]float64, 10)
		for _, e := range d.Graph.Edges() {
			distinct[network.PairIndex(e.From, e.To)] = e.From != e.To
			ends[e.From*10/n]++
			ends[e.To*10/n]++
		}
		if len(distinct) != d.Graph.EdgeCount() {
			t.Errorf("%d of %d edges are distinct", len(distinct), d.Graph.EdgeCount())
		}
		checkZ(t, "number of edges", (float64(len(distinct))-99_999)/math.Sqrt(99_999))
		for _, count := range ends {
			checkZ(t, "ends in a tenth of the nodes", (count-19_999.8)/math.Sqrt(1.1*19_999.8))
		}
	})
}
