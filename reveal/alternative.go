package reveal

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"simstudy/covariate"
	"simstudy/gof"
	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/power"
	"simstudy/solve"
)

// alternative is the baseline with one more covariate.
type alternative struct {
	*baseline
	name         string
	x            *covariate.Columns
	fitted, sign float64
	hidden       bool // the covariate comes from an unobserved attribute
	rows         []string
	tests        []gof.Test
}

func (b *baseline) with(ctx context.Context, term string) (*alternative, error) {
	x, err := covariate.Single(b.Network, term)
	if err != nil {
		return nil, err
	}
	a := &alternative{baseline: b, name: x.Names()[0], x: x, fitted: math.NaN(), sign: 1, hidden: covariate.Unobserved(term), rows: b.Tests}
	switch {
	case !a.hidden:
		err = a.estimate(ctx)
	case x.IsDistance(0):
		a.sign = -1
	}
	if err != nil {
		return nil, err
	}
	return a, a.chooseTests()
}

// estimate fits the covariate in the network itself, beside all that the null fits.
func (a *alternative) estimate(ctx context.Context) error {
	design, err := a.Fit.Estimated.Design(a.Network.Graph.Space(), a.x.NodeTypes().Labels())
	if err != nil {
		return err
	}
	last := design.Columns()
	design.AddCovariates(a.x)
	f, err := design.Fit(ctx, a.Network.Graph, 0)
	if err != nil {
		return err
	}
	if math.IsNaN(f.SE[last]) {
		return errors.New("it is not missing, as the null already explains it; choose another")
	}
	a.fitted, a.sign = f.Coef[last], math.Copysign(1, f.Coef[last])
	if math.IsInf(f.SE[last], 1) {
		a.fitted = math.Inf(int(a.sign))
	}
	return nil
}

// chooseTests takes the score test for a covariate that was observed, and else the verdict, unless others were asked for.
func (a *alternative) chooseTests() error {
	if len(a.rows) == 0 {
		a.rows = []string{[]string{"score", gof.VerdictTest}[kernel.Bit(a.hidden)]}
	}
	var names []string
	for _, row := range a.rows {
		name, _, _ := strings.Cut(row, ":")
		if slices.Contains(names, name) {
			continue
		}
		o := gof.Options{Test: name, Graph: a.Network.Graph.Space().Kind, Calibration: gof.SizeAdjusted, Draws: cmp.Or(a.Draws, 1999)}
		if name == "score" && a.hidden {
			return errors.New("score needs a covariate that was observed; use the test verdict")
		} else if name == "score" {
			o.Terms = []string{a.name}
		}
		test, err := o.Against(a.null, a.Network)
		if err != nil {
			return err
		}
		names, a.tests = append(names, name), append(a.tests, test)
	}
	return nil
}

// cell returns the study's cell at some size of effect.
func (a *alternative) cell(ctx context.Context, size []float64) (power.Cell, error) {
	space := a.Network.Graph.Space()
	truth := model.Logistic{
		Coef: []float64{a.sign * size[0]}, Covariates: a.x, Offset: a.h0,
		Density: new(a.h0.Density()), Kind: space.Kind, Rows: space.Rows, Reciprocity: a.Fit.Reciprocity,
	}
	if a.hidden { // one intercept serves all graphs, whose densities then vary a little with their traits
		intercept, err := truth.SolveIntercept(ctx, a.x.N())
		if err != nil {
			return power.Cell{}, err
		}
		truth.Intercept, truth.Density = &intercept, nil
	}
	if a.hidden && truth.Reciprocity == 0 {
		truth.Covariates, truth.Redraw = covariate.LastRedrawn{Columns: a.x}, true
	}
	m, err := truth.New(a.x.N())
	return power.Cell{Values: size, Truth: m, H0: a.h0, Tests: a.tests}, err
}

// spread returns the standard deviation of the missing covariate.
func (a *alternative) spread() float64 {
	var total, squares float64
	row := make([]float64, a.x.N())
	for i := range row {
		a.x.Row(0, i, row[:i])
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
	solutions, err := solve.Search{Axis: "effect", Target: a.Power, Tests: a.rows, Cell: cell}.Run(ctx, study, machine)
	found := make([]Detectable, len(solutions))
	for k, s := range solutions {
		if a.sign < 0 {
			s.Values[0], s.Lo, s.Hi = -s.Values[0], 0-s.Hi, 0-s.Lo
		}
		found[k] = Detectable{a.name, a.fitted, s}
	}
	return found, err
}
