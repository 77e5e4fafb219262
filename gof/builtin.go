package gof

import (
	"cmp"
	"context"

	"simstudy/model"
	"simstudy/sampler"
)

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

	degreeCorrected bool // its null is any one degree-corrected community, whatever h0 and the fit

	takesMotifs, takesParts bool
	described               bool // it has no p-values

	calibration string // one that it does itself, or ""
	draws       int    // for that calibration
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

// Calibration gives the calibration's name and size, for the tables. The name is "" without p-values.
func (t *builtin) Calibration() (name string, draws int) {
	if t.about.described {
		return "", 0
	}
	return cmp.Or(t.about.calibration, Asymptotic), t.about.draws
}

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
