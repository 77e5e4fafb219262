package gof

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Options choose and tune one of the built-in tests. Zero values are the defaults.
type Options struct {
	Test        string // one of [Names]
	Name        string // replaces the test's own name in its rows
	Tail        Tail
	Fit         Fit
	Calibration string   // one of [Calibrations]
	Draws       int      // graphs simulated for a calibration
	Motifs      []string // for motif and subgraph-density
	Parts       bool     // for subgraph-density
}

// Fit says how h0 is estimated from each graph.
type Fit struct {
	Method string // one of [FitMethods]
	// MinBlocks and MaxBlocks bound the number of blocks, which ICL chooses
	// when they differ. By default it is that of h0.
	MinBlocks, MaxBlocks int
}

// statistics are the built-in tests.
var statistics = map[string]func(o Options) (statistic, error){
	"degree":           newDegree,
	"degree-variance":  newDegreeVariance,
	"sgnq":             newSgnQ,
	"spectral":         newSpectral,
	"motif":            newMotifTest,
	"subgraph-density": newDensity,
}

// Names returns the names of the built-in tests.
func Names() []string { return append(slices.Sorted(maps.Keys(statistics)), verdictTest) }

// New returns a built-in test.
func New(o Options) (Test, error) {
	o.Fit.Method = cmp.Or(o.Fit.Method, "none")
	if o.Test == "degree-variance" && o.Fit.Method == "none" {
		o.Fit.Method = "er" // so that a calibration, too, draws from the fit
	}
	if o.Test == verdictTest {
		return newVerdict(o)
	}
	newStatistic := statistics[o.Test]
	method, err := methodOf(o.Fit)
	switch {
	case newStatistic == nil:
		return nil, fmt.Errorf("test %q is not one of %s", o.Test, strings.Join(Names(), ", "))
	case err != nil:
		return nil, err
	case !slices.Contains([]Tail{NoTail, Upper, Lower, Both}, o.Tail):
		return nil, fmt.Errorf("tail %q is not one of upper, lower, both", o.Tail)
	case o.Fit.MaxBlocks != 0 && !method.takesBlocks:
		return nil, fmt.Errorf("blocks has no effect with fit: %s; leave it out, or choose a fit that finds blocks", o.Fit.Method)
	}
	s, err := newStatistic(o)
	if err != nil {
		return nil, err
	}
	t := &builtin{name: cmp.Or(o.Name, o.Test), statistic: s, about: s.about(), fit: o.Fit, method: method}
	if o.Motifs != nil && !t.about.takesMotifs || o.Parts && !t.about.takesParts {
		return nil, fmt.Errorf("test %s does not take the option motifs, or parts; leave it out", o.Test)
	}
	if o.Fit.Method == "none" && t.about.conditional {
		t.method = oracle
	}
	if t.about.calibration != "" {
		return t, nil
	}
	return Calibrate(t, o)
}

// UsualCalibration returns the calibration that a design gives a test unless it names one.
func UsualCalibration(test string) string {
	switch test {
	case "spectral": // whose limit law rejects most sparse graphs
		return LeiBootstrap
	case verdictTest:
		return Bootstrap
	default:
		return Asymptotic
	}
}
