package calibration

import (
	"context"
	"testing"

	"simstudy/internal/testkit"
)

func TestCellsWithOneH0ShareItsDraws(t *testing.T) {
	simulated := 0
	source := func(_ context.Context, first int, scores [][]Score) error {
		for k := range scores {
			scores[k] = []Score{{Z: float64(first + k)}}
		}
		simulated += len(scores)
		return nil
	}
	for _, step := range []struct {
		key  string
		want int
	}{{"one", 99}, {"one", 99}, {"another", 198}} {
		rank := SizeAdjusted{Draws: 99}.Prepare(Experiment{Rows: 1, H0: source, H0Key: step.key})
		sample := testkit.Must(rank(t.Context(), nil))
		if simulated != step.want || sample.PValues([]float64{95})[0] != 0.05 {
			t.Errorf("after the key %q, %d graphs are simulated, want %d", step.key, simulated, step.want)
		}
	}
}
