package power_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simstudy/design"
	"simstudy/internal/kernel"
	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/power"
)

const (
	hubs        = "truth: {model: edd, degree: 1 + effect * (2 * u - 1), density: 0.2}\nh0: {model: er, p: 0.2}\n"
	communities = "truth: {model: sbm, probs: [[1 + effect, 1 - effect], [1 - effect, 1 + effect]], density: 0.2}\nh0: {model: er, p: 0.2}\n"
)

func parse(text string, seed uint64) *design.Design {
	d := testkit.Must(design.Parse([]byte(text), "d.yaml"))
	d.Seed = seed
	return d
}

func summaries(t *testing.T, text string, seed uint64) []power.Summary {
	return testkit.Must(testkit.Must(parse(text, seed).Study()).Run(t.Context(), power.Options{})).Summary
}

// checkCoverage wants 95% of the intervals to hold the mean of all the
// estimates, to 3 standard variances or 3 points.
func checkCoverage(t *testing.T, name string, estimates, los, his []float64) {
	t.Helper()
	truth, count, covered := stat.Mean(estimates, nil), float64(len(estimates)), 0.0
	for k := range estimates {
		covered += kernel.Indicator(los[k] <= truth && truth <= his[k]) / count
	}
	t.Logf("%s: %.1f%% of %g intervals hold %.3f", name, 100*covered, count, truth)
	if math.Abs(covered-0.95) > max(0.03, 3*math.Sqrt(0.95*0.05/count)) {
		t.Errorf("%s: the intervals cover %.3f", name, covered)
	}
}

func TestIntervalsCoverAcrossSeeds(t *testing.T) {
	for _, c := range []struct {
		models, test     string
		effect           float64
		replicates, runs int
		wanted           bool
	}{
		{hubs, "test: degree, calibration: size-adjusted, draws: 199", 0.45, 1000, 400, true},
		{hubs, "test: degree, calibration: size-adjusted, draws: 999", 0.45, 10_000, 400, testenv.InCI()},
		{hubs, "test: degree, calibration: size-adjusted", 0.6, 1000, 400, testenv.Thorough()},
		{hubs, "test: degree, tail: both, calibration: size-adjusted, draws: 999", 0.45, 4000, 400, testenv.Thorough()},
		{hubs, "test: degree-variance, calibration: pooled, draws: 999", 0.45, 4000, 400, testenv.InCI()},
		{hubs, "test: degree-variance, calibration: monte-carlo, draws: 19", 0.45, 200, 400, testenv.Thorough()},
		{hubs, "test: verdict, fit: er, calibration: size-adjusted, draws: 999", 0.55, 1000, 200, testenv.Thorough()},
		{hubs, "test: verdict, fit: er, calibration: size-adjusted, draws: 999", 0, 1000, 200, testenv.Thorough()},
		{communities, "test: verdict, fit: er, calibration: pooled, draws: 499", 0.8, 1000, 200, testenv.Thorough()},
		{communities, "test: verdict, fit: er, calibration: pooled, draws: 1999", 0.6, 400, 200, testenv.Thorough()},
	} {
		if !c.wanted {
			continue
		}
		text := fmt.Sprintf("replicates: %d\ngrid: {n: 30, effect: %g}\n%stests: {%s}", c.replicates, c.effect, c.models, c.test)
		var powers, variances, los, his []float64
		for seed := range uint64(c.runs) {
			s := summaries(t, text, seed)[0]
			powers, variances = append(powers, s.Power), append(variances, s.PowerMCSE*s.PowerMCSE)
			los, his = append(los, s.PowerLo), append(his, s.PowerHi)
		}
		checkCoverage(t, c.test, powers, los, his)
		stated, actual := math.Sqrt(stat.Mean(variances, nil)), stat.StdDev(powers, nil)
		t.Logf("stated error %.4f, actual %.4f", stated, actual)
		gap := math.Log(stated / actual)
		if stat.Mean(powers, nil) > 0.95 { // the error is then lopsided, and is known to be overstated
			gap = min(0, gap)
		}
		if math.Abs(gap) > 4/math.Sqrt(2*float64(c.runs)) {
			t.Errorf("%s: power_mcse is %.4f, and the powers have an sd of %.4f", c.test, stated, actual)
		}
	}
}

func TestPrecisionIsDeliveredWithFewSharedDraws(t *testing.T) {
	const runs, promise = 150, 0.02
	text := fmt.Sprintf("replicates: {mcse: %g}\ngrid: {n: 30, effect: 0.45}\n%stests: {test: degree, calibration: size-adjusted, draws: 199}", promise, hubs)
	var powers, los, his []float64
	for seed := range uint64(runs) {
		s := summaries(t, text, seed)[0]
		if s.PowerMCSE > promise {
			t.Fatalf("seed %d stops with an error of %g", seed, s.PowerMCSE)
		}
		powers, los, his = append(powers, s.Power), append(los, s.PowerLo), append(his, s.PowerHi)
	}
	checkCoverage(t, "to a precision", powers, los, his)
	if sd := stat.StdDev(powers, nil); sd > promise*(1+3/math.Sqrt(2*runs)) {
		t.Errorf("the powers have an sd of %.4f", sd)
	}
}

func TestSolvedIntervalsCoverAcrossSeeds(t *testing.T) {
	testenv.Slow(t)
	const runs = 300
	axes := []string{"effect"}
	if testenv.Thorough() {
		axes = append(axes, "n")
	}
	for _, axis := range axes {
		grid := map[string]string{"effect": "{n: 40, effect: [0, 0.9]}", "n": "{n: [40, 160], effect: 0.3}"}[axis]
		text := fmt.Sprintf("replicates: 1000\ngrid: %s\n%stests: {test: degree, calibration: size-adjusted, draws: 499}", grid, hubs)
		var answers, los, his []float64
		powersCovered := 0.0
		for seed := range uint64(runs) {
			d := parse(text, seed)
			s := testkit.Must(testkit.Must(d.Search(axis, 0.8)).Run(t.Context(), testkit.Must(d.Study()), power.Options{}))[0]
			answers = append(answers, s.Values[map[string]int{"n": 0, "effect": 1}[axis]])
			los, his = append(los, s.Lo), append(his, s.Hi)

			// A far larger run at the answer stands for its true power.
			exact := fmt.Sprintf("replicates: 10000\ngrid: {n: %g, effect: %g}\n%stests: {test: degree, calibration: size-adjusted, draws: 19999}", s.Values[0], s.Values[1], hubs)
			truth := summaries(t, exact, runs+seed)[0].Power
			powersCovered += kernel.Indicator(s.PowerLo <= truth && truth <= s.PowerHi) / runs
		}
		checkCoverage(t, axis, answers, los, his)
		t.Logf("%s: %.1f%% of the intervals of the power there hold it", axis, 100*powersCovered)
		if math.Abs(powersCovered-0.95) > 3*math.Sqrt(0.95*0.05/runs) {
			t.Errorf("%s: the intervals of the power there cover %.3f", axis, powersCovered)
		}
	}
}
