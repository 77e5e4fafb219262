package power_test

import (
	"context"
	"math"
	"testing"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/power"
	"simstudy/sampler"
)

func TestSizeIsThePowerOnGraphsFromH0(t *testing.T) {
	const rest = "replicates: 300\nalpha: [0.05, 0.2]\nh0: {model: er, p: p}\n" +
		"tests: [degree, {test: spectral, fit: er, calibration: asymptotic}, {test: subgraph-density, motifs: edge}]\n"
	study := rest + "grid: {n: 60, p: [0.03, 0.3], more: [1.1, 1.5]}\ntruth: {model: er, p: p * more}"
	got := summaries(t, study, 1)
	want := summaries(t, rest+"grid: {n: 60, p: [0.03, 0.3]}\ntruth: {model: er, p: p}", 1)
	for _, s := range got {
		for _, null := range want {
			if null.Values[1] != s.Values[1] || null.Test != s.Test || null.Alpha != s.Alpha {
				continue
			}
			if same := s.Size == null.Power && s.SizeMCSE == null.PowerMCSE; same == math.IsNaN(s.Power) {
				t.Errorf("%v, %s: the size is %g, and the rate under h0 %g", s.Values, s.Test, s.Size, null.Power)
			}
		}
	}
	if sparse := got[2]; !power.Oversized(sparse.Size, sparse.SizeMCSE, sparse.Alpha) {
		t.Errorf("the limit law of %s has a size of only %g", sparse.Test, sparse.Size)
	}
	plan := testkit.Must(testkit.Must(parse(study, 1).Study()).Plan())
	if len(plan.SizeCells) != 2 || len(plan.SizeCells[0].Tests) != 2 {
		t.Errorf("the size cells are %+v, want one for each h0, of the tests that have p-values", plan.SizeCells)
	}
}

func TestATruthThatIsH0GivesTheSize(t *testing.T) {
	const blocks = "model: sbm, probs: [[0.4, 0.1], [0.1, 0.3]]"
	for _, models := range []string{
		"truth: {" + blocks + ", degree: 1 + eps * (2 * u - 1)}\nh0: {" + blocks + "}",
		"truth: {" + blocks + ", labels: fixed, degree: 1 + eps * u}\nh0: {" + blocks + ", labels: fixed}",
		"truth: {model: graphon, phi: (1 + eps * u * v) * exp(-abs(u - v)), density: 0.2}\nh0: {model: graphon, phi: 2 * exp(-abs(u - v)), density: 0.2}",
		"truth: {model: graphon, phi: (u + 1) * (v + 1) + eps, density: 0.2}\nh0: {model: edd, degree: u + 1, density: 0.2}",
		"truth: {model: logistic, coef: [1, eps], density: 0.2}\nh0: {model: logistic, coef: [1], density: 0.2}",
		"truth: {model: logistic, coef: [1, eps], density: 0.2, traits: redrawn}\nh0: {model: logistic, coef: [1], density: 0.2}",
	} {
		text := "replicates: 50\ngrid: {n: 30, eps: [0, 0.001]}\ntests: motif\n" + models
		plan := testkit.Must(testkit.Must(parse(text, 1).Study()).Plan())
		rows := summaries(t, text, 1)
		null, other := rows[0], rows[len(rows)/2]
		if !null.UnderNull || other.UnderNull || plan.SizeCells != nil || null.Size != null.Power || other.Size != null.Power {
			t.Errorf("%s\nhas %d size cells, and the rows\n%+v\n%+v", models, len(plan.SizeCells), null, other)
		}
	}
}

// careless sets nothing but its statistic.
type careless struct{ theory gof.Theory }

func (careless) Rows() []string                                                { return []string{"careless"} }
func (careless) Key() string                                                   { return "careless" }
func (careless) Check(_, _ model.Model) (gof.Needs, error)                     { return gof.Needs{}, nil }
func (c careless) Prepare(context.Context, *gof.Setting) (gof.Prepared, error) { return c, nil }
func (c careless) Theory() []gof.Theory                                        { return []gof.Theory{c.theory} }

func (careless) NewEvaluator() gof.Evaluator {
	return func(_ context.Context, d *sampler.Draw, results []gof.Result) error {
		results[0] = gof.Result{Statistic: float64(d.Graph.EdgeCount())}
		return nil
	}
}

func TestUnsetFieldsGiveTheRightPowerOrAnError(t *testing.T) {
	const n, p, replicates = 100, 0.3, 4000
	run := func(test gof.Test) (*power.Tables, error) {
		truth, h0 := testkit.Must(model.ER{P: p + 0.01}.New(n)), testkit.Must(model.ER{P: p}.New(n))
		return (&power.Study{Replicates: replicates, Cells: []power.Cell{{Truth: truth, H0: h0, Tests: []gof.Test{test}}}}).Run(t.Context(), power.Options{})
	}
	lawless := careless{gof.Theory{Null: gof.Unknown(), Truth: gof.Unknown(), Tail: gof.Upper}}
	_, err := run(lawless)
	testkit.ErrorWith(t, err, "Result.P unset")

	pairs := model.Pairs(n)
	null := gof.Moments{Mean: pairs * p, SD: math.Sqrt(pairs * p * (1 - p))}
	want := gof.Normal.Survival(1.645 - 0.01*pairs/null.SD)
	calibrated := testkit.Must(gof.Calibrate(lawless, gof.Options{Calibration: gof.SizeAdjusted}))
	for _, test := range []gof.Test{careless{gof.Theory{Null: null, Truth: gof.Unknown(), Law: gof.Normal, Tail: gof.Upper}}, calibrated} {
		s := testkit.Must(run(test)).Summary[0]
		if math.Abs(s.Power-want) > 4*s.PowerMCSE || !math.IsNaN(s.Accuracy) {
			t.Errorf("%s: the power is %g, want %g; the accuracy is %g", s.Calibration, s.Power, want, s.Accuracy)
		}
	}
}

// Redrawn traits must give the mean, over seeds, of the power with fixed ones.
func TestRedrawnTraitsAverageOverSeeds(t *testing.T) {
	const seeds = 150
	text := func(replicates, traits string) string {
		return "replicates: " + replicates + "\ngrid: {n: 30}\ntruth: {model: logistic, coef: [1, 0.9], density: 0.15, traits: " + traits + "}\n" +
			"h0: {model: logistic, coef: [1], density: 0.15}\n" +
			"tests: [degree, {test: degree, fit: logistic, name: plugin}, {test: degree, name: drawn, calibration: monte-carlo, draws: 19}]"
	}
	var sums, squares [3]float64
	for seed := range uint64(seeds) {
		for k, s := range summaries(t, text("20", "fixed"), seed) {
			sums[k], squares[k] = sums[k]+s.Power/seeds, squares[k]+s.Power*s.Power/seeds
			if s.Traits != model.FixedTraits {
				t.Fatalf("the traits are %q", s.Traits)
			}
		}
	}
	for k, s := range summaries(t, text("2000", "redrawn"), 1) {
		standardError := math.Hypot(s.PowerMCSE, math.Sqrt((squares[k]-sums[k]*sums[k])/seeds))
		if math.Abs(s.Power-sums[k]) > 3.5*standardError || s.Traits != model.RedrawnTraits {
			t.Errorf("%s has the power %g with %s traits, and %g ± %g over seeds", s.Test, s.Power, s.Traits, sums[k], standardError)
		}
		if s.Test == "drawn" && math.Abs(s.Size-0.05) > 3.5*s.SizeMCSE {
			t.Errorf("an exact test has the size %g", s.Size)
		}
	}
}
