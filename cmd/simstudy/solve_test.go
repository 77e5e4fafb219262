package main

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"simstudy/power"
	"simstudy/store"
)

const plantedDesign = `
truth: {model: sbm, labels: fixed, probs: [[0.1 + eps, 0.1], [0.1, 0.1 - eps]]}
h0: {model: er, p: 0.1}
`

// powerAt returns what an ordinary run gives in one cell.
func powerAt(t *testing.T, n, eps float64, test string, seed, replicates int) power.Summary {
	t.Helper()
	saveDesign(t, fmt.Sprintf("grid: {n: %g, eps: %g}\ntests: %s", n, eps, test)+plantedDesign)
	outputOf(t, "run d.yaml --seed %d --replicates %d --no-report --no-replicates-table", seed, replicates)
	results, err := store.Read("results/d")
	if err != nil {
		t.Fatal(err)
	}
	return results.Summary[0]
}

func TestSolveAgreesWithAnIndependentRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, axis := range []string{"n", "eps"} {
		saveDesign(t, "grid: {n: [60], eps: [0.06]}\ntests: [degree, degree-variance]"+plantedDesign)
		output := outputOf(t, "solve d.yaml --for %s --format json --workers 1", axis)
		if other := outputOf(t, "solve d.yaml --for %s --format json --workers 5", axis); other.String() != output.String() {
			t.Errorf("1 worker gives %s and 5 give %s", output, other)
		}
		var solutions []map[string]any
		if err := json.Unmarshal(output.Bytes(), &solutions); err != nil || len(solutions) != 2 {
			t.Fatalf("%v in %s", err, output)
		}
		for _, s := range solutions {
			at := func(key string, seed, replicates int) float64 {
				cell := map[string]float64{"n": 60, "eps": 0.06}
				cell[axis] = s[key].(float64)
				return powerAt(t, cell["n"], cell["eps"], s["test"].(string), seed, replicates).Power
			}
			if same := at(axis, 1, 1000); same != s["power"] {
				t.Errorf("%v: the design's own run gives a power of %g", s, same)
			}
			lo, answer, hi := at(axis+"_lo", 2, 20000), at(axis, 2, 20000), at(axis+"_hi", 2, 20000)
			if step := math.Sqrt(0.8 * 0.2 / 1000); lo > 0.8 || hi < 0.8 || math.Abs(answer-0.8) > 2*step {
				t.Errorf("%v: another seed gives the powers %g, %g and %g", s, lo, answer, hi)
			}
		}
	}
}
