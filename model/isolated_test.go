package model_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

func TestIsolatedShareIsThatOfTheGraphs(t *testing.T) {
	const n, graphs = 50, 4000
	sparse := model.Adjust{Density: new(0.03)}
	for _, m := range []model.Model{
		testkit.Must(model.ER{P: 0.03}.New(n)),
		testkit.Must(model.SBM{Proportions: []float64{0.1, 0, 0.9}, Probs: [][]float64{{9, 1, 3}, {1, 1, 1}, {3, 1, 1}}, Adjust: sparse}.New(n)),
		testkit.Must(model.EDD{Degree: testkit.Func("u"), Adjust: sparse}.New(n)),
		testkit.Must(model.General{Phi: testkit.Func("exp(-4 * max(u, v))"), Adjust: sparse}.New(n)),
	} {
		keys, shares := make([]stream.Key, graphs), make([]float64, graphs)
		for k := range keys {
			keys[k] = sampler.Root(1, m).Child(uint64(k))
		}
		testkit.NoError(t, testkit.Must(sampler.New(t.Context(), m, false)).NewWorker().Sample(t.Context(), keys, func(k int, d *sampler.Draw) error {
			for _, degree := range d.Graph.Degrees() {
				shares[k] += float64(1-min(1, degree)) / n
			}
			return nil
		}))
		mean, sd := stat.MeanStdDev(shares, nil)
		if got := model.IsolatedShare(m); !(math.Abs(got-mean) < 4*sd/math.Sqrt(graphs)) {
			t.Errorf("%s: the share is %g, and %g in the graphs", m.Key(), got, mean)
		}
	}
}
