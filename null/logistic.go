package null

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"simstudy/covariate"
	"simstudy/fit"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// MaxPairwiseNodes bounds the networks whose fits visit every pair.
const MaxPairwiseNodes = 50_000

// Logistic is the logistic regression of the edges on covariates of the pairs. In a study they are those of h0.
type Logistic struct {
	Terms []string // for an observed network, as for [covariate.New]

	// Once it is bound:
	columns *covariate.Columns
	typical model.Probabilities // the network's own fit, if the nodes have no types
	groups  *covariate.Groups   // if the statistics get probabilities that are averaged over them
}

// Without blocks, counting motifs takes O(n³) time. So the draws of a network of more
// than groupedFrom nodes are judged by groups, as is the network itself above exactUpTo.
const groupedFrom, exactUpTo, mostGroups = 1000, 4000, 64

// Describe implements [Null].
func (n Logistic) Describe() Description {
	d := Description{Name: "logistic", Version: 1, Words: "logistic regression", Particular: true, Table: "pairs"}
	if n.columns != nil {
		d.Data = n.columns.Key()
		d.Words += " on " + strings.Join(n.columns.Terms(), ", ")
	}
	if n.groups != nil {
		d.Data += " grouped"
	}
	return d
}

// Covers implements [Coverer].
func (Logistic) Covers(h0, m model.Model) bool {
	return m.Form().PlainBlocks == 1 || model.Nested(m, h0)
}

// Bind implements [Binder].
func (n Logistic) Bind(ctx context.Context, net *netfile.Network) (_ Null, notices []string, err error) {
	if net.Graph.Space().Kind != network.Undirected || slices.Contains(n.Terms, Sociality) {
		return bindTwoSided(ctx, net, newLogistic, Options{Terms: n.Terms})
	}
	if n.columns, err = covariate.New(net, n.Terms); err != nil {
		return nil, nil, err
	}
	if net.Graph.N() > MaxPairwiseNodes && n.columns.NodeTypes() == nil {
		return nil, nil, fmt.Errorf("a logistic fit takes at most %d nodes, not %d, unless its covariates come from a few categories",
			MaxPairwiseNodes, net.Graph.N())
	}
	if net.Graph.N() > groupedFrom && n.columns.NodeTypes() == nil {
		err = n.fitOnce(ctx, net.Graph)
	}
	return n, n.columns.Notices(), err
}

// fitOnce fits a large network, to make the fits and statistics of its draws cheaper.
func (n *Logistic) fitOnce(ctx context.Context, g *network.Graph) error {
	regression, err := fit.NewRegression(ctx, n.columns, nil)
	if err != nil {
		return err
	}
	fitted, err := regression.NewFitter().Fit(ctx, g)
	if err != nil {
		return ctx.Err() // any other failure comes again, as the reason why there is no fit
	}
	n.typical, n.groups = fitted.Probabilities, n.columns.Group(fitted.Coef, mostGroups)
	return nil
}

// Exact implements [Approximate].
func (n Logistic) Exact() Null {
	if n.groups == nil || n.columns.N() > exactUpTo {
		return nil
	}
	n.groups, n.typical = nil, nil
	return n
}

// family returns a logistic model with the null's covariates.
func (n Logistic) family(s *model.Setup) (model.Logistic, error) {
	if n.columns != nil {
		return model.Logistic{Covariates: n.columns, Coef: make([]float64, n.columns.Count())}, nil
	}
	if n.Terms != nil {
		return model.Logistic{}, errors.New("terms need a network's attributes; in a study, give h0 the covariates")
	}
	family, err := model.LogisticOf(s.H0)
	if err != nil {
		return family, notLogistic(err)
	}
	return family, checkUndirected(s)
}

func notLogistic(why error) error {
	return fmt.Errorf("fit: logistic takes its covariates from h0, but %w; make h0 a logistic model without scale or keep, or use another fit", why)
}

// Check implements [Null].
func (n Logistic) Check(s *model.Setup) (Outline, error) {
	family, err := n.family(s)
	if err != nil {
		return Outline{}, err
	}
	o := Outline{Probabilities: true, Blocks: model.TypesOf(family.Covariates).Count()}
	nodes, edges := s.Size()
	columns, types := float64(len(family.Coef)+1), float64(o.Blocks)
	if n.groups != nil {
		o.Blocks = n.groups.Count()
	}
	setup, seconds, bytes := fit.LogisticCost(s.H0.N(), len(family.Coef), model.RoughDensity(s.H0))
	switch {
	case types > 0 && !family.Redraw:
		o.Cost = sampler.Cost{Seconds: 1e-9 * columns * (5*edges + 10*types*types), WorkerBytes: 8 * nodes * columns}
	case family.Redraw:
		o.Cost = sampler.Cost{Seconds: 15e-9 * model.Pairs(s.H0.N()) * columns, WorkerBytes: bytes}
	default:
		o.Cost = sampler.Cost{SetupSeconds: setup, Seconds: seconds, SharedBytes: bytes}
	}
	return o, nil
}

