package design

import (
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/power"
)

func TestWhereH0Holds(t *testing.T) {
	for name, c := range map[string]struct {
		design string
		want   []bool
	}{
		"a coefficient of 0": {`
grid: {n: 20, beta: [0, 1]}
truth: {model: logistic, coef: [1, beta], density: 0.3}
h0: {model: logistic, coef: [1], density: 0.3}
tests: [degree, {test: degree, fit: logistic, name: plugin}]`, []bool{true, true, false, false}},
		"a test with a null of its own": {`
grid: {n: 20}
truth: {model: logistic, coef: [1], density: 0.3}
tests: [degree, degree-variance]`, []bool{true, false}},
		"too few blocks": {`
grid: {n: 20, K: [1, 2]}
truth: {model: sbm, proportions: [0.5, 0.5], probs: [[0.8, 0.1], [0.1, 0.5]]}
tests: [degree, {test: degree, fit: spectral, blocks: K, name: fitted}]`, []bool{true, false, true, true}},
		"a flat graphon, and no test with exact moments": {`
grid: {n: 20, decay: [0, 1]}
truth: {model: graphon, phi: exp(-decay * abs(u - v)), density: 0.3}
h0: {model: er, p: 0.3}
tests: [spectral, sgnq]`, []bool{true, true, false, false}},
		"another density, which only a fit absorbs": {`
grid: {n: 20}
truth: {model: er, p: 0.4}
h0: {model: er, p: 0.3}
tests: [degree-variance, spectral, {test: degree, fit: er}, {test: sgnq, calibration: size-adjusted, draws: 19}]`, []bool{true, false, true, false}},
		"unequal degrees in both models": {`
grid: {n: 20}
truth: {model: edd, degree: 0.2 + u / 2}
tests: [degree-variance, sgnq, {test: degree, fit: vem}, {test: degree, fit: er, name: er, calibration: size-adjusted, draws: 19}]`, []bool{false, true, false, true}},
		"other coefficients of the same covariates": {`
grid: {n: 20}
truth: {model: logistic, coef: [2], density: 0.3}
h0: {model: logistic, coef: [1, 1], density: 0.3}
tests: [degree, {test: degree, fit: logistic, name: plugin}]`, []bool{false, true}},
	} {
		tables := testkit.Must(mustStudy(t, mustParse(t, "replicates: 2"+c.design)).Run(t.Context(), power.Options{}))
		var got []bool
		for _, r := range tables.Summary {
			got = append(got, r.UnderNull)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: h0 holds in %v, want %v", name, got, c.want)
		}
	}
}
