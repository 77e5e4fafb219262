package gof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"simstudy/calibration"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// checkLevel wants a rejection rate of 5%, allowing for the error of a shared pool, if any.
func checkLevel(t *testing.T, o Options, h0 model.Model, graphs int) {
	t.Helper()
	rate, defined := rejections(simulate(t, o, h0, h0, graphs))
	variance := 0.05 * 0.95 / defined
	if o.Calibration != Bootstrap {
		variance += 0.05 * 0.95 / float64(o.Draws)
	}
	t.Logf("%s, %s: %.4f", o.Test, o.Calibration, rate)
	if !(math.Abs(rate-0.05) <= 3.5*math.Sqrt(variance)) {
		t.Errorf("%+v rejects %.4f of true nulls", o, rate)
	}
}

func TestCalibrationsMendTheLevel(t *testing.T) {
	h0 := uniformModel(t, 40, 0.05)
	o := Options{Test: "spectral", Fit: Fit{Method: "er"}}
	if rate, _ := rejections(simulate(t, o, h0, h0, 500)); rate < 0.15 {
		t.Fatalf("the asymptotic test rejects only %g, which leaves nothing to mend", rate)
	}
	for calibration, draws := range map[string]int{Bootstrap: 19, SizeAdjusted: 2999, Pooled: 2999} {
		o.Calibration, o.Draws = calibration, draws
		checkLevel(t, o, h0, 1500)
	}
}

func TestVerdictHoldsItsLevel(t *testing.T) {
	checkLevel(t, Options{Test: "verdict", Calibration: Bootstrap, Draws: 19}, uniformModel(t, 16, 0.3), 1000)
	twoBlocks := blockModel(t, 40, []float64{.5, .1}, []float64{.1, .4})
	for _, method := range []string{"mle", "vem"} {
		checkLevel(t, Options{Test: "verdict", Fit: Fit{Method: method}, Calibration: Pooled, Draws: 999}, twoBlocks, 1000)
	}
}

func TestVerdictHoldsItsLevelWhereAsymptoticsFail(t *testing.T) {
	testenv.Slow(t)
	o := Options{Test: "verdict", Fit: Fit{Method: "logistic"}, Calibration: Pooled, Draws: 3999}
	checkLevel(t, o, logisticModel(t, 100, 0.01), 4000)
	s := math.Pow(200, -0.3)
	core, link, rest := 0.8*s, 0.5*s, 0.1*s
	o.Fit.Method, o.Draws = "vem", 1999
	checkLevel(t, o, blockModel(t, 200,
		[]float64{core, link, rest, rest}, []float64{link, rest, rest, rest},
		[]float64{rest, rest, core, link}, []float64{rest, rest, link, rest}), 2000)
}

func TestSizeAdjustedDrawsFromH0AndPooledFromTheFits(t *testing.T) {
	// With the density fitted, only a pool that ignores the fit sees that it is not that of h0.
	truth, h0 := uniformModel(t, 40, 0.05), uniformModel(t, 40, 0.4)
	o := Options{Test: "spectral", Fit: Fit{Method: "er"}, Draws: 499}
	o.Calibration = SizeAdjusted
	adjusted, _ := rejections(simulate(t, o, truth, h0, 300))
	o.Calibration = Pooled
	if bootstrapped, _ := rejections(simulate(t, o, truth, h0, 300)); adjusted < 0.3 || bootstrapped > 0.12 {
		t.Errorf("size-adjusted rejects %g and pooled %g", adjusted, bootstrapped)
	}
}

