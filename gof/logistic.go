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
	return Needs{Edges: true, Cost: sampler.Cost{SetupSeconds: setup, Seconds: seconds, SharedBytes: bytes}}, nil
}

func prepareLogistic(ctx context.Context, s *Setting, _ Fit) (*nullSource, error) {
	x, err := model.CovariatesOf(s.H0)
	if err != nil {
		return nil, err
	}
	var typical model.Probabilities
	if truth, ok := s.Truth.(model.Independent); ok {
		if typical, err = s.Probabilities(ctx, truth); err != nil {
			return nil, err
		}
	} else if s.Truth != nil {
		typical = model.Uniform(x.N(), s.Truth.Density())
	}
	regression, err := fit.NewRegression(ctx, x, typical)
	return &nullSource{newFitter: func() fitter {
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
	}}, err
}
