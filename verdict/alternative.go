package verdict

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/fit"
	"simstudy/gof"
	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/power"
	"simstudy/stream"
)

// alternative is the baseline with one more covariate, the last of x.
type alternative struct {
	*baseline
	name         string
	x            *Covariates
	fitted, sign float64
	hidden       bool // the covariate comes from an unobserved attribute
}

func (b *baseline) with(term string) (*alternative, error) {
	x := &Covariates{n: b.network.Graph.N()}
	added, err := x.missingColumn(b.network, term)
	if err != nil {
		return nil, err
	}
	x.columns = append(slices.Clone(b.columns), added)
	if err := x.finish(); err != nil {
		return nil, err
	}
	a := &alternative{baseline: b, name: added.name, x: x, fitted: math.NaN(), sign: 1}
	if _, attribute := parseTerm(term); attribute == unobserved {
		a.hidden = true
		if added.kind == distance {
			a.sign = -1
		}
		return a, nil
	}
	f, err := fit.Logistic(b.network.Graph, x)
	if err != nil {
		return nil, err
	}
	last := len(b.columns)
	if math.IsNaN(f.SE[last]) {
		return nil, errors.New("it is not missing, as the null already explains it; choose another")
	}
	a.sign = math.Copysign(1, f.Coef[last])
	if a.fitted = f.Coef[last]; math.IsInf(f.SE[last], 1) {
		a.fitted = math.Inf(int(a.sign))
	}
	return a, nil
}

// missingColumn returns the one column of a term, whose attribute may be unobserved.
func (x *Covariates) missingColumn(net *netfile.Network, term string) (column, error) {
	function, attribute := parseTerm(term)
	if attribute != unobserved {
		columns, err := x.expand(net, term)
		if err == nil && len(columns) != 1 {
			err = fmt.Errorf("it makes %s; name one of them: %s", prose.Count(len(columns), "column"), prose.List((&Covariates{columns: columns}).Names(), "or"))
		}
		if err != nil {
			return column{}, err
		}
		return columns[0], nil
	}
	// These typical traits, evenly spaced quantiles in a random order, only set the intercept and the first step.
	c := column{name: function + "(?)", values: make([]float64, x.n)}
	for i, rank := range stream.New(0, "unobserved attribute").Rand().Perm(x.n) {
		c.values[i] = gof.Normal.Quantile((float64(rank) + 0.5) / float64(x.n))
		if function == "same" {
			c.values[i] = kernel.Indicator(2*rank < x.n)
		}
	}
	var known bool
	if c.kind, known = map[string]kind{"same": apart, "absdiff": distance, "sum": sum}[function]; !known {
		return c, errors.New("an unobserved attribute goes in same(?), absdiff(?) or sum(?)")
	}
	return c, nil
}

// hiddenCovariates are those of an alternative whose last column is unobserved.
type hiddenCovariates struct{ *Covariates }

// Redraw implements [model.Redrawable]. Groups keep their sizes, and traits are independent.
func (h hiddenCovariates) Redraw(seed uint64) model.Covariates {
	x := &Covariates{n: h.n, columns: slices.Clone(h.columns)}
	c, key := &x.columns[len(x.columns)-1], stream.New(seed, "unobserved attribute")
	c.values, c.rows = slices.Clone(c.values), nil
	if c.kind == apart {
		key.Rand().Shuffle(x.n, func(i, j int) { c.values[i], c.values[j] = c.values[j], c.values[i] })
		return x
	}
	model.FillNormal(c.values, key, 1)
	c.findRange()
	return x
}

// cell returns the study's cell at some size of effect.
func (a *alternative) cell(ctx context.Context, size []float64) (power.Cell, error) {
	truth := model.Logistic{
		Coef: append(slices.Clone(a.coef), a.sign*size[0]), Covariates: a.x,
		Adjust: model.Adjust{Density: new(a.network.Graph.Density())},
	}
	if a.hidden { // one intercept serves all graphs, whose densities then vary a little with their traits
		intercept, err := truth.SolveIntercept(ctx, a.x.n)
		if err != nil {
			return power.Cell{}, err
		}
		truth = model.Logistic{Coef: truth.Coef, Intercept: &intercept, Covariates: hiddenCovariates{a.x}, Redraw: true}
	}
	m, err := truth.New(a.x.n)
	return power.Cell{Values: size, Truth: m, H0: a.Model, Tests: a.tests}, err
}

// spread returns the standard deviation of the missing covariate.
func (a *alternative) spread() float64 {
	var total, squares float64
	row := make([]float64, a.x.n)
	for i := range row {
		a.x.Row(len(a.columns), i, row[:i])
		total, squares = total+kernel.Sum(row[:i]), squares+kernel.Dot(row[:i], row[:i])
	}
	pairs := model.Pairs(a.x.n)
	return math.Sqrt(squares/pairs - total*total/(pairs*pairs))
}

func (a *alternative) solve(ctx context.Context, machine power.Options) ([]Detectable, error) {
	// The search starts with effects of up to 1 for a standard deviation of the covariate.
	study := &power.Study{Seed: a.Seed, Replicates: a.Replicates, Alphas: []float64{a.Alpha}, Axes: []string{"effect"}}
	for _, size := range []float64{0, decimal.Significant(1/a.spread(), 1)} {
		cell, err := a.cell(ctx, []float64{size})
		if err != nil {
			return nil, err
		}
		study.Cells = append(study.Cells, cell)
	}
	cell := func(size []float64) (power.Cell, error) { return a.cell(ctx, size) }
	solutions, err := study.Solve(ctx, power.Search{Axis: "effect", Target: a.Power, Tests: a.Tests, Cell: cell}, machine)
	found := make([]Detectable, len(solutions))
	for k, s := range solutions {
		if a.sign < 0 {
			s.Values[0], s.Lo, s.Hi = -s.Values[0], 0-s.Hi, 0-s.Lo
		}
		found[k] = Detectable{a.name, a.fitted, s}
	}
	return found, err
}