func TestPoolIsTheSameWhoeverFillsIt(t *testing.T) {
	h0 := uniformModel(t, 30, 0.2)
	o := Options{Test: "sgnq", Fit: Fit{Method: "er"}, Calibration: Pooled, Draws: 299}
	want := simulate(t, o, h0, h0, 4)
	prepared, err := newTest(t, o).Prepare(t.Context(), &Setting{Seed: 1, Truth: h0, H0: h0})
	if err != nil {
		t.Fatal(err)
	}
	var draws []*sampler.Draw
	eachGraph(t, h0, len(want), func(d *sampler.Draw) error {
		draws = append(draws, &sampler.Draw{Key: d.Key, Graph: testkit.Graph(30, d.Graph.Bits().Has)})
		return nil
	})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := prepared.NewEvaluator()(cancelled, draws[0], make([]Result, 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled pool gives %v", err)
	}
	var workers sync.WaitGroup
	for r, d := range draws {
		workers.Go(func() {
			got := make([]Result, 1)
			if err := prepared.NewEvaluator()(t.Context(), d, got); err != nil || got[0].P != want[r].P {
				t.Errorf("replicate %d: p = %g, %v; want %g", r, got[0].P, err, want[r].P)
			}
		})
	}
	workers.Wait()
}

func TestUndefinedGraphsStayUndefined(t *testing.T) {
	for _, calibration := range []string{Bootstrap, Pooled, SizeAdjusted} {
		for _, test := range []string{"degree", "verdict"} {
			o := Options{Test: test, Fit: Fit{Method: "er"}, Calibration: calibration, Draws: 39}
			sparse, reasons := uniformModel(t, 10, 0.02), map[string]int{}
			for _, r := range simulate(t, o, sparse, sparse, 40) {
				reasons[r.Reason]++
				if (r.Reason == "") != (r.P > 0 && r.P <= 1) {
					t.Errorf("%+v: %+v", o, r)
				}
			}
			if reasons[""] == 0 || reasons[null.Empty] == 0 {
				t.Errorf("%+v: reasons %v", o, reasons)
			}
		}
	}
	o := Options{Test: "degree-variance", Calibration: SizeAdjusted, Draws: 39}
	if r := simulate(t, o, uniformModel(t, 10, 0.5), uniformModel(t, 10, 0), 1)[0]; r.Reason != ReasonNoDraws {
		t.Errorf("against an empty h0: %+v", r)
	}
}

func TestSenselessOptionsAreRefused(t *testing.T) {
	unlabelled, blocks := logisticModel(t, 10, 0.5), blockModel(t, 10, []float64{.5})
	for want, o := range map[string]Options{
		"not one of":           {Test: "degree", Calibration: "bootstrap"},
		"no effect":            {Test: "degree", Draws: 99},
		"must be from 19":      {Test: "degree", Calibration: Bootstrap, Draws: 10},
		"no asymptotic":        {Test: "verdict", Calibration: Asymptotic},
		"with its defaults":    {Test: "verdict", Tail: Both},
		"how many blocks":      {Test: "verdict", Fit: Fit{Method: "vem"}},
		"11 blocks to 10":      {Test: "degree", Fit: Fit{Method: "spectral", MinBlocks: 2, MaxBlocks: 11}},
		"on graphs from h0, w": {Test: "degree", Fit: Fit{Method: "mle"}, Calibration: SizeAdjusted},
	} {
		test, err := New(o)
		if err == nil {
			_, err = test.Check(blocks, unlabelled)
		}
		testkit.ErrorWith(t, err, want)
	}
}

// verdictOn runs the suited tests on a graph.
func verdictOn(t testing.TB, m MonteCarlo, h0 model.Model, d *sampler.Draw) *Verdict {
	t.Helper()
	for _, name := range SuitedTests(h0, m.Fit) {
		m.Tests = append(m.Tests, newTest(t, Options{Test: name, Fit: m.Fit}))
	}
	v, err := m.Run(t.Context(), &Setting{H0: h0}, &sampler.Draw{Key: d.Key, Graph: d.Graph, Labels: d.Labels})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestVerdictIsThatOfAStudyOnAnyWorkers(t *testing.T) {
	truth, f := blockModel(t, 30, []float64{.7, .1}, []float64{.1, .5}), Fit{Method: "vem", MinBlocks: 2, MaxBlocks: 2}
	study := simulate(t, Options{Test: "verdict", Fit: f, Draws: 120}, truth, truth, 2)
	eachGraph(t, truth, len(study), func(d *sampler.Draw) error {
		alone := verdictOn(t, MonteCarlo{Fit: f, Draws: 120, Workers: 1}, truth, d)
		shared := verdictOn(t, MonteCarlo{Fit: f, Draws: 120, Workers: 5}, truth, d)
		if fmt.Sprint(alone.Rows, alone.P) != fmt.Sprint(shared.Rows, shared.P) || alone.P != study[0].P {
			t.Errorf("p = %g on one worker, %g on five, %g in a study", alone.P, shared.P, study[0].P)
		}
		study = study[1:]
		return nil
	})
}

func TestVerdictStopsEarlyOnlyWhenClearlyLarge(t *testing.T) {
	h0, f, stops := uniformModel(t, 20, 0.3), Fit{Method: "er"}, 0
	eachGraph(t, h0, 10, func(d *sampler.Draw) error {
		calls := 0
		v := verdictOn(t, MonteCarlo{Fit: f, Draws: 999, Progress: func(int, int) { calls++ }}, h0, d)
		if v.Draws < 999 {
			stops++
		}
		if v.Draws < 999 && v.P <= 0.1 || calls != v.Draws || len(v.Rows[0].NullZ) != v.Draws {
			t.Errorf("p = %g after %d draws and %d reports", v.P, v.Draws, calls)
		}
		return nil
	})
	cliques := &sampler.Draw{Graph: testkit.Graph(20, func(i, j int) bool { return i%3 == j%3 })}
	if v := verdictOn(t, MonteCarlo{Fit: f, Draws: 999}, h0, cliques); stops < 5 || v.Draws != 999 || v.P != 0.001 {
		t.Errorf("%d of 10 true nulls stop early; three cliques have p = %g after %d draws", stops, v.P, v.Draws)
	}
}

// spy is a test that shows each graph to a function.
type spy func(d *sampler.Draw)

func (spy) Rows() []string                                        { return []string{"spy"} }
func (spy) Key() string                                           { return "spy" }
func (spy) Check(_, _ model.Model) (Needs, error)                 { return Needs{Edges: true}, nil }
func (s spy) Prepare(context.Context, *Setting) (Prepared, error) { return s, nil }
func (spy) Theory() []Theory                                      { return []Theory{{Law: Normal, Tail: Upper}} }

func (s spy) NewEvaluator() Evaluator {
	return func(_ context.Context, d *sampler.Draw, results []Result) error {
		s(d)
		results[0] = Result{}
		return nil
	}
}

func TestBootstrapRedrawsOnlyEstimatedLabels(t *testing.T) {
	labels := slices.Repeat([]int32{0, 1}, 15)
	g := testkit.Graph(30, func(i, j int) bool { return labels[i] == labels[j] })
	for f, want := range map[Fit]int{{Method: "mle"}: 21, {Method: "vem", MinBlocks: 2, MaxBlocks: 2}: 1} {
		same := 0
		watch := spy(func(d *sampler.Draw) {
			if slices.Equal(d.Labels, labels) {
				same++
			}
		})
		m := MonteCarlo{Fit: f, Tests: []Test{watch}, Draws: 20, Workers: 1}
		_, err := m.Run(t.Context(), &Setting{H0: uniformModel(t, 30, 0.5)}, &sampler.Draw{Key: stream.New(1, ""), Graph: g, Labels: labels})
		if err != nil || same != want {
			t.Errorf("%v: %d graphs have the observed labels, want %d (error %v)", f, same, want, err)
		}
	}
}

func TestSharedDrawsOweNothingToTheTruth(t *testing.T) {
	o := Options{Test: "degree", Fit: Fit{Method: "logistic"}, Calibration: SizeAdjusted, Draws: 199}
	h0, first, second := logisticModel(t, 80, 0.3), uniformModel(t, 80, 0.3), logisticModel(t, 80, 0.35)
	scoresAfter := func(truth model.Model) [][]calibration.Score {
		test, scores := newTest(t, o).(*calibrated), make([][]calibration.Score, 20)
		testkit.NoError(t, h0Source(t.Context(), &Setting{Seed: 1, Truth: truth, H0: h0}, test.tests, test.null)(t.Context(), 0, scores))
		return scores
	}
	if !reflect.DeepEqual(scoresAfter(first), scoresAfter(second)) {
		t.Error("the draws depend on which cell came first")
	}
}

func TestRoundingErrorsAreTies(t *testing.T) {
	third := 0.1
	if (&Result{Z: 3 * third}).score(&Theory{Tail: Upper}).Z != -(&Result{Z: -0.3}).score(&Theory{Tail: Both}).Z {
		t.Error("3 × 0.1 and 0.3 are not tied")
	}
}
