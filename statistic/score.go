package statistic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"simstudy/covariate"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// score has a row for each term that the null leaves out: Rao's score test of
// adding it, which allows for all that the null estimates.
type score struct {
	terms []string
	bound []model.Covariates // for an observed network
}

func newScore(o Options) (Statistic, error) {
	if len(o.Terms) == 0 || o.Tail != NoTail {
		return nil, errors.New("score needs a term, such as same(x), and takes no tail")
	}
	t := score{terms: o.Terms}
	for k := 0; k < len(o.Terms) && o.Network != nil; k++ {
		x, err := covariate.Only(o.Network, o.Terms[k])
		if err != nil {
			return nil, err
		}
		t.bound = append(t.bound, x)
	}
	return t, nil
}

func (t score) Describe() Description {
	key := "score/1 " + strings.Join(t.terms, ",")
	for _, x := range t.bound {
		key += " " + x.Key()
	}
	return Description{Name: "score", Key: key, Rows: t.terms, Conditional: true}
}

// covariates returns those of a row on one graph. In a study they come from the truth.
func (t score) covariates(c *Case, row int, d *sampler.Draw) (model.Covariates, error) {
	if t.bound != nil {
		return t.bound[row], nil
	}
	if c.Truth == nil {
		return nil, errors.New("the terms of score need a network's attributes, or a truth")
	}
	return covariate.OfTruth(c.Truth, t.terms[row], covariate.Hidden{TraitSeed: d.TraitSeed, Labels: d.Labels, Latent: d.Latent})
}

func (t score) Check(c *Case) (sampler.Needs, error) {
	n, edges := c.Size()
	needs := sampler.Needs{Edges: true}
	for row := range t.terms {
		x, err := t.covariates(c, row, new(sampler.Draw))
		if err != nil {
			return needs, err
		}
		types := n
		if model.TypesOf(x) != nil && c.Outline.Blocks > 0 {
			types = min(n, float64(model.TypesOf(x).Count()*c.Outline.Blocks))
		}
		needs.Seconds += 1e-9 * (60*n + 10*edges + 30*types*types*float64(1+x.Count()))
		needs.WorkerBytes = max(needs.WorkerBytes, 8*types*types*float64(4+x.Count()))
	}
	return needs, nil
}

func (t score) Prepare(_ context.Context, c *Case) (*Prepared, error) {
	p := new(Prepared)
	for row := range t.terms {
		x, err := t.covariates(c, row, new(sampler.Draw))
		if err != nil {
			return nil, err
		}
		tail := Upper
		if x.Count() == 1 {
			tail = Both
		}
		p.Theory = append(p.Theory, Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: tail})
	}
	p.NewEvaluator = EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		for row := range t.terms {
			x, err := t.covariates(c, row, d)
			if err != nil {
				return err
			}
			s, err := ScoreOf(ctx, d.Graph, fit, x)
			if err != nil {
				return err
			}
			values[row] = s.value(p.Theory[row].Tail)
		}
		return nil
	}).shared
	return p, nil
}

// Score is the score test of some covariates that a fit leaves out.
type Score struct {
	Parts []float64 // independent, and standard normal under the null; none if it explains the covariates
	// Support is about the fewest edges that the null expects where a covariate is not 0. Under 5, the limit law is rough.
	Support float64
}

// ScoreOf returns the score test of adding x to a fit that has probabilities.
func ScoreOf(ctx context.Context, g *network.Graph, fit *null.Fit, x model.Covariates) (s Score, err error) {
	var classes []int32
	p := cmp.Or(fit.Estimated.Exact, fit.Probabilities)
	blocks := model.BlocksWithin(p)
	if blocks != nil {
		classes = blocks.Labels
	}
	design, err := fit.Estimated.Design(g.Space(), classes, model.TypesOf(x).Labels())
	if err != nil {
		return s, fmt.Errorf("score: %w", err)
	}
	first := design.Columns()
	design.AddCovariates(x)
	s.Parts, s.Support, err = design.Score(ctx, g, p, first)
	// Tied arcs tell less than independent ones do. This is the most that they can inflate the variance.
	kernel.Affine(s.Parts, s.Parts, 1/math.Sqrt(1+fit.Reciprocity), 0)
	return s, err
}

// ChiSquared returns the statistic, whose degrees of freedom are the number of parts.
func (s Score) ChiSquared() float64 { return kernel.Dot(s.Parts, s.Parts) }

// P returns the asymptotic p-value.
func (s Score) P() float64 {
	return distuv.ChiSquared{K: float64(len(s.Parts))}.Survival(s.ChiSquared())
}

// Z returns the normal score of the p-value. Far in the tail it is only roughly that.
func (s Score) Z() float64 {
	if s.P() > 1e-200 {
		return -Normal.Quantile(min(s.P(), 1-1e-15))
	}
	return math.Sqrt(s.ChiSquared())
}

func (s Score) value(tail Tail) Value {
	switch {
	case len(s.Parts) == 0:
		return Undefined("the null already explains the term")
	case tail == Both:
		return Standardised(s.Parts[0], standard)
	}
	degrees := float64(len(s.Parts))
	return Value{Statistic: s.ChiSquared(), NullMean: degrees, NullSD: math.Sqrt(2 * degrees), Z: s.Z()}
}
