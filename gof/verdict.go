package gof

import (
	"errors"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/statistic"
)

// Combine returns a verdict: the test whose one row is the overall p-value of
// several statistics. Without any, it takes the built-in ones that suit the null on undirected graphs.
func Combine(name string, n null.Null, c calibration.Calibration, statistics ...statistic.Statistic) (Test, error) {
	return combine(name, n, c, network.Undirected, statistics)
}

func combine(name string, n null.Null, c calibration.Calibration, kind network.Kind, statistics []statistic.Statistic) (Test, error) {
	if c == nil {
		c = calibration.MonteCarlo{}
	}
	if c.Describe().LimitLaw {
		return nil, errors.New("a verdict has no asymptotic p-value; use calibration: monte-carlo, pooled or size-adjusted")
	}
	verdictOn := func(n null.Null) *calibrated { return newVerdict(name, n, c, kind, statistics) }
	n = orGiven(n)
	if sized, ok := n.(null.Sized); ok && n.Describe().Blocks.Several() {
		withBlocks := func(k int) Test { return verdictOn(sized.WithBlocks(k)) }
		return &rangeVerdict{verdictOn(n), withBlocks}, nil
	}
	return verdictOn(n), nil
}

func newVerdict(name string, n null.Null, c calibration.Calibration, kind network.Kind, statistics []statistic.Statistic) *calibrated {
	t := &calibrated{rows: []string{name}, verdict: true, null: n, calibration: c}
	if len(statistics) == 0 {
		statistics, t.suitedOnly = candidates(n, kind), true
	}
	for _, s := range statistics {
		t.tests = append(t.tests, Uncalibrated(s, n))
	}
	return t
}

// candidates returns the built-in statistics of a verdict on a null.
func candidates(n null.Null, kind network.Kind) []statistic.Statistic {
	var all []statistic.Statistic
	for _, name := range statistic.InVerdict(n.Describe(), kind) {
		s, _ := statistic.New(name, statistic.Options{Graph: kind, Null: n.Describe()}) // the defaults are valid
		all = append(all, s)
	}
	return all
}

// Suited names the statistics that a verdict runs by default on an observed graph, against h0 with this null.
func Suited(h0 model.Model, n null.Null) []string {
	var names []string
	for _, s := range candidates(n, h0.Form().Kind) {
		if suits(Uncalibrated(s, n), h0) {
			names = append(names, s.Describe().Name)
		}
	}
	return names
}

// suits reports whether a test can run on an observed graph.
func suits(test Test, h0 model.Model) bool {
	_, err := test.Check(nil, h0)
	return err == nil
}
