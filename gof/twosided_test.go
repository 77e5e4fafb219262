package gof

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/stream"
)

// evaluatorOf returns the theory of a test's rows, and a function that tests one graph.
func evaluatorOf(t *testing.T, o Options, truth, h0 model.Model) ([]Theory, func(*network.Graph) []Result) {
	o.Graph = h0.Form().Kind
	prepared := testkit.Must(testkit.Must(New(o)).Prepare(t.Context(), &Setting{Seed: 1, Truth: truth, H0: h0}))
	evaluate := prepared.NewEvaluator()
	return prepared.Theory(), func(g *network.Graph) []Result {
		results := make([]Result, len(prepared.Theory()))
		testkit.NoError(t, evaluate(t.Context(), &sampler.Draw{Graph: g}, results))
		return results
	}
}

// chances returns a function of two vertices.
func chances(t *testing.T, m model.Model) func(i, j int) float64 {
	p := testkit.Must(m.Form().Probabilities(t.Context()))
	return func(i, j int) float64 {
		value := []float64{0}
		p.Pairs([]network.Edge{{From: int32(i), To: int32(j)}}, value)
		return value[0]
	}
}

// twoSidedModels returns pairs of a truth and an h0: with any probabilities, and with blocks.
func twoSidedModels(space network.Space, reciprocity float64) (pairs [][2]model.Model) {
	a := model.Adjust{Kind: space.Kind, Rows: space.Rows, Reciprocity: reciprocity}
	general := testkit.Must(model.Logistic{Coef: []float64{-0.8}, Intercept: new(0.2), Adjust: a}.New(space.Vertices()))
	blocks := testkit.Must(model.SBM{Proportions: []float64{0.7, 0.3}, Probs: [][]float64{{0.5, 0.2}, {0.7, 0.35}}, Adjust: a}.New(space.Vertices()))
	return [][2]model.Model{{general, general}, {blocks, blocks}, {general, blocks}, {blocks, general}}
}

func TestTwoSidedMomentsByEnumeration(t *testing.T) {
	arcs, modes := network.Space{Nodes: 4, Kind: network.Directed}, network.Space{Nodes: 7, Kind: network.Bipartite, Rows: 3}
	for _, pair := range slices.Concat(twoSidedModels(arcs, 0), twoSidedModels(arcs, 0.4), twoSidedModels(modes, 0)) {
		truth, p := pair[0], chances(t, pair[0])
		for _, name := range []string{"degree", "motif"} {
			theory, evaluate := evaluatorOf(t, Options{Test: name}, truth, pair[1])
			sums, squares := make([]float64, len(theory)), make([]float64, len(theory))
			testkit.EachGraph(model.SpaceOf(truth), func(g *network.Graph) {
				chance := testkit.Chance(g, truth.Form().Reciprocity, p)
				for row, r := range evaluate(g) {
					sums[row], squares[row] = sums[row]+chance*r.Statistic, squares[row]+chance*r.Statistic*r.Statistic
				}
			})
			if math.IsNaN(theory[0].Truth.SD) != (name == "motif" && truth != pair[1]) {
				t.Errorf("%s on %s has the moments %v", name, truth.Key(), theory[0].Truth)
			}
			for row, known := range theory {
				sd := math.Sqrt(squares[row] - sums[row]*sums[row])
				if math.Abs(sums[row]-known.Truth.Mean) > 1e-7 || math.Abs(sd-known.Truth.SD) > 1e-7 {
					t.Errorf("%s row %d on %s: enumeration gives %g and %g, not %v", name, row, truth.Key(), sums[row], sd, known.Truth)
				}
			}
		}
	}
}

func drawOne(t *testing.T, m model.Model) *network.Graph {
	var sample model.Sample
	testkit.NoError(t, sampler.DrawOnce(t.Context(), m, stream.New(1, "one").Rand(), &sample))
	return model.SpaceOf(m).New(sample.Edges)
}

