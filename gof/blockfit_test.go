package gof

import (
	"math"
	"testing"

	"simstudy/fit"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/sampler"
)

func TestBlockFitsReportBlocksAndAccuracy(t *testing.T) {
	truth := blockModel(t, 60, []float64{.8, .05, .05}, []float64{.05, .8, .05}, []float64{.05, .05, .8})
	for _, f := range []Fit{{Method: "spectral"}, {Method: "vem"}, {Method: "motif"}, {Method: "spectral", MinBlocks: 1, MaxBlocks: 5}, {Method: "vem", MinBlocks: 1, MaxBlocks: 5}} {
		for _, r := range simulate(t, Options{Test: "degree", Fit: f}, truth, truth, 3) {
			if r.Blocks != 3 || !(r.Accuracy > 0.98) {
				t.Errorf("%v finds %d blocks with accuracy %g", f, r.Blocks, r.Accuracy)
			}
		}
	}
	unlabelled := logisticModel(t, 30, 0.2)
	if r := simulate(t, Options{Test: "degree", Fit: Fit{Method: "vem", MinBlocks: 2, MaxBlocks: 2}}, unlabelled, unlabelled, 1)[0]; r.Reason != "" || !math.IsNaN(r.Accuracy) {
		t.Errorf("without true labels: %+v", r)
	}
}

// With estimated labels the degree test is that of the fitted exchangeable
// model; with given ones, that of the fitted independent edges.
func TestDegreeTakesBlockFits(t *testing.T) {
	truth := blockModel(t, 50, []float64{.6, .1}, []float64{.1, .2})
	eachGraph(t, truth, 3, func(d *sampler.Draw) error {
		fits, err := fit.VEM(t.Context(), d.Graph, 2, 2, d.Key.Named("fit"))
		if err != nil {
			return err
		}
		exchangeable, err := model.SBM{Proportions: fits[0].Proportions, Probs: fits[0].Probs}.New(50)
		if err != nil {
			return err
		}
		for method, h0 := range map[string]model.Model{"vem": exchangeable, "mle": model.Fixed(&fit.MLE(d.Graph, d.Labels, 2).Blocks)} {
			got := judgeOne(t, Options{Test: "degree", Fit: Fit{Method: method}}, truth, d)
			testkit.Close(t, method, got.Z, judgeOne(t, Options{Test: "degree"}, h0, d).Z, 1e-10)
		}
		return nil
	})
}
