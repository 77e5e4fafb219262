package gof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

// The calibrations. They differ in the graphs among which a replicate is ranked.
const (
	Asymptotic   = "asymptotic"    // none: the limit law stands in
	Bootstrap    = "monte-carlo"   // its own bootstrap
	SizeAdjusted = "size-adjusted" // graphs from h0 as given, shared by the cell
	Pooled       = "pooled"        // one bootstrap draw from each of many graphs from the truth, shared by the cell
	LeiBootstrap = "lei-bootstrap" // none: for spectral, a few draws shift and scale the limit law
)

// SharesDraws reports whether a calibration ranks many replicates among the same graphs.
func SharesDraws(calibration string) bool {
	return calibration == SizeAdjusted || calibration == Pooled
}

// Calibrations returns the names of the ways to turn a statistic into a p-value.
func Calibrations() []string {
	return []string{Asymptotic, Bootstrap, Pooled, SizeAdjusted, LeiBootstrap}
}

// MaxDraws is the most graphs that one calibration simulates.
const MaxDraws = 1_000_000

// minDraws is the fewest that can give a p-value of 0.05.
const minDraws = 19

// verdictTest names the test whose one row is the overall p-value of the suited tests.
const verdictTest = "verdict"

// ReasonNoDraws is the reason when a calibration has nothing to rank a statistic among.
const ReasonNoDraws = "the statistic is undefined on every simulated graph"

// calibrated is a test whose p-values come from simulation.
type calibrated struct {
	rows        []string
	candidates  []Test // one test, or all that a verdict may run
	verdict     bool
	fit         Fit
	calibration string
	draws       int
}

// Calibrate returns a test with the p-values that the options' Calibration and
// Draws ask for. A bootstrap draws from their Fit, which should be the test's own.
func Calibrate(test Test, o Options) (Test, error) {
	if cmp.Or(o.Calibration, Asymptotic) != Asymptotic {
		t := &calibrated{rows: test.Rows(), candidates: []Test{test}}
		return t, t.complete(o)
	}
	if o.Draws != 0 {
		return nil, errors.New("draws has no effect on an asymptotic test; leave it out, or add calibration: monte-carlo")
	}
	return test, nil
}

func newVerdict(o Options) (Test, error) {
	o.Calibration = cmp.Or(o.Calibration, Bootstrap)
	switch {
	case o.Calibration == Asymptotic:
		return nil, errors.New("a verdict has no asymptotic p-value; use calibration: monte-carlo, pooled or size-adjusted")
	case o.Tail != NoTail || o.Motifs != nil || o.Parts:
		return nil, errors.New("a verdict runs each test with its defaults; leave out tail, motifs and parts")
	}
	t := &calibrated{rows: []string{cmp.Or(o.Name, verdictTest)}, verdict: true}
	for _, name := range verdictCandidates(o.Fit) {
		test, err := New(Options{Test: name, Fit: o.Fit})
		if err != nil {
			return nil, err
		}
		t.candidates = append(t.candidates, test)
	}
	if err := t.complete(o); err != nil {
		return nil, err
	}
	if o.Fit.MinBlocks < o.Fit.MaxBlocks {
		return &rangeVerdict{t, o}, nil
	}
	return t, nil
}

// complete sets the rest of t from the options.
func (t *calibrated) complete(o Options) error {
	t.fit, t.calibration, t.draws = o.Fit, o.Calibration, cmp.Or(o.Draws, 9999)
	if t.calibration == Bootstrap {
		t.draws = cmp.Or(o.Draws, 999)
	}
	switch {
	case !slices.Contains(Calibrations(), t.calibration):
		return fmt.Errorf("calibration %q is not one of %s", t.calibration, strings.Join(Calibrations(), ", "))
	case t.calibration == LeiBootstrap:
		return fmt.Errorf("calibration: %s is for the test spectral alone; use monte-carlo", LeiBootstrap)
	case t.calibration == Pooled && o.Fit.MinBlocks < o.Fit.MaxBlocks:
		return errors.New("calibration: pooled is far from the real bootstrap when the number of blocks is chosen; use monte-carlo, with draws: 99 to save time")
	}
	return checkDraws(t.draws)
}

func checkDraws(draws int) error {
	if draws < minDraws || draws > MaxDraws {
		return fmt.Errorf("draws is %d, but must be from %d, the fewest that can reject at 5%%, to %d", draws, minDraws, MaxDraws)
	}
	return nil
}

func (t *calibrated) Rows() []string { return t.rows }

// Calibration gives the calibration's name and size, for the tables.
func (t *calibrated) Calibration() (name string, draws int) { return t.calibration, t.draws }

func (t *calibrated) Key() string {
	version := 1 // of ranking among draws from a fit
	if t.calibration == SizeAdjusted || t.calibration == Pooled && cmp.Or(t.fit.Method, "none") == "none" {
		version = 2 // among draws from h0
	}
	if t.verdict && SharesDraws(t.calibration) {
		version = 3 // with witnesses
	}
	key := fmt.Sprintf("%s/%d draws=%d verdict=%t from=%v", t.calibration, version, t.draws, t.verdict, t.fit)
	for _, test := range t.candidates {
		key += " (" + test.Key() + ")"
	}
	return key
}

