package null

import (
	"context"
	"errors"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/sampler"
)

// WithProbabilities returns the null that stands in for n when a statistic needs
// the probabilities of the pairs. Only an exchangeable h0, as given, has another.
func WithProbabilities(n Null) Null {
	if given, ok := n.(Specified); ok {
		return oracle{given}
	}
	return n
}

// oracle takes an exchangeable h0 at the replicate's own latent positions.
type oracle struct{ Specified }

func (n oracle) Describe() Description {
	d := n.Specified.Describe()
	d.Name = "oracle"
	return d
}

func (n oracle) Check(s *model.Setup) (Outline, error) {
	o, err := n.Specified.Check(s)
	if err != nil || !o.Exchangeable {
		return o, err
	}
	if s.Truth == nil || !s.Truth.Form().Exchangeable() || !sameBlocks(s.Truth.Form().Graphon, s.H0.Form().Graphon) {
		return o, errors.New("against an exchangeable h0 this test needs the nodes' latent positions, " +
			"which only an exchangeable truth with the same block proportions has; add a fit such as vem, or give h0 labels")
	}
	o.Probabilities, o.Fixed = true, false
	return o, nil
}

// sameBlocks reports whether two graphons cut the positions into blocks at the same places.
func sameBlocks(a, b *model.Graphon) bool {
	allButLast := func(g *model.Graphon) []float64 { return g.Proportions()[:max(1, len(g.Proportions()))-1] }
	return slices.EqualFunc(allButLast(a), allButLast(b), func(x, y float64) bool { return math.Abs(x-y) < 1e-12 })
}

func (n oracle) Prepare(ctx context.Context, s *model.Setup) (Prepared, error) {
	h0 := s.H0
	graphon := h0.Form().Graphon
	if graphon == nil {
		return n.Specified.Prepare(ctx, s)
	}
	return eachWorker(func() Fitter {
		var given model.Conditional
		return func(_ context.Context, d *sampler.Draw) (*Fit, error) {
			graphon.Condition(d.Latent, &given)
			return &Fit{Model: h0, Probabilities: given.Simplest()}, nil
		}
	}), nil
}