// bruteDirected sums a product over the copies of each directed motif.
func bruteDirected(n int, w func(i, j int) float64) (sums [6]float64) {
	for triple := range n * n * n {
		i, j, k := triple/n/n, triple/n%n, triple%n
		if i < j && k == 0 {
			sums[3] += w(i, j) * w(j, i)
		}
		if i != j && j != k && i != k {
			for m, product := range []float64{w(i, j) * w(i, k) / 2, w(j, i) * w(k, i) / 2, w(i, j) * w(j, k), 0, w(i, j) * w(j, k) * w(i, k), w(i, j) * w(j, k) * w(k, i) / 3} {
				sums[m] += product
			}
		}
	}
	return sums
}

func TestDirectedMotifsByBruteForce(t *testing.T) {
	const n = 23
	for _, pair := range twoSidedModels(network.Space{Nodes: n, Kind: network.Directed}, 0) {
		g, p := drawOne(t, pair[0]), chances(t, pair[1])
		counts := bruteDirected(n, func(i, j int) float64 { return kernel.Indicator(g.Bits().Has(i, n+j)) - p(i, n+j) })
		variances := bruteDirected(n, func(i, j int) float64 { return p(i, n+j) * (1 - p(i, n+j)) })
		_, evaluate := evaluatorOf(t, Options{Test: "motif"}, pair[0], pair[1])
		for row, r := range evaluate(g) {
			testkit.Close(t, motif.Directed[row], r.Z, counts[row]/math.Sqrt(variances[row]), 1e-5)
		}
	}
}

func TestTwoSidedSpectralIsASingularValue(t *testing.T) {
	for _, space := range []network.Space{{Nodes: 30, Kind: network.Directed}, {Nodes: 50, Kind: network.Bipartite, Rows: 30}} {
		for _, pair := range twoSidedModels(space, 0) {
			g, p := drawOne(t, pair[0]), chances(t, pair[1])
			residuals := mat.NewDense(30, g.N()-30, nil)
			residuals.Apply(func(i, j int, _ float64) float64 {
				if !space.Allows(i, 30+j) {
					return 0
				}
				return (kernel.Indicator(g.Bits().Has(i, 30+j)) - p(i, 30+j)) / math.Sqrt(p(i, 30+j)*(1-p(i, 30+j)))
			}, residuals)
			var svd mat.SVD
			svd.Factorize(residuals, mat.SVDNone)
			a, b := math.Sqrt(29.5), math.Sqrt(float64(g.N())-30.5)
			_, evaluate := evaluatorOf(t, Options{Test: "spectral"}, pair[0], pair[1])
			testkit.Close(t, "T", evaluate(g)[0].Statistic, (math.Pow(svd.Values(nil)[0], 2)-(a+b)*(a+b))/((a+b)*math.Cbrt(1/a+1/b)), 1e-7)
		}
	}
}

// Under Erdős–Rényi, the score test of an indicator is Pearson's χ² of a 2 × 2 table.
func TestScoreIsPearsonsChiSquared(t *testing.T) {
	for _, space := range []network.Space{{Nodes: 40}, {Nodes: 40, Kind: network.Directed}, {Nodes: 60, Kind: network.Bipartite, Rows: 20}} {
		truth := testkit.Must(model.SBM{
			Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.3, 0.2}, {0.2, 0.3}}, FixedLabels: true, Kind: space.Kind, Rows: space.Rows,
		}.New(space.Vertices()))
		g, labels := drawOne(t, truth), truth.Form().Labels()
		var cells [2][2]float64
		for j := range g.N() {
			for i := range j {
				cells[kernel.Bit(labels[i]%2 == labels[j]%2)][kernel.Bit(g.Bits().Has(i, j))] += kernel.Indicator(space.Allows(i, j))
			}
		}
		a, b, c, d := cells[0][0], cells[0][1], cells[1][0], cells[1][1]
		test := testkit.Must(New(Options{Test: "score", Terms: []string{"same(block)"}, Fit: Fit{Method: "er"}, Graph: space.Kind}))
		results := make([]Result, 1)
		evaluate := testkit.Must(test.Prepare(t.Context(), &Setting{Truth: truth, H0: truth})).NewEvaluator()
		testkit.NoError(t, evaluate(t.Context(), &sampler.Draw{Graph: g, Labels: labels}, results))
		testkit.Close(t, "z", results[0].Z, (a*d-b*c)*math.Sqrt((a+b+c+d)/((a+b)*(c+d)*(a+c)*(b+d))), 1e-6)
	}
}
