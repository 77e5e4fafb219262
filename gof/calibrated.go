package gof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// ReasonNoDraws is the reason when a calibration has nothing to rank a statistic among.
const ReasonNoDraws = "the statistic is undefined on every simulated graph"

// calibrated is a test whose p-values come from simulation.
type calibrated struct {
	rows        []string
	tests       []Test // one, or all that a verdict may run
	verdict     bool   // the one row is the overall p-value
	suitedOnly  bool   // tests that cannot run against h0 are left out
	null        null.Null
	calibration calibration.Calibration
}

func (t *calibrated) Rows() []string { return t.rows }

func (t *calibrated) Calibration() calibration.Description { return t.calibration.Describe() }

func (t *calibrated) Covers(h0, m model.Model) (composite, covered bool) {
	if t.Calibration().FromH0 {
		return false, false
	}
	return nullCovers(t.null, h0, m)
}

func (t *calibrated) Key() string {
	how, from := t.Calibration(), t.null.Describe()
	version := 1 // of ranking among draws from a fit
	if how.FromH0 || how.Shared && from.Given {
		version = 2 // among draws from h0
	}
	if how.Shared && t.verdict {
		version = 3 // with witnesses
	}
	key := fmt.Sprintf("%s/%d draws=%d verdict=%t from={%s %d %d}", how.Name, version, how.Draws, t.verdict, from.Name, from.Blocks.Min, from.Blocks.Max)
	for _, test := range t.tests {
		key += " (" + test.Key() + ")"
	}
	return key
}

// against returns the tests to run against h0.
func (t *calibrated) against(h0 model.Model) []Test {
	if !t.suitedOnly {
		return t.tests
	}
	return slices.DeleteFunc(slices.Clone(t.tests), func(test Test) bool { return !suits(test, h0) })
}

func (t *calibrated) Check(truth, h0 model.Model) (Needs, error) {
	if _, err := t.null.Check(&model.Setup{Truth: truth, H0: h0}); err != nil {
		return Needs{}, err
	}
	tests := t.against(h0)
	needs, err := checkAll(tests, truth, h0)
	if err != nil {
		return Needs{}, err
	}
	if t.Calibration().FromH0 {
		if _, err := checkAll(tests, h0, h0); err != nil {
			return Needs{}, fmt.Errorf("calibration: %s runs the test on graphs from h0, where %w", t.Calibration().Name, err)
		}
	}
	drawing := sampler.Estimate(h0, needs.Edges)
	added, err := t.calibration.Check(calibration.Case{
		Observed: truth == nil, ChoosesBlocks: t.null.Describe().Blocks.Several(),
		Test: needs.Cost, Drawing: drawing, SampleBytes: float64(48 + 24*12*len(tests)),
	})
	needs.WorkerBytes += 2*needs.WorkerBytes + drawing.WorkerBytes
	needs.Cost = needs.Plus(added)
	return needs, err
}

func (t *calibrated) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	b, err := newBattery(ctx, s, t.against(s.H0), t.null)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(b.theory, func(row Theory) bool { return row.Tail != NoTail }) {
		return nil, errors.New("this test has no p-value to calibrate; leave out calibration")
	}
	e := calibration.Experiment{Rows: len(b.theory), Renew: s.RenewDraws, Workers: 1}
	e.H0 = h0Source(ctx, s, t.against(s.H0), t.null)
	e.H0Key = fmt.Sprintf("%d %q %q", s.Seed, s.H0.Key(), t.Key())
	if t.Calibration().Shared && !t.Calibration().FromH0 && b.fixed == nil {
		if e.Refits, err = b.refitsOfTruth(ctx, s); err != nil {
			return nil, err
		}
	}
	return &preparedCalibrated{t, b, t.calibration.Prepare(e)}, nil
}

type preparedCalibrated struct {
	*calibrated
	battery *battery
	rank    calibration.Ranker
}

func (p *preparedCalibrated) Theory() []Theory {
	if p.verdict {
		return []Theory{{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: Upper}}
	}
	theory := slices.Clone(p.battery.theory)
	for row := range theory {
		theory[row].NormalPower = false
	}
	return theory
}

func (p *preparedCalibrated) NewEvaluator() Evaluator {
	o := &observer{runner: p.battery.newRunner(), overall: p.verdict}
	shared := p.Calibration().Shared
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		sample, err := o.observe(ctx, d, p.rank)
		if err != nil {
			return err
		}
		copy(results, o.results[:len(p.rows)])
		if sample == nil {
			return nil
		}
		if !p.verdict {
			p.setPValues(results, sample, o.measured)
			return nil
		}
		setOverall(&results[0], sample, o.measured)
		if shared {
			results[0].Witness = sample.Witness(o.measured, sample.PValues(o.measured), d.Key.Named("witness"))
		}
		return nil
	}
}

// setPValues replaces the asymptotic p-values in a graph's results.
func (p *preparedCalibrated) setPValues(results []Result, sample *calibration.Sample, scores []float64) {
	for row, pValue := range sample.PValues(scores) {
		results[row].P = pValue
		theory := &p.battery.theory[row]
		if theory.ByDraws {
			results[row].takeMoments(theory, sample, row)
		}
		if !math.IsNaN(pValue) && !sample.Has(row) {
			results[row] = withoutDraws(results[row])
		}
	}
}

// setOverall replaces a graph's first result by its verdict.
func setOverall(r *Result, sample *calibration.Sample, scores []float64) {
	*r = withoutDraws(*r)
	if sample.Defined() == 0 {
		return
	}
	r.Reason, r.Statistic, r.P = "", calibration.Smallest(sample.PValues(scores)), sample.Overall(scores)
	r.Z = -Normal.Quantile(r.P - 0.5/float64(1+sample.Defined())) // the p-value as a normal score
}

// withoutDraws returns an undefined result that still describes the fit.
func withoutDraws(r Result) Result {
	undefined := Undefined(ReasonNoDraws)
	undefined.Accuracy, undefined.Blocks = r.Accuracy, r.Blocks
	return undefined
}