// tests returns those to run against h0.
func (t *calibrated) tests(h0 model.Model) []Test {
	if !t.verdict {
		return t.candidates
	}
	suited := SuitedTests(h0, t.fit)
	var tests []Test
	for i, name := range verdictCandidates(t.fit) {
		if slices.Contains(suited, name) {
			tests = append(tests, t.candidates[i])
		}
	}
	return tests
}

func (t *calibrated) Check(truth, h0 model.Model) (Needs, error) {
	tests := t.tests(h0)
	needs, err := checkAll(tests, truth, h0)
	if err != nil {
		return Needs{}, err
	}
	switch {
	case t.calibration == Pooled && truth == nil:
		return Needs{}, errors.New("calibration: pooled needs a truth to draw from; use monte-carlo for an observed network")
	case t.calibration == SizeAdjusted:
		if _, err := checkAll(tests, h0, h0); err != nil {
			return Needs{}, fmt.Errorf("calibration: size-adjusted runs the test on graphs from h0, where %w", err)
		}
	}
	drawing := sampler.Estimate(h0, needs.Edges)
	simulation := float64(t.draws) * (needs.Seconds + drawing.Seconds)
	ranks := float64(t.draws * (48 + 24*12*len(tests)))
	needs.WorkerBytes += 2*needs.WorkerBytes + drawing.WorkerBytes
	switch t.calibration {
	case Bootstrap:
		needs.Cost = needs.Plus(sampler.Cost{Seconds: simulation + drawing.SetupSeconds, WorkerBytes: ranks + drawing.SharedBytes})
	case Pooled:
		simulation = 2*simulation + float64(t.draws)*drawing.SetupSeconds
		fallthrough
	default:
		needs.Cost = needs.Plus(sampler.Cost{SetupSeconds: simulation + drawing.SetupSeconds, SharedBytes: ranks + drawing.SharedBytes + needs.SharedBytes})
	}
	return needs, nil
}

func (t *calibrated) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	b, err := newBattery(ctx, s, t.tests(s.H0), t.fit)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(b.theory, func(row Theory) bool { return row.Tail != NoTail }) {
		return nil, errors.New("this test has no p-value to calibrate; leave out calibration")
	}
	p := &preparedCalibrated{calibrated: t, battery: b, renew: s.RenewDraws}
	switch {
	case t.calibration == Pooled && b.fixed == nil:
		p.pool, err = t.bootstrapPool(ctx, s, b)
	case t.calibration != Bootstrap:
		p.pool = t.nullPool(s)
	}
	return p, err
}

type preparedCalibrated struct {
	*calibrated
	battery *battery
	pool    *pool // nil if each graph has its own bootstrap
	renew   bool  // see [Setting]
}

// round returns which of the pool's samples a replicate is ranked among.
func (p *preparedCalibrated) round(d *sampler.Draw) int {
	if !p.renew {
		return 0
	}
	return max(0, d.Replicate-1) / p.draws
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
	observer, own := p.battery.newRunner(), bootstrap{}
	if p.pool == nil {
		own.runners = []*runner{p.battery.newRunner()}
	}
	var shared *reference
	sharedRound := 0
	rank := func(ctx context.Context, d *sampler.Draw, observed []float64) (_ *reference, err error) {
		if p.pool != nil {
			if shared == nil || sharedRound != p.round(d) {
				sharedRound = p.round(d)
				shared, err = p.pool.reference(ctx, sharedRound)
			}
			return shared, err
		}
		o, err := observer.originOf(ctx, d)
		if err != nil || o.sampler == nil {
			return newReference(nil, len(observed)), err
		}
		ref, _, err := own.run(ctx, o, p.draws, func(ref *reference) float64 {
			if p.verdict {
				return ref.overall(observed)
			}
			return smallestDefined(ref.pValues(observed))
		})
		return ref, err
	}
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		observed, err := observer.evaluate(ctx, d)
		if err != nil {
			return err
		}
		if copy(results, observer.results[:len(p.rows)]); !anyDefined(observed) {
			return nil
		}
		ref, err := rank(ctx, d, observed)
		if err == nil {
			p.report(results, ref, observed, d.Key)
		}
		return err
	}
}

// report replaces the asymptotic p-values in the results.
func (p *preparedCalibrated) report(results []Result, ref *reference, observed []float64, key stream.Key) {
	undefined := Undefined(ReasonNoDraws)
	undefined.Accuracy, undefined.Blocks = results[0].Accuracy, results[0].Blocks
	pValues := ref.pValues(observed)
	if p.verdict {
		r := &results[0]
		if *r = undefined; len(ref.draws) > 0 {
			r.Reason, r.Statistic, r.P = "", smallestDefined(pValues), ref.overall(observed)
			r.Z = -Normal.Quantile(r.P - 0.5/float64(1+len(ref.draws))) // the p-value as a normal score
		}
		if p.pool != nil {
			r.Witness = ref.witness(observed, pValues, key.Named("witness"))
		}
		return
	}
	for row, value := range pValues {
		if results[row].P = value; !math.IsNaN(value) && len(ref.sorted[row]) == 0 {
			results[row] = undefined
		}
	}
}

// smallestDefined returns the smallest of some p-values, passing over NaN.
func smallestDefined(pValues []float64) float64 {
	smallest := 1.0
	for _, p := range pValues {
		if p < smallest {
			smallest = p
		}
	}
	return smallest
}
