package gof_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"simstudy/formula"
	"simstudy/gof"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
	"simstudy/statistic"
	"simstudy/stream"
)

func rowsOn(t *testing.T, p gof.Prepared, evaluate gof.Evaluator, d *sampler.Draw) []gof.Result {
	t.Helper()
	results := make([]gof.Result, len(p.Theory()))
	if err := evaluate(t.Context(), d, results); err != nil {
		t.Fatal(err)
	}
	return results
}

// simulateRows returns each row's results on graphs from the truth.
func simulateRows(t *testing.T, p gof.Prepared, truth model.Model, replicates int) [][]gof.Result {
	t.Helper()
	keys, rows, evaluate := make([]stream.Key, replicates), make([][]gof.Result, len(p.Theory())), p.NewEvaluator()
	for r := range keys {
		keys[r] = stream.New(1, "motifs").Child(uint64(r))
	}
	err := testkit.Must(sampler.New(t.Context(), truth, true)).NewWorker().Sample(t.Context(), keys, func(_ int, d *sampler.Draw) error {
		for row, result := range rowsOn(t, p, evaluate, d) {
			rows[row] = append(rows[row], result)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// checkMean compares the mean of f with its expectation, in standard errors.
func checkMean(t *testing.T, what string, results []gof.Result, f func(gof.Result) float64, want float64) {
	t.Helper()
	var mean, square float64
	count := float64(len(results))
	for _, r := range results {
		mean, square = mean+f(r)/count, square+f(r)*f(r)/count
	}
	if se := math.Sqrt((square - mean*mean) / count); !(math.Abs(mean-want) <= 4*se) {
		t.Errorf("%s = %.4f ± %.4f, want %v", what, mean, se, want)
	}
}

// The table is Röllin's (2022), but for his 0.50 and 2.97 at K = 6.
func TestMotifTableOfRFID(t *testing.T) {
	table := [][8]float64{
		{0.00, -0.31, 0.01, -0.33, 0.05, -0.01, 0.13, -0.07},
		{71.48, 19.49, 8.72, 9.32, 9.87, 6.25, 1.02, -0.15},
		{11.32, 1.49, 1.53, 4.40, 7.96, 8.24, 8.20, 8.25},
		{136.27, 30.38, 22.25, 17.06, 13.43, 13.15, 12.31, 12.44},
		{44.32, 1.11, -1.74, -1.85, -0.41, 0.49, -1.24, -1.32},
		{44.23, -3.36, 4.55, 5.87, 7.85, 2.96, -0.52, 0.28},
	}
	g := testkit.Must(netfile.ReadFile(testenv.Shared(t, "networks/rfid/edges.csv"), netfile.Options{Nodes: testenv.Shared(t, "networks/rfid/nodes.csv")})).Graph
	labels, probs := numbersIn(testenv.Shared(t, "networks/rfid/sbm_labels.csv")), numbersIn(testenv.Shared(t, "networks/rfid/sbm_pi.csv"))
	for k := 1; k <= 8; k++ {
		blocks := model.Uniform(g.N(), g.Density())
		if k > 1 {
			blocks.Probs = make([][]float64, k)
			for a := range k {
				blocks.Probs[a] = make([]float64, k)
			}
			for _, row := range labels {
				blocks.Labels[int(row[0])-1] = int32(row[k-1]) - 1
			}
			for _, row := range probs {
				if a, b := int(row[1])-1, int(row[2])-1; int(row[0]) == k {
					blocks.Probs[a][b], blocks.Probs[b][a] = row[3], row[3]
				}
			}
		}
		p := prepared(t, gof.Options{Test: "motif", Motifs: motif.Names(motif.All)}, nil, model.Fixed(blocks))
		results := rowsOn(t, p, p.NewEvaluator(), &sampler.Draw{Graph: g})
		for row, want := range table {
			if !(math.Abs(results[row].Z-want[k-1]) <= 0.005) {
				t.Errorf("K = %d, %v: %.4f, want %.2f", k, motif.All[row], results[row].Z, want[k-1])
			}
		}
		if k == 1 {
			testkit.Close(t, "paw", results[motif.Paw].Z, 197.4998, 3e-7)
			testkit.Close(t, "four-star", results[motif.FourStar].Z, 438.0309, 2e-7)
		}
	}
}

func TestMotifsAreStandardUnderKnownModels(t *testing.T) {
	const n = 40
	sbm := model.SBM{Proportions: []float64{0.3, 0.7}, Probs: [][]float64{{0.6, 0.2}, {0.2, 0.4}}}
	intercept := -1.5
	for name, truth := range map[string]model.Model{
		"logistic":       testkit.Must(model.Logistic{Coef: []float64{0.5}, Intercept: &intercept}.New(n)),
		"block oracle":   testkit.Must(sbm.New(n)),
		"graphon oracle": testkit.Must(model.General{Phi: testkit.Must(testkit.Must(formula.Parse("(u + v)/2")).Bind(nil, "u", "v"))}.New(n)),
	} {
		rows := simulateRows(t, prepared(t, gof.Options{Test: "motif"}, truth, truth), truth, 3000)
		for row, m := range motif.Default {
			what := fmt.Sprintf("%s, %v: ", name, m)
			checkMean(t, what+"mean", rows[row], func(r gof.Result) float64 { return r.Z }, 0)
			checkMean(t, what+"variance", rows[row], func(r gof.Result) float64 { return r.Z * r.Z }, 1)
		}
		checkMean(t, name+": χ²", rows[len(motif.Default)], func(r gof.Result) float64 { return r.Statistic }, 7)
	}
}

func TestChiSquaredOfAFitLeavesOutTheEdge(t *testing.T) {
	truth := testkit.Must(model.ER{P: 0.3}.New(30))
	options := gof.Options{Test: "motif", Motifs: []string{"edge", "paw", "triangle"}, Fit: gof.Fit{Method: "er"}}
	rows := simulateRows(t, prepared(t, options, truth, truth), truth, 20)
	for r, edge := range rows[0] {
		if edge.Z != 0 {
			t.Errorf("the edge's Z is %v", edge.Z)
		}
		paw, triangle, sum := rows[1][r], rows[2][r], rows[3][r]
		testkit.Close(t, "χ²", sum.Statistic, paw.Z*paw.Z+triangle.Z*triangle.Z, 1e-12)
		testkit.Close(t, "its p-value", sum.P, math.Exp(-sum.Statistic/2), 1e-10) // two degrees of freedom
		testkit.Close(t, "the paw's p-value", paw.P, math.Erfc(math.Abs(paw.Z)/math.Sqrt2), 1e-12)
	}
}

func TestMotifsWithoutVariance(t *testing.T) {
	// Between two blocks alone there is no triangle, and so no paw.
	h0 := testkit.Must(model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0, 0.3}, {0.3, 1}}, FixedLabels: true}.New(20))
	test := testkit.Must(gof.New(gof.Options{Test: "motif"}))
	p := testkit.Must(test.Prepare(t.Context(), &gof.Setting{H0: h0}))
	for row, r := range rowsOn(t, p, p.NewEvaluator(), &sampler.Draw{Graph: network.New(20, nil)}) {
		name := test.Rows()[row]
		undefined := slices.Contains([]string{"motif:triangle", "motif:paw", "motif:chi2"}, name)
		if (r.Reason == statistic.NoVariance) != undefined || math.IsNaN(r.P) != undefined {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestMotifOptionsThatMeanNothing(t *testing.T) {
	for _, o := range []gof.Options{
		{Test: "motif", Motifs: []string{"pentagon"}},
		{Test: "motif", Parts: true},
		{Test: "subgraph-density", Tail: gof.Both},
		{Test: "subgraph-density", Calibration: "monte-carlo"},
	} {
		if _, err := gof.New(o); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
	er, fitted := testkit.Must(model.ER{P: 0.2}.New(20)), gof.Fit{Method: "er"}
	for _, o := range []gof.Options{{Test: "motif", Motifs: []string{"edge"}, Fit: fitted}, {Test: "subgraph-density", Fit: fitted}} {
		if _, err := testkit.Must(gof.New(o)).Check(er, er); err == nil {
			t.Errorf("%+v is accepted", o)
		}
	}
	for _, o := range []gof.Options{{Test: "motif"}, {Test: "subgraph-density", Parts: true}} {
		if _, err := testkit.Must(gof.New(o)).Check(twoBlocks(20, 0.2, 0.8, 0.1), twoBlocks(20, 0.5, 0.8, 0.1)); err == nil {
			t.Errorf("%s takes the positions of another model", o.Test)
		}
	}
}
