package gof

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

func TestLeiCorrectionEqualsDenseEigenvalues(t *testing.T) {
	const n = 70
	h0, o := uniformModel(t, n, 0.1), Options{Test: "spectral", Fit: Fit{Method: "er"}, Calibration: "lei-bootstrap"}
	eachGraph(t, blockModel(t, n, []float64{.2, .05}, []float64{.05, .2}), 5, func(d *sampler.Draw) error {
		fitted := model.Uniform(n, d.Graph.Density())
		keys := make([]stream.Key, 50)
		for k := range keys {
			keys[k] = d.Key.Named("lei-bootstrap").Child(uint64(k))
		}
		var lowest, highest []float64
		testkit.NoError(t, testkit.Must(sampler.New(t.Context(), model.Fixed(fitted), true)).NewWorker().Sample(t.Context(), keys,
			func(_ int, drawn *sampler.Draw) error {
				low, high := denseExtremes(drawn.Graph, fitted)
				lowest, highest = append(lowest, low), append(highest, high)
				return nil
			}))
		low, high := denseExtremes(d.Graph, fitted)
		want := -1.2065336 + 1.2679831*max((high-stat.Mean(highest, nil))/stat.StdDev(highest, nil), (stat.Mean(lowest, nil)-low)/stat.StdDev(lowest, nil))
		if got := judgeOne(t, o, h0, d); !(math.Abs(got.Statistic-want) < 0.01) || (got.P <= 0.05) != (want > 1.4538) {
			t.Errorf("T = %g, with p = %g; want %g", got.Statistic, got.P, want)
		}
		return nil
	})
}

// The correction is not exact: its 50 draws leave the level a little above 5%.
func TestLeiCorrectionMendsTheLevel(t *testing.T) {
	n, graphs, densities := 60, 300, []float64{0.05}
	if testenv.InCI() {
		n, graphs, densities = 200, 1000, []float64{0.03, 0.1, 0.3}
	}
	for _, p := range densities {
		h0 := uniformModel(t, n, p)
		got, defined := rejections(simulate(t, Options{Test: "spectral", Fit: Fit{Method: "er"}, Calibration: "lei-bootstrap"}, h0, h0, graphs))
		t.Logf("at p = %g it rejects %.4f", p, got)
		if math.Abs(got-0.056) > 3.5*math.Sqrt(0.056*0.944/defined) {
			t.Errorf("at p = %g it rejects %g", p, got)
		}
	}
}
