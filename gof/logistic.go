package gof

import (
	"context"
	"errors"
	"fmt"
	"math"

	"simstudy/fit"
	"simstudy/model"
	"simstudy/sampler"
)

func checkLogistic(_ Fit, truth, h0 model.Model) (Needs, error) {
	count, err := model.CovariateCount(h0)
	if err != nil {
		return Needs{}, fmt.Errorf("fit: logistic takes its covariates from h0, but %w; make h0 a logistic model without scale or keep, or use another fit", err)
	}
	if types := float64(model.TypeCount(h0)); types > 0 {
		n, edges := graphSize(truth, h0)
		columns := float64(count + 1)
		return Needs{Edges: true, Cost: sampler.Cost{Seconds: 1e-9 * columns * (5*edges + 10*types*types), WorkerBytes: 8 * n * columns}}, nil
	}
	setup, seconds, bytes := fit.LogisticCost(h0.N(), count, h0.Density())
	if _, redrawn := h0.(*model.Redrawn); redrawn {
		return Needs{Edges: true, Cost: sampler.Cost{Seconds: 15e-9 * model.Pairs(h0.N()) * float64(count+1), WorkerBytes: bytes}}, nil
	}
	return Needs{Edges: true, Cost: sampler.Cost{SetupSeconds: setup, Seconds: seconds, SharedBytes: bytes}}, nil
}

func prepareLogistic(ctx context.Context, s *Setting, _ Fit) (*nullSource, error) {
	if h0, redrawn := s.H0.(*model.Redrawn); redrawn {
		return byTraits(func(ctx context.Context, seed uint64) (fitter, error) {
			regression, err := fit.NewRegression(ctx, h0.Covariates(seed), nil)
			if err != nil {
				return nil, err
			}
			return logisticFitter(regression), nil
		}), nil
	}
	x, err := model.CovariatesOf(s.H0)
	if err != nil {
		return nil, err
	}
	typical, err := typicalProbabilities(ctx, s)
	if err != nil {
		return nil, err
	}
	regression, err := fit.NewRegression(ctx, x, typical)
	return &nullSource{newFitter: func() fitter { return logisticFitter(regression) }}, err
}

// typicalProbabilities returns some whose fit is near those of the cell's graphs, or nil for an observed network.
func typicalProbabilities(ctx context.Context, s *Setting) (model.Probabilities, error) {
	switch truth := s.Truth.(type) {
	case nil:
		return nil, nil
	case model.Independent:
		return s.Probabilities(ctx, truth)
	case *model.Redrawn:
		return s.Probabilities(ctx, s.H0.(model.Independent))
	default:
		return model.Uniform(truth.N(), truth.Density()), nil
	}
}

func logisticFitter(regression *fit.Regression) fitter {
	f := regression.NewFitter()
	return func(ctx context.Context, d *sampler.Draw) (*Null, error) {
		if none := withoutFit(d); none != nil {
			return none, nil
		}
		fitted, err := f.Fit(ctx, d.Graph)
		if errors.Is(err, fit.ErrSeparated) || errors.Is(err, fit.ErrNotConverged) {
			return &Null{Reason: err.Error(), Accuracy: math.NaN()}, nil
		} else if err != nil {
			return nil, err
		}
		return &Null{Probabilities: fitted.Probabilities, degrees: fitted.Degrees, Accuracy: math.NaN()}, nil
	}
}
