package gof

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/statistic"
)

// Options name the parts of a built-in test, as a design does. Zero values are the defaults.
type Options struct {
	Test        string // one of [Names]
	Name        string // replaces the test's own name in its rows
	Tail        Tail
	Fit         Fit
	Calibration string   // one of [calibration.Names]
	Draws       int      // graphs simulated for a calibration
	Motifs      []string // for motif and subgraph-density
	Parts       bool     // for subgraph-density
	Terms       []string // for score
	// Graph is the kind that the test will see.
	Graph network.Kind
	// Usual makes an empty Calibration the one that suits the statistic, as in a design.
	Usual bool
}

// Names of calibrations, for [Options].
const (
	Asymptotic   = "asymptotic"
	Bootstrap    = "monte-carlo"
	SizeAdjusted = "size-adjusted"
	Pooled       = "pooled"
)

// Fit names a built-in null.
type Fit struct {
	Method string // one of [null.Names]
	// MinBlocks and MaxBlocks bound the number of blocks, which ICL chooses
	// when they differ. By default it is that of h0.
	MinBlocks, MaxBlocks int
	Reciprocity          bool // is estimated too, for a directed graph
}

// NullFor returns the null that f names, for a kind of graph.
func (f Fit) NullFor(kind network.Kind) (null.Null, error) {
	return null.New(f.Method, null.Options{Graph: kind, Blocks: null.Range{Min: f.MinBlocks, Max: f.MaxBlocks}, Reciprocity: f.Reciprocity})
}

// VerdictTest names the test whose one row is the overall p-value of the statistics that suit the null.
const VerdictTest = "verdict"

// Names returns the names of the built-in tests.
func Names() []string { return append(statistic.Names(), VerdictTest) }

// New returns a built-in test. Unless the options name a calibration, a verdict and a statistic
// without a limit law have a bootstrap, and any other test has its limit law.
func New(o Options) (Test, error) {
	if !slices.Contains(Names(), o.Test) {
		return nil, fmt.Errorf("test %q is not one of %s", o.Test, strings.Join(Names(), ", "))
	}
	n, err := o.Fit.NullFor(o.Graph)
	if err != nil {
		return nil, err
	}
	return o.Against(n, nil)
}

// Against is like [New], but takes the null in place of Fit, and the network that any Terms describe.
func (o Options) Against(n null.Null, net *netfile.Network) (Test, error) {
	if o.Test == VerdictTest {
		return newNamedVerdict(o, n)
	}
	s, err := statistic.New(o.Test, statistic.Options{
		Tail: o.Tail, Motifs: o.Motifs, Parts: o.Parts, Terms: o.Terms, Graph: o.Graph, Null: n.Describe(), Network: net,
	})
	if err != nil {
		return nil, err
	}
	return o.compose(s, n)
}

// With is like [New], but takes a statistic of the caller's own in place of Test.
func (o Options) With(s statistic.Statistic) (Test, error) {
	n, err := o.Fit.NullFor(o.Graph)
	if err != nil {
		return nil, err
	}
	return o.compose(s, n)
}

func (o Options) compose(s statistic.Statistic, n null.Null) (Test, error) {
	about := s.Describe()
	if o.Calibration == "" && (o.Usual || about.Lawless) {
		o.Calibration = usualCalibration(about)
	}
	c, err := calibration.New(o.Calibration, o.Draws)
	if err != nil {
		return nil, err
	}
	return compose(cmp.Or(o.Name, about.Name), s, n, c)
}

func newNamedVerdict(o Options, n null.Null) (Test, error) {
	if o.Tail != NoTail || o.Motifs != nil || o.Parts || o.Terms != nil {
		return nil, errors.New("a verdict runs each test with its defaults; leave out tail, motifs and parts, and any term")
	}
	c, err := calibration.New(cmp.Or(o.Calibration, Bootstrap), o.Draws)
	if err != nil {
		return nil, err
	}
	return combine(cmp.Or(o.Name, VerdictTest), n, c, o.Graph, nil)
}

// Calibrate returns a test with the p-values that the options' Calibration and
// Draws ask for. A bootstrap draws from their Fit, which should be the test's own.
func Calibrate(test Test, o Options) (Test, error) {
	n, err := o.Fit.NullFor(o.Graph)
	if err != nil {
		return nil, err
	}
	c, err := calibration.New(o.Calibration, o.Draws)
	if err != nil {
		return nil, err
	}
	how := c.Describe()
	switch {
	case how.Draws == 0:
		return test, nil
	case how.LimitLaw:
		return nil, notCorrectable(how)
	default:
		return &calibrated{rows: test.Rows(), tests: []Test{test}, null: n, calibration: c}, nil
	}
}

// SuitedTests names the tests that a verdict runs by default on an observed graph,
// against h0 with this fit. It names none if the fit is faulty.
func SuitedTests(h0 model.Model, f Fit) []string {
	n, err := f.NullFor(h0.Form().Kind)
	if err != nil {
		return nil
	}
	return Suited(h0, n)
}
