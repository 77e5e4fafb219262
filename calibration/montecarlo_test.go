package calibration

import (
	"context"
	"math"
	"testing"

	"simstudy/internal/kernel"
	"simstudy/internal/testkit"
	"simstudy/stream"
)

// toyGraph has three rows whose scores are exponential, as are those of its draws.
type toyGraph struct {
	key   stream.Key
	shift float64
}

func toyScores(key stream.Key, shift float64) []Score {
	return []Score{{Z: shift - math.Log(key.Uniform(0))}, {Z: shift - math.Log(key.Uniform(1))}, {Z: -math.Log(key.Uniform(2))}}
}

func (toyGraph) Replicate() int        { return 0 }
func (g toyGraph) Scores() []Score     { return toyScores(g.key, g.shift) }
func (g toyGraph) P(s *Sample) float64 { return s.Overall(s.Measure(nil, g.Scores())) }

func (g toyGraph) Bootstrap(context.Context) (Source, error) {
	return func(_ context.Context, first int, scores [][]Score) error {
		for k := range scores {
			scores[k] = toyScores(g.key.Child(uint64(first+k)), 0)
		}
		return nil
	}, nil
}

func TestThriftKeepsTheLevel(t *testing.T) {
	const graphs, alpha = 8000, 0.05
	rank := MonteCarlo{}.Prepare(Experiment{Rows: 3, Thrift: Thrift{Alpha: alpha, Seconds: 1}})
	rejected := 0.0
	for k := range uint64(graphs) {
		g := toyGraph{key: stream.New(k, "toy")}
		rejected += kernel.Indicator(g.P(testkit.Must(rank(t.Context(), g))) <= alpha)
	}
	t.Logf("it rejects %.4f", rejected/graphs)
	if math.Abs(rejected/graphs-alpha) > 3*math.Sqrt(alpha*(1-alpha)/graphs) {
		t.Errorf("it rejects %.4f of true nulls", rejected/graphs)
	}
}

// A curve of counts has many ties, and cells that few graphs reach.
func TestCurvesHoldTheirLevel(t *testing.T) {
	const graphs, draws, alpha = 3000, 39, 0.05
	curveOf := func(key stream.Key) []Score {
		var curve []float64
		for k := range uint64(50) {
			cell := int(-2 * math.Log(key.Uniform(k)))
			curve = append(curve, make([]float64, max(0, cell+1-len(curve)))...)
			curve[cell]++
		}
		return []Score{{Curve: curve}, {Z: 7 - math.Log(key.Uniform(99)), Side: FarFromMean}}
	}
	var rejected [2]float64
	for k := range uint64(graphs) {
		key, scores := stream.New(k, "curves"), make([][]Score, draws)
		for draw := range scores {
			scores[draw] = curveOf(key.Child(uint64(draw)))
		}
		sample := newScoredSample(scores, 2, curveOf(key))
		for row, p := range sample.PValues(sample.Measure(nil, curveOf(key))) {
			rejected[row] += kernel.Indicator(p <= alpha) / graphs
		}
	}
	for row, rate := range rejected {
		if math.Abs(rate-alpha) > 3*math.Sqrt(alpha*(1-alpha)/graphs) {
			t.Errorf("row %d rejects %.4f of true nulls", row, rate)
		}
	}
}

func TestThriftSparesOnlyCostlyDraws(t *testing.T) {
	clearCase := toyGraph{stream.New(1, "toy"), 100}
	for thrift, want := range map[Thrift]int{{}: 999, {0.05, 1e-4}: 999, {0.05, 0.03}: 99, {0.05, 1}: 39, {0.01, 1}: 199} {
		sample := testkit.Must(MonteCarlo{}.Prepare(Experiment{Rows: 3, Thrift: thrift})(t.Context(), clearCase))
		if sample.Size() != want {
			t.Errorf("%+v takes %d draws, want %d", thrift, sample.Size(), want)
		}
	}
}
