package gof

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"simstudy/fit"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/statistic"
)

// denseT returns Lei's statistic from all the eigenvalues of the whole matrix.
func denseT(g *network.Graph, probabilities model.Probabilities) float64 {
	lowest, highest := denseExtremes(g, probabilities)
	return math.Pow(float64(g.N()), 2./3) * (max(-lowest, highest) - 2)
}

func denseExtremes(g *network.Graph, probabilities model.Probabilities) (lowest, highest float64) {
	n := float64(g.N())
	residuals, row := mat.NewSymDense(g.N(), nil), make([]float64, g.N())
	for i := range g.N() {
		probabilities.Row(i, row)
		for j, p := range row[:i] {
			y := 0.0
			if g.Bits().Has(i, j) {
				y = 1
			}
			if y != p {
				residuals.SetSym(i, j, (y-p)/math.Sqrt((n-1)*p*(1-p)))
			}
		}
	}
	var eigen mat.EigenSym
	eigen.Factorize(residuals, false)
	values := eigen.Values(nil)
	return values[0], values[g.N()-1]
}

func TestSpectralEqualsDenseEigenvalues(t *testing.T) {
	check := func(what string, got Result, d *sampler.Draw, p model.Probabilities) {
		if want := denseT(d.Graph, p); !(math.Abs(got.Statistic-want) < 1e-9) {
			t.Errorf("%s, n = %d: T = %.12g %s, want %.12g", what, p.N(), got.Statistic, got.Reason, want)
		}
	}
	for _, n := range []int{12, 65, 130} {
		logistic := logisticModel(t, n, 0.2)
		general, err := logistic.Form().Probabilities(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		truth := blockModel(t, n, []float64{1, .1, 0}, []float64{.1, .3, .6}, []float64{0, .6, .05})
		eachGraph(t, truth, 5, func(d *sampler.Draw) error {
			check("known", judgeOne(t, Options{Test: "spectral"}, logistic, d), d, general)
			check("er", judgeOne(t, Options{Test: "spectral", Fit: Fit{Method: "er"}}, truth, d), d, model.Uniform(n, d.Graph.Density()))
			check("mle", judgeOne(t, Options{Test: "spectral", Fit: Fit{Method: "mle"}}, truth, d), d, &fit.MLE(d.Graph, d.Labels, 3).Blocks)
			return nil
		})
	}
}

func TestSpectralSaysWhyItIsUndefined(t *testing.T) {
	path := &sampler.Draw{Graph: testkit.Graph(4, func(i, j int) bool { return i == j+1 })}
	certain, err := model.NewMatrix([][]float64{{0, 1, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		h0   model.Model
		d    *sampler.Draw
		want string
	}{
		{uniformModel(t, 4, 0), path, statistic.Impossible},
		{uniformModel(t, 4, 0), &sampler.Draw{Graph: network.New(4, nil)}, statistic.NoVariance},
		{model.Fixed(certain), path, statistic.NoVariance},
		{model.Fixed(certain), &sampler.Draw{Graph: network.New(4, nil)}, statistic.Impossible},
	} {
		if got := judgeOne(t, Options{Test: "spectral"}, c.h0, c.d); got.Reason != c.want || !math.IsNaN(got.P) {
			t.Errorf("against %s: %+v, want %q", c.h0.Key(), got, c.want)
		}
	}
}

func TestSpectralRejectsAboveTheUpperQuantile(t *testing.T) {
	// The 97.5% point of the Tracy–Widom law, from published tables.
	h0 := uniformModel(t, 10, 0.5)
	law := testkit.Must(newTest(t, Options{Test: "spectral"}).Prepare(t.Context(), &Setting{H0: h0})).Theory()[0].Law
	testkit.Close(t, "critical value", law.Quantile(0.95), 1.4538, 1e-4)
	testkit.Close(t, "p-value", law.Survival(1.4538), 0.05, 1e-4)
}

// The rates come from an independent implementation, and are taken to be as precise as these.
func TestRivalsMissTheirLevel(t *testing.T) {
	testenv.Slow(t)
	for test, rates := range map[string][3]float64{"spectral": {0.86, 0.11, 0.008}, "sgnq": {0.04, 0.012, 0}} {
		for i, p := range []float64{0.03, 0.1, 0.3} {
			h0, want := uniformModel(t, 200, p), rates[i]
			got, graphs := rejections(simulate(t, Options{Test: test, Fit: Fit{Method: "er"}}, h0, h0, 2000))
			name, mean := fmt.Sprint(test, " at p = ", p), (got+want)/2
			t.Logf("%s rejects %.4f", name, got)
			if math.Abs(got-want) > 4*math.Sqrt(2*mean*(1-mean)/graphs) {
				t.Errorf("%s rejects %g, want %g", name, got, want)
			}
		}
	}
}
