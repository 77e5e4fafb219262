package gof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/sampler"
	"simstudy/statistic"
	"simstudy/stream"
)

// Fisher combines the p-values of independent graphs. It passes over NaN, and is NaN if all are.
func Fisher(pValues []float64) (chiSquared, p float64) {
	count := 0.0
	for _, each := range pValues {
		if !math.IsNaN(each) {
			chiSquared, count = chiSquared-2*math.Log(max(each, 1e-300)), count+1
		}
	}
	if count == 0 {
		return math.NaN(), math.NaN()
	}
	return chiSquared, distuv.ChiSquared{K: 2 * count}.Survival(chiSquared)
}

// Several returns the test of so many independent graphs from the truth, of which a
// replicate's own is the first. Each is tested alone, and [Fisher] combines their p-values.
func Several(test Test, graphs int) (Test, error) {
	how := CalibrationOf(test)
	switch {
	case graphs == 1:
		return test, nil
	case how.Name == "":
		return nil, errors.New("this test has no p-values to combine over several networks; leave out one or the other")
	case how.Shared:
		return nil, fmt.Errorf("calibration: %s would give all the networks the same error; use monte-carlo, with draws: 99 to save time", how.Name)
	}
	return several{test, graphs}, nil
}

type several struct {
	Test
	graphs int
}

func (t several) Key() string { return fmt.Sprintf("fisher/1 graphs=%d (%s)", t.graphs, t.Test.Key()) }

func (t several) Calibration() calibration.Description { return CalibrationOf(t.Test) }

func (t several) Covers(h0, m model.Model) (composite, covered bool) { return Covers(t.Test, h0, m) }

func (t several) Check(truth, h0 model.Model) (Needs, error) {
	if truth == nil {
		return Needs{}, errors.New("the other networks must be drawn from a truth")
	}
	needs, err := t.Test.Check(truth, h0)
	needs.Cost = needs.Plus(sampler.Estimate(truth, needs.Edges))
	needs.Seconds *= float64(t.graphs)
	return needs, err
}

func (t several) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	needs, err := t.Check(s.Truth, s.H0)
	if err != nil {
		return nil, err
	}
	each, err := t.Test.Prepare(ctx, s)
	if err != nil {
		return nil, err
	}
	truth, err := s.Sampler(ctx, s.Truth, needs.Edges)
	return &preparedSeveral{t.graphs, each, truth}, err
}

type preparedSeveral struct {
	graphs int
	each   Prepared
	truth  *sampler.Sampler
}

func (p *preparedSeveral) Theory() []Theory {
	return slices.Repeat([]Theory{{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: Upper}}, len(p.each.Theory()))
}

func (p *preparedSeveral) NewEvaluator() Evaluator {
	batch, worker, theory := NewBatch(p.each), p.truth.NewWorker(), p.each.Theory()
	rows := len(theory)
	keys, all, pValues := make([]stream.Key, p.graphs-1), make([]Result, p.graphs*rows), make([]float64, p.graphs)
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		clear(all)
		for k := range keys {
			keys[k] = d.Key.Named("networks").Child(uint64(k))
		}
		if err := batch.Evaluate(ctx, d, all[:rows]); err != nil {
			return err
		}
		err := worker.Sample(ctx, keys, func(k int, other *sampler.Draw) error { return batch.Evaluate(ctx, other, all[(k+1)*rows:][:rows]) })
		if err := cmp.Or(err, batch.Flush(ctx)); err != nil {
			return err
		}
		for row := range rows {
			for k := range pValues {
				r := &all[k*rows+row]
				r.Complete(&theory[row])
				pValues[k] = r.P
			}
			results[row] = combined(pValues, all[row].Reason)
		}
		return nil
	}
}

// combined returns the result of some p-values, or the reason if there are none.
func combined(pValues []float64, reason string) Result {
	chiSquared, p := Fisher(pValues)
	r := Undefined(reason)
	if !math.IsNaN(p) {
		r.Reason, r.Statistic, r.P, r.Z = "", chiSquared, p, statistic.NormalScore(p)
	}
	return r
}
