package sampler

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
)

func redrawn(n int, m model.Logistic) *model.Redrawn {
	m.Redraw = true
	return testkit.Must(m.New(n)).(*model.Redrawn)
}

// Each graph must follow the model that its trait seed fixes, so the graphs'
// frequencies are set against the sums of their conditional probabilities.
func TestWholeLawWithRedrawnTraits(t *testing.T) {
	const draws = 50_000
	pairs := []network.Edge{{From: 1}, {From: 2}, {From: 2, To: 1}, {From: 3}, {From: 3, To: 1}, {From: 3, To: 2}}
	for _, parameters := range []model.Logistic{
		{Coef: []float64{1, -1}, Adjust: model.Adjust{Density: new(0.4)}},
		{Coef: []float64{-0.5}, Intercept: new(0.3), Adjust: model.Adjust{Scale: new(0.8)}},
	} {
		m := redrawn(4, parameters)
		var counts, expected [64]float64
		sample(t, m, routeOf(m), true, keysOf(m, draws), func(d *Draw) {
			graph := 0
			for _, e := range d.Graph.Edges() {
				graph |= 1 << network.PairIndex(e.From, e.To)
			}
			counts[graph]++
			parameters.Seed = d.TraitSeed
			var p [6]float64
			testkit.Must(testkit.Must(parameters.New(4)).Form().Probabilities(t.Context())).Pairs(pairs, p[:])
			for graph := range expected {
				chance := 1.0
				for k, p := range p {
					chance *= []float64{1 - p, p}[graph>>k&1]
				}
				expected[graph] += chance
			}
		})
		statistic := 0.0
		for graph, mean := range expected {
			statistic += (counts[graph] - mean) * (counts[graph] - mean) / mean
		}
		checkChiSquare(t, m.Key(), statistic, 63)
	}
}

func TestGoldenRedrawn(t *testing.T) {
	hash := sha256.New()
	for _, coef := range []float64{-2, 1} {
		m := redrawn(300, model.Logistic{Coef: []float64{coef}, Adjust: model.Adjust{Density: new(0.02)}})
		sample(t, m, routeOf(m), true, keysOf(m, 3), func(d *Draw) { fmt.Fprint(hash, describe(d)) })
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)[:8]), "6b4774db2e5b31a6"; got != want {
		t.Errorf("the graphs have the hash %s, want %s; a change of graphs needs a new Version", got, want)
	}
}
