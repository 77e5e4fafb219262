package gof

import (
	"slices"
	"testing"

	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

func uniformModel(t testing.TB, n int, p float64) model.Model {
	t.Helper()
	m, err := model.ER{P: p}.New(n)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// logisticModel returns a model of one Gaussian covariate, whose nodes have no blocks.
func logisticModel(t testing.TB, n int, density float64) model.Model {
	t.Helper()
	m, err := model.Logistic{Coef: []float64{1}, Adjust: model.Adjust{Density: &density}}.New(n)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// blockModel returns an exchangeable model with equal proportions.
func blockModel(t testing.TB, n int, probs ...[]float64) model.Model {
	t.Helper()
	m, err := model.SBM{Proportions: slices.Repeat([]float64{1 / float64(len(probs))}, len(probs)), Probs: probs}.New(n)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func newTest(t testing.TB, o Options) Test {
	t.Helper()
	test, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	return test
}

// eachGraph visits some graphs from a model.
func eachGraph(t testing.TB, m model.Model, count int, visit func(d *sampler.Draw) error) {
	t.Helper()
	source, err := sampler.New(t.Context(), m, true)
	if err != nil {
		t.Fatal(err)
	}
	keys := make([]stream.Key, count)
	for r := range keys {
		keys[r] = sampler.Root(1, m).Child(uint64(r + 1))
	}
	if err := source.NewWorker().Sample(t.Context(), keys, func(_ int, d *sampler.Draw) error { return visit(d) }); err != nil {
		t.Fatal(err)
	}
}

// simulate returns a test's first row on each of some graphs from the truth.
func simulate(t testing.TB, o Options, truth, h0 model.Model, count int) (firstRows []Result) {
	t.Helper()
	test := newTest(t, o)
	prepared, err := test.Prepare(t.Context(), &Setting{Seed: 1, Truth: truth, H0: h0})
	if err != nil {
		t.Fatal(err)
	}
	evaluate, results := prepared.NewEvaluator(), make([]Result, len(test.Rows()))
	eachGraph(t, truth, count, func(d *sampler.Draw) error {
		err := evaluate(t.Context(), d, results)
		firstRows = append(firstRows, results[0])
		return err
	})
	return firstRows
}

// rejections returns the share of the defined results that reject at 5%, and their number.
func rejections(results []Result) (share, defined float64) {
	for _, r := range results {
		if r.Reason == "" {
			defined++
			if r.P <= 0.05 {
				share++
			}
		}
	}
	return share / defined, defined
}

// judgeOne returns a test's first row on one graph.
func judgeOne(t testing.TB, o Options, h0 model.Model, d *sampler.Draw) Result {
	t.Helper()
	v, err := MonteCarlo{Fit: o.Fit, Tests: []Test{newTest(t, o)}}.Run(t.Context(), &Setting{H0: h0}, d)
	if err != nil {
		t.Fatal(err)
	}
	return v.Rows[0].Result
}
