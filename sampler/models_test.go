package sampler

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
)

// families returns a model of each kind that the methods tell apart.
func families(n int, density float64) map[string]model.Model {
	adjust := model.Adjust{Density: &density, Seed: 1}
	probs, shares := [][]float64{{0.6, 0.2, 0}, {0.2, 0.4, 0.5}, {0, 0.5, 0.3}}, []float64{0.3, 0.45, 0.25}
	labels := make([]int32, n)
	for i := range labels {
		labels[i] = int32(i * i % 3)
	}
	return map[string]model.Model{
		"er":       testkit.Must(model.ER{P: density}.New(n)),
		"logistic": testkit.Must(model.Logistic{Coef: []float64{1, 1, 1}, Adjust: adjust}.New(n)),
		"masked":   testkit.Must(model.Logistic{Coef: []float64{1, -1}, Adjust: model.Adjust{Density: &density, Keep: new(0.7), Seed: 1}}.New(n)),
		"labelled": testkit.Must(model.SBM{Probs: probs, Labels: labels, Adjust: adjust}.New(n)),
		"sbm":      testkit.Must(model.SBM{Proportions: shares, Probs: probs, Adjust: adjust}.New(n)),
		"product":  testkit.Must(model.SBM{Proportions: shares, Probs: probs, Degree: testkit.Func("0.3 + u^0.5"), Adjust: adjust}.New(n)),
		"rank-one": testkit.Must(model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.16, 0.2}, {0.2, 0.25}}, Degree: testkit.Func("u^0.5"), Adjust: adjust}.New(n)),
		"general":  testkit.Must(model.General{Phi: testkit.Func("exp(-max(u, v)) + (abs(u - v) < 0.2) / 2"), Adjust: adjust}.New(n)),
	}
}

// eachRoute runs a subtest for every family and every route that can draw it.
func eachRoute(t *testing.T, models map[string]model.Model, test func(t *testing.T, m model.Model, r route)) {
	for _, name := range slices.Sorted(maps.Keys(models)) {
		m := models[name]
		routes := []route{denseRoute(m), sparseRoute(m)}
		if long := sparseRoute(m); long.tabulated {
			long.segment = 1 + min(2, m.N()/100)
			routes = append(routes, long)
		}
		for _, r := range routes {
			t.Run(fmt.Sprintf("%s/dense=%v/segment=%d", name, r.dense, r.segment), func(t *testing.T) { test(t, m, r) })
		}
	}
}
