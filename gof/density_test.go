package gof_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
)

func twoBlocks(n int, share, within, between float64) model.Model {
	return testkit.Must(model.SBM{Proportions: []float64{share, 1 - share}, Probs: [][]float64{{within, between}, {between, within}}}.New(n))
}

var edgeAndTriangleParts = gof.Options{Test: "subgraph-density", Motifs: []string{"edge", "triangle"}, Parts: true}

// eachLabelledGraph visits every labelling and graph of a two-block model, with its probability.
func eachLabelledGraph(m *model.Graphon, visit func(d *sampler.Draw, chance float64)) {
	shares, probs, _ := m.Blocks()
	for labels := range 1 << m.N() {
		for graph := range 1 << int(model.Pairs(m.N())) {
			var edges []network.Edge
			latent, chance, pair := make([]float64, m.N()), 1.0, 0
			for i := range m.N() {
				latent[i] = []float64{0.01, 0.99}[labels>>i&1]
				chance *= shares[labels>>i&1]
				for j := range i {
					p := probs[labels>>i&1][labels>>j&1]
					if graph>>pair&1 == 1 {
						edges = append(edges, network.Edge{From: int32(i), To: int32(j)})
					} else {
						p = 1 - p
					}
					chance, pair = chance*p, pair+1
				}
			}
			visit(&sampler.Draw{Graph: network.New(m.N(), edges), Latent: latent}, chance)
		}
	}
}

func TestDensityPartsByEnumeration(t *testing.T) {
	lopsided := testkit.Must(model.SBM{Proportions: []float64{0.3, 0.7}, Probs: [][]float64{{0.9, 0.2}, {0.2, 0.5}}}.New(5))
	for _, truth := range []model.Model{lopsided, twoBlocks(4, 0.5, 0.8, 0.1)} {
		test := testkit.Must(gof.New(gof.Options{Test: "subgraph-density", Parts: true}))
		p := testkit.Must(test.Prepare(t.Context(), &gof.Setting{Truth: truth, H0: truth}))
		evaluate, names := p.NewEvaluator(), test.Rows()
		means, variances := make([]float64, len(names)), make([]float64, len(names))
		eachLabelledGraph(truth.(*model.Graphon), func(d *sampler.Draw, chance float64) {
			for row, r := range rowsOn(t, p, evaluate, d) {
				means[row] += chance * r.Statistic
				variances[row] += chance * (r.Statistic - r.NullMean) * (r.Statistic - r.NullMean)
			}
		})
		known := 0
		for row, theory := range p.Theory() {
			if truth.N() == 4 && row >= slices.Index(names, "subgraph-density:four-star") {
				break
			}
			if !(math.Abs(means[row]-theory.Truth.Mean) < 1e-12) {
				t.Errorf("%s has mean %v, not %v", names[row], means[row], theory.Truth.Mean)
			}
			if theory.Truth.SD > 0 {
				testkit.Close(t, names[row]+": sd", theory.Truth.SD, math.Sqrt(variances[row]), 1e-9)
				known++
			}
		}
		if known != 8 {
			t.Errorf("%d rows have an sd, want the edge, the triangle and their random parts", known)
		}
	}
}

func TestDensityPartsAddUp(t *testing.T) {
	intercept := -1.0
	for _, truth := range []model.Model{twoBlocks(50, 0.2, 0.8, 0.1), testkit.Must(model.Logistic{Coef: []float64{1}, Intercept: &intercept}.New(50))} {
		rows := simulateRows(t, prepared(t, edgeAndTriangleParts, truth, truth), truth, 5)
		for _, group := range [][][]gof.Result{rows[:4], rows[4:]} {
			for r, whole := range group[0] {
				sum := 0.0
				for _, part := range group[1:] {
					sum += part[r].Statistic
				}
				testkit.Close(t, "the sum of the parts", sum, whole.Statistic, 1e-13)
			}
		}
	}
}

// The labels' part is left out: it moves in steps, which a continuous law cannot match.
func TestDensitiesFollowTheirLimitLaws(t *testing.T) {
	for _, truth := range []model.Model{twoBlocks(200, 0.5, 0.8, 0.1), twoBlocks(200, 0.5, 0.2, 0.9), testkit.Must(model.ER{P: 0.4}.New(200))} {
		p := prepared(t, edgeAndTriangleParts, truth, truth)
		rows := simulateRows(t, p, truth, 2000)
		for _, row := range []int{0, 3, 4, 7, 8, 9} {
			for _, prob := range []float64{0.05, 0.5, 0.95} {
				quantile := p.Theory()[row].Law.Quantile(prob)
				checkMean(t, fmt.Sprintf("%s, row %d: the share below a quantile", truth.Key(), row), rows[row], func(r gof.Result) float64 {
					return max(0, math.Copysign(1, quantile-r.Z))
				}, prob)
			}
		}
	}
}

// With equal blocks, n·(t − mean) tends to ±0.35·(χ² − 1) from the labels, plus
// a normal variable of variance 1/4 from the edges.
func TestLimitLawsOfTheEdgeDensity(t *testing.T) {
	const n = 10_000
	lawsOf := func(m model.Model) (whole, labels gof.Law) {
		theory := prepared(t, edgeAndTriangleParts, m, m).Theory()
		return theory[0].Law, theory[2].Law
	}
	if whole, labels := lawsOf(twoBlocks(n, 0.2, 0.8, 0.1)); whole != gof.Normal || labels != gof.Normal {
		t.Errorf("unequal blocks give %v and %v, not normal laws", whole, labels)
	}
	whole, labels := lawsOf(twoBlocks(n, 0.5, 0.8, 0.1))
	mirroredWhole, mirroredLabels := lawsOf(twoBlocks(n, 0.5, 0.1, 0.8))
	for _, z := range []float64{-2, -0.5, 0, 1, 5} {
		convolution := quad.Fixed(func(x float64) float64 {
			return math.Exp(-x*x/2) / math.Sqrt(2*math.Pi) * gof.Normal.CDF((z*math.Sqrt(0.495)-0.35*(x*x-1))/0.5)
		}, -9, 9, 400, nil, 0)
		testkit.Close(t, "the whole's law", whole.CDF(z), convolution, 1e-9)
		testkit.Close(t, "its mirror image", mirroredWhole.Survival(-z), convolution, 1e-9)
		testkit.Close(t, "its quantile", 10+whole.Quantile(convolution), 10+z, 1e-9)

		chiSquared := math.Erf(math.Sqrt(max(0, 1+math.Sqrt2*z) / 2))
		testkit.Close(t, "the labels' law", labels.CDF(z), chiSquared, 1e-12)
		testkit.Close(t, "its mirror image", mirroredLabels.Survival(-z), chiSquared, 1e-12)
		if chiSquared > 0 {
			testkit.Close(t, "its quantile", 10-mirroredLabels.Quantile(1-chiSquared), 10+z, 1e-9)
		}
	}
}
