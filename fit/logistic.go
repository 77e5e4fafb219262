package fit

import (
	"context"
	"errors"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/network"
)

// Reasons why a graph has no logistic fit.
var (
	ErrSeparated    = errors.New("the fit predicts every pair exactly")
	ErrNotConverged = errors.New("the logistic fit did not converge")
)

// LogisticFit is the maximum-likelihood logistic regression of the pairs on their covariates.
//
// A column that depends on earlier ones gets the coefficient 0. Where some
// probabilities go to 0 or 1, the coefficients are large enough to make them so
// to about 10 digits, and mean little themselves.
type LogisticFit struct {
	Intercept     float64
	Coef          []float64
	Rank          int // counts the intercept
	Probabilities model.Probabilities
	Degrees       *model.DegreeMoments
	// Only [Logistic] and AddErrors set the rest. A standard error is NaN for a column that was
	// left out, and +Inf for an estimate that is infinite.
	Deviance    float64
	InterceptSE float64
	SE          []float64
}

// Logistic fits one graph. For many, use a [Regression].
func Logistic(g *network.Graph, x model.Covariates) (*LogisticFit, error) {
	ctx := context.Background()
	r, err := NewRegression(ctx, x, nil)
	if err != nil {
		return nil, err
	}
	f := r.NewFitter()
	fitted, err := f.Fit(ctx, g)
	if err != nil {
		return nil, err
	}
	return fitted, f.AddErrors(ctx, fitted)
}

// AddErrors adds the deviance and the standard errors to the fitter's latest fit.
func (f *LogisticFitter) AddErrors(ctx context.Context, fitted *LogisticFit) error {
	likelihood, err := f.exact.logLikelihood(ctx, f.theta, f.target)
	if err != nil {
		return err
	}
	fitted.Deviance = -2 * likelihood
	return f.setErrors(ctx, fitted)
}

// Regression fits many graphs on the same covariates. It is immutable, and shared by its fitters.
type Regression struct {
	design    *pairDesign
	centre    []float64  // the fit of a typical graph, or nil
	expansion *expansion // about the centre, or nil
}

// NewRegression prepares for graphs drawn from typical, which may be nil. Fits near
// that of the typical graph then take O(n) time past reading the edges, not O(n²).
func NewRegression(ctx context.Context, x model.Covariates, typical model.Probabilities) (*Regression, error) {
	design, err := newPairDesign(ctx, x)
	r := &Regression{design: design}
	if err != nil || typical == nil || model.TypesOf(x) != nil { // types make any fit quick
		return r, err
	}
	f := r.NewFitter()
	if err := design.expectedSums(ctx, typical, f.target); err != nil {
		return nil, err
	}
	f.newton.converged = 1e-3 // the centre need only be near
	err = f.solveFrom(ctx, nil)
	if errors.Is(err, ErrSeparated) || errors.Is(err, ErrNotConverged) {
		return r, nil
	}
	if err != nil {
		return nil, err
	}
	r.centre = slices.Clone(f.theta)
	r.expansion, err = expand(ctx, design, r.centre, f.newton.information)
	return r, err
}

// LogisticFitter fits graphs in memory of its own, for one goroutine.
type LogisticFitter struct {
	*Regression
	exact         *likelihood
	series        *seriesFitter
	newton        *newton
	target, theta []float64
	degrees       model.DegreeMoments
}

// NewFitter returns a new fitter.
func (r *Regression) NewFitter() *LogisticFitter {
	size := r.design.size()
	f := &LogisticFitter{
		Regression: r, exact: newLikelihood(r.design), newton: newNewton(size),
		target: make([]float64, size), theta: make([]float64, size),
	}
	if r.expansion != nil {
		f.series = r.expansion.newFitter()
	}
	return f
}

// Fit returns the fit of a graph, whose Degrees are valid until the next call.
func (f *LogisticFitter) Fit(ctx context.Context, g *network.Graph) (*LogisticFit, error) {
	f.design.edgeSums(g, f.target, f.exact.scratch[:])
	start, accurate := f.centre, false
	if f.series != nil {
		start, accurate = f.series.solve(f.target)
	}
	if accurate {
		copy(f.theta, start)
		f.series.degrees(&f.degrees, g.N())
	} else if err := f.solveFrom(ctx, start); err != nil {
		return nil, err
	}
	fitted := &LogisticFit{Rank: len(f.theta), Degrees: &f.degrees}
	fitted.Intercept, fitted.Coef = f.design.coefficients(f.theta)
	fitted.Probabilities = model.LogisticProbabilities(f.design.x, fitted.Intercept, fitted.Coef)
	if !accurate {
		return fitted, f.degrees.Compute(ctx, fitted.Probabilities)
	}
	return fitted, nil
}

// solveFrom sets theta to the maximum for the target. A nil start means no covariate has an effect.
func (f *LogisticFitter) solveFrom(ctx context.Context, start []float64) error {
	edges, pairs := f.target[0], model.Pairs(f.design.x.N())
	if edges <= 0 || edges >= pairs {
		return ErrSeparated
	}
	copy(f.theta, start)
	if start == nil {
		clear(f.theta)
		f.theta[0] = math.Log(edges / (pairs - edges))
	}
	return f.newton.maximise(ctx, f.exact, f.theta, f.target)
}

// LogisticCost estimates the seconds to prepare a regression, the seconds for each fit, and the bytes held.
func LogisticCost(n, covariates int, density float64) (setup, each, bytes float64) {
	pairs, size := model.Pairs(n), float64(covariates+1)
	pass := 1e-9 * pairs * (1 + 0.2*size + 0.05*size*size)
	bytes = min(8*size*pairs, maxStoredBytes) + size*float64(n*n/8)*min(1, 120*density)
	edges := pairs * density
	if covariates <= maxExpandedColumns && edges > 1000 {
		terms := float64(termCount(covariates+1, 7))
		if edges < 10_000 {
			terms = float64(termCount(covariates+1, 13))
		}
		reading := min(2.5e-9*edges*size, 0.04e-9*pairs*size)
		return 8*pass + 0.25e-9*pairs*terms, 10e-6 + reading + 0.2e-9*terms*float64(n), bytes + 8*terms*float64(n)
	}
	return 8 * pass, 2e-6 + 4*pass, bytes
}
