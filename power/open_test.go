package power_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/statistic"
)

func powersOf(t *testing.T, truth, h0 model.Model, test gof.Test) (figures []float64, err error) {
	t.Helper()
	study := power.Study{Replicates: 150, Cells: []power.Cell{{Truth: truth, H0: h0, Tests: []gof.Test{test}}}}
	tables, err := study.Run(t.Context(), power.Options{})
	if err != nil {
		return nil, err
	}
	row := tables.Summary[0]
	return []float64{row.Power, row.Size}, nil
}

func twoBlocks() model.Model {
	return testkit.Must(model.SBM{Proportions: []float64{0.5, 0.5}, Probs: [][]float64{{0.4, 0.2}, {0.2, 0.2}}}.New(30))
}

func TestWrappedModelKeepsItsForm(t *testing.T) {
	type wrapped struct{ model.Model }
	h0 := testkit.Must(model.ER{P: 0.25}.New(30))
	test := testkit.Must(gof.New(gof.Options{Test: "degree", Fit: gof.Fit{Method: "mle"}}))
	got, want := testkit.Must(powersOf(t, wrapped{twoBlocks()}, wrapped{twoBlocks()}, test)), testkit.Must(powersOf(t, twoBlocks(), twoBlocks(), test))
	if !reflect.DeepEqual(got, want) || (wrapped{h0}).Form().PlainBlocks != 1 {
		t.Errorf("wrapped, the model gives %v, and not %v", got, want)
	}
}

// fixedEdges is a model that always draws the same edges.
type fixedEdges []network.Edge

func (fixedEdges) N() int           { return 30 }
func (fixedEdges) Key() string      { return "fixed edges" }
func (fixedEdges) Density() float64 { return 0.01 }
func (m fixedEdges) Form() model.Form {
	if m == nil {
		return model.Form{}
	}
	return model.Form{Draw: func(_ context.Context, _ *rand.Rand, s *model.Sample) error {
		s.Edges = append(s.Edges, m...)
		return nil
	}}
}

func TestFaultyModelsAreNamed(t *testing.T) {
	h0, test := testkit.Must(model.ER{P: 0.25}.New(30)), testkit.Must(gof.New(gof.Options{Test: "degree"}))
	for want, m := range map[string]fixedEdges{
		"must set exactly one": nil,
		"does not join two":    {{From: 0, To: 30}},
		"listed twice":         {{From: 0, To: 1}, {From: 1, To: 0}},
	} {
		_, err := powersOf(t, m, h0, test)
		testkit.ErrorWith(t, err, want)
	}
}

// lateAnswers is a statistic that fills in no value until it is flushed.
type lateAnswers struct {
	statistic.Statistic
	waiting []func()
}

func (l *lateAnswers) Prepare(ctx context.Context, c *statistic.Case) (*statistic.Prepared, error) {
	prepared, err := l.Statistic.Prepare(ctx, c)
	prepared.NewEvaluator = func() statistic.Evaluator { return new(lateAnswers) }
	return prepared, err
}

func (l *lateAnswers) Evaluate(_ context.Context, d *sampler.Draw, fit *null.Fit, values []statistic.Value) error {
	value := statistic.Raw(largestDegree(d.Graph, fit))
	l.waiting = append(l.waiting, func() { values[0] = value })
	return nil
}

func (l *lateAnswers) Flush(context.Context) error {
	for _, answer := range l.waiting {
		answer()
	}
	l.waiting = nil
	return nil
}

func largestDegree(g *network.Graph, _ *null.Fit) float64 { return float64(slices.Max(g.Degrees())) }

func TestStatisticMayAnswerInBatches(t *testing.T) {
	h0, prompt := testkit.Must(model.ER{P: 0.25}.New(30)), statistic.Func("largest", largestDegree)
	for _, c := range []calibration.Calibration{calibration.MonteCarlo{Draws: 39}, calibration.Pooled{Draws: 199}} {
		want := testkit.Must(powersOf(t, twoBlocks(), h0, testkit.Must(gof.Compose(prompt, null.ER{}, c))))
		got := testkit.Must(powersOf(t, twoBlocks(), h0, testkit.Must(gof.Compose(&lateAnswers{Statistic: prompt}, null.ER{}, c))))
		if !reflect.DeepEqual(got, want) || want[0] <= want[1] {
			t.Errorf("%T: power and size are %v, want %v", c, got, want)
		}
	}
}