// Prepare implements [Null].
func (n Logistic) Prepare(ctx context.Context, s *model.Setup) (Prepared, error) {
	family, err := n.family(s)
	if err != nil {
		return nil, err
	}
	if family.Redraw {
		h0 := s.H0.Form().Redrawn
		return byTraits(func(ctx context.Context, seed uint64) (Fitter, error) {
			x := h0.Covariates(seed)
			regression, err := fit.NewRegression(ctx, x, nil)
			if err != nil {
				return nil, err
			}
			return n.newFitter(regression, x), nil
		}), nil
	}
	typical, err := n.typicalProbabilities(ctx, s)
	if err != nil {
		return nil, err
	}
	x := family.Covariates
	if x == nil {
		x = family.CovariatesFor(s.H0.N())
	}
	regression, err := fit.NewRegression(ctx, x, typical)
	return eachWorker(func() Fitter { return n.newFitter(regression, x) }), err
}

// typicalProbabilities returns some whose fit is near those of the cell's graphs, or nil.
func (n Logistic) typicalProbabilities(ctx context.Context, s *model.Setup) (model.Probabilities, error) {
	switch {
	case s.Truth == nil:
		return n.typical, nil
	case s.Truth.Form().Independent():
		return s.Probabilities(ctx, s.Truth)
	case s.Truth.Form().Redrawn != nil && s.H0.Form().Independent():
		return s.Probabilities(ctx, s.H0)
	default:
		return model.Uniform(s.Truth.N(), s.Density()), nil
	}
}

func (n Logistic) newFitter(regression *fit.Regression, x model.Covariates) Fitter {
	fitter := regression.NewFitter()
	return func(ctx context.Context, d *sampler.Draw) (*Fit, error) {
		fitted, err := fitter.Fit(ctx, d.Graph)
		if errors.Is(err, fit.ErrSeparated) || errors.Is(err, fit.ErrNotConverged) {
			return NoFit(err.Error()), nil
		}
		if err != nil {
			return nil, err
		}
		result := &Fit{Probabilities: fitted.Probabilities, Degrees: fitted.Degrees, Estimated: Estimated{Covariates: x, Exact: fitted.Probabilities}}
		if n.groups != nil {
			result.Probabilities = n.groups.Average(fitted.Probabilities, d.Graph.EdgeCount())
			result.Model, err = model.Logistic{Coef: fitted.Coef, Intercept: &fitted.Intercept, Covariates: n.columns}.New(d.Graph.N())
		}
		if n.columns != nil {
			result.Report = func(ctx context.Context) (*Report, error) {
				if err := fitter.AddErrors(ctx, fitted); err != nil {
					return nil, err
				}
				return reportLogistic(fitted, n.columns)
			}
		}
		return result, err
	}
}

func reportLogistic(f *fit.LogisticFit, x *covariate.Columns) (*Report, error) {
	m, err := model.Logistic{Coef: f.Coef, Intercept: &f.Intercept, Covariates: x}.New(x.N())
	r := &Report{Model: m, Covariates: x, Coefficients: []Coefficient{{"intercept", f.Intercept, f.InterceptSE}}}
	for c, name := range x.Names() {
		r.Coefficients = append(r.Coefficients, Coefficient{name, f.Coef[c], f.SE[c]})
	}
	r.Table = pairsTable(x)
	r.WriteKeys = func(y *YAML, tablePath string) {
		y.Comment("Rank %d with the intercept, deviance %.2f.", f.Rank, f.Deviance)
		y.Line("model: logistic")
		writeCoefficients(y, r.Coefficients)
		y.Line("covariates: %q", tablePath)
	}
	return r, err
}

func pairsTable(x *covariate.Columns) *Table {
	return &Table{
		Needed: true, LeastBytes: float64(x.Space().Dyads()) * float64(4+2*x.Count()), // if every name and value is one character
		Write: func(w io.Writer, nodes *netfile.Nodes) error {
			return netfile.WritePairs(w, nodes, x.Space(), x.Names(), x.Row)
		},
	}
}

func writeCoefficients(y *YAML, coefficients []Coefficient) {
	for k, c := range coefficients {
		remark := cmp.Or(c.Remark(), fmt.Sprintf("standard error %.3g", c.SE))
		if c.SE == 0 {
			remark = "fixed"
		}
		if k == 0 {
			y.Line("intercept: %v # %s\ncoef:", c.Estimate, remark)
		} else {
			y.Line("  - %-22v # %s: %s", c.Estimate, prose.OneLine(c.Name), remark)
		}
	}
}
