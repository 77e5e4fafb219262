package gof

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"simstudy/model"
	"simstudy/sampler"
)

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
	return Calibrate(t, o)
}

// A statistic is the part of a built-in test that judges a graph against a [Null].
type statistic interface {
	about() about
	// check is like [Test.Check], and leaves out the fit.
	check(truth, h0 model.Model) (Needs, error)
	// prepare returns each row's theory, and a source of judges. fixed is the
	// null of every graph, or nil if each has its own.
	prepare(ctx context.Context, s *Setting, fixed *Null) ([]Theory, func() judge, error)
}

// about describes a statistic.
type about struct {
	key         string   // its name, version and options
	rows        []string // what follows the test's name and a colon; nil for a single row
	conditional bool     // it needs [Null.Probabilities], even from an exchangeable h0

	takesMotifs, takesParts bool
}

// A judge fills one result per row, for one goroutine. Its caller adds P,
// Accuracy and Blocks.
type judge func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) error

// builtin joins a statistic and a fit into a test.
type builtin struct {
	name      string
	statistic statistic
	about     about
	fit       Fit
	method    *fitMethod
}

func (t *builtin) Rows() []string {
	if t.about.rows == nil {
		return []string{t.name}
	}
	var rows []string
	for _, row := range t.about.rows {
		rows = append(rows, t.name+":"+row)
	}
	return rows
}

func (t *builtin) Key() string { return t.about.key + " " + t.method.key(t.fit) }

func (t *builtin) Check(truth, h0 model.Model) (Needs, error) {
	needs, err := t.statistic.check(truth, h0)
	if err != nil {
		return Needs{}, err
	}
	fitting, err := t.method.check(t.fit, truth, h0)
	return Needs{needs.Edges || fitting.Edges, needs.Plus(fitting.Cost)}, err
}

func (t *builtin) Prepare(ctx context.Context, s *Setting) (Prepared, error) {
	if _, err := t.Check(s.Truth, s.H0); err != nil {
		return nil, err
	}
	nulls, err := s.nulls(ctx, t.method, t.fit)
	if err != nil {
		return nil, err
	}
	theory, newJudge, err := t.statistic.prepare(ctx, s, nulls.fixed)
	return &preparedBuiltin{theory, nulls, newJudge}, err
}

type preparedBuiltin struct {
	theory   []Theory
	nulls    *nullSource
	newJudge func() judge
}

func (p *preparedBuiltin) Theory() []Theory { return p.theory }

func (p *preparedBuiltin) NewEvaluator() Evaluator {
	fit, judge := p.nulls.fitter(), p.newJudge()
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		null, err := fit(ctx, d)
		if err != nil {
			return err
		}
		if null.Reason == "" {
			err = judge(ctx, d, null, results)
		}
		for row := range p.theory {
			r := &results[row]
			if null.Reason != "" {
				*r = Undefined(null.Reason)
			}
			r.P, r.Accuracy, r.Blocks = p.theory[row].PValue(r.Z), null.Accuracy, null.Blocks
		}
		return err
	}
}
