package gof

import (
	"context"
	"errors"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/sampler"
)

// oracle stands in for no fit when a statistic needs probabilities. It takes an
// exchangeable h0 at the replicate's own latent positions.
var oracle = &fitMethod{check: checkOracle, prepare: prepareOracle}

func checkOracle(f Fit, truth, h0 model.Model) (Needs, error) {
	null, exchangeable := h0.(*model.Graphon)
	if !exchangeable {
		return checkGiven(f, truth, h0)
	}
	proportions := func(g *model.Graphon) []float64 { return g.Proportions()[:max(1, len(g.Proportions()))-1] }
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
	if g, ok := truth.(*model.Graphon); !ok || !slices.EqualFunc(proportions(g), proportions(null), near) {
		return Needs{}, errors.New("against an exchangeable h0 this test needs the nodes' latent positions, " +
			"which only an exchangeable truth with the same block proportions has; add a fit such as vem, or give h0 labels")
	}
	return Needs{}, nil
}

func prepareOracle(ctx context.Context, s *Setting, f Fit) (*nullSource, error) {
	h0, exchangeable := s.H0.(*model.Graphon)
	if !exchangeable {
		return prepareGiven(ctx, s, f)
	}
	return &nullSource{newFitter: func() fitter {
		var given model.Conditional
		return func(_ context.Context, d *sampler.Draw) (*Null, error) {
			h0.Condition(d.Latent, &given)
			return &Null{Probabilities: given.Simplest(), Graphon: h0, given: h0, Accuracy: math.NaN()}, nil
		}
	}}, nil
}
