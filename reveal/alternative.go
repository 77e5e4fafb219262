package reveal

import (
	"context"
	"errors"
	"math"

	"simstudy/covariate"
	"simstudy/fit"
	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/power"
	"simstudy/solve"
)

// alternative is the baseline with one more covariate, the last of x.
type alternative struct {
	*baseline
	name         string
	x            *covariate.Columns
	fitted, sign float64
	hidden       bool // the covariate comes from an unobserved attribute
}

func (b *baseline) with(term string) (*alternative, error) {
	x, err := b.Covariates.With(b.Network, term)
	if err != nil {
		return nil, err
	}
	last := x.Count() - 1
	a := &alternative{baseline: b, name: x.Names()[last], x: x, fitted: math.NaN(), sign: 1, hidden: covariate.Unobserved(term)}
	if a.hidden {
		if x.IsDistance(last) {
			a.sign = -1
		}
		return a, nil
	}
	f, err := fit.Logistic(b.Network.Graph, x)
	if err != nil {
		return nil, err
	}
	if math.IsNaN(f.SE[last]) {
		return nil, errors.New("it is not missing, as the null already explains it; choose another")
	}
	a.fitted, a.sign = f.Coef[last], math.Copysign(1, f.Coef[last])
	if math.IsInf(f.SE[last], 1) {
		a.fitted = math.Inf(int(a.sign))
	}
	return a, nil
}

// cell returns the study's cell at some size of effect.
func (a *alternative) cell(ctx context.Context, size []float64) (power.Cell, error) {
	truth := model.Logistic{
		Coef: append(a.slopes(), a.sign*size[0]), Covariates: a.x,
		Adjust: model.Adjust{Density: new(a.Network.Graph.Density())},
	}
	if a.hidden { // one intercept serves all graphs, whose densities then vary a little with their traits
		intercept, err := truth.SolveIntercept(ctx, a.x.N())
		if err != nil {
			return power.Cell{}, err
		}
		truth = model.Logistic{Coef: truth.Coef, Intercept: &intercept, Covariates: covariate.LastRedrawn{Columns: a.x}, Redraw: true}
	}
	m, err := truth.New(a.x.N())
	return power.Cell{Values: size, Truth: m, H0: a.Model, Tests: a.tests}, err
}

// spread returns the standard deviation of the missing covariate.
func (a *alternative) spread() float64 {
	var total, squares float64
	row := make([]float64, a.x.N())
	for i := range row {
		a.x.Row(a.x.Count()-1, i, row[:i])
		total, squares = total+kernel.Sum(row[:i]), squares+kernel.Dot(row[:i], row[:i])
	}
	pairs := model.Pairs(a.x.N())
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
	solutions, err := solve.Search{Axis: "effect", Target: a.Power, Tests: a.Tests, Cell: cell}.Run(ctx, study, machine)
	found := make([]Detectable, len(solutions))
	for k, s := range solutions {
		if a.sign < 0 {
			s.Values[0], s.Lo, s.Hi = -s.Values[0], 0-s.Hi, 0-s.Lo
		}
		found[k] = Detectable{a.name, a.fitted, s}
	}
	return found, err
}
