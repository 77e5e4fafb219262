package gof

import (
	"context"

	"simstudy/internal/memo"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// Setting is the pair of models that a cell's tests are prepared for. It shares the
// set-up of models and nulls between the tests and the sampler, and is for one
// goroutine at a time.
type Setting struct {
	Seed  uint64
	Truth model.Model // nil for an observed network
	H0    model.Model
	// RenewDraws makes a calibration whose draws are shared take new ones after as
	// many replicates, so that more replicates lessen their error too.
	RenewDraws bool

	setup model.Setup
	nulls memo.Values
}

// Observe fits a null to an observed network, and returns the setting whose h0 is
// that fit. Tests of the same null, on the same draw, do not fit it again.
func Observe(ctx context.Context, n null.Null, d *sampler.Draw, seed uint64) (*Setting, *null.Fit, error) {
	s := &Setting{Seed: seed}
	prepared, err := s.prepareNull(ctx, n)
	if err != nil {
		return nil, nil, err
	}
	fit, err := prepared.remembering()(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	if fit.Reason != "" { // no test will look further than the size
		space := d.Graph.Space()
		s.H0, err = model.ER{P: d.Graph.Density(), Kind: space.Kind, Rows: space.Rows}.New(d.Graph.N())
		return s, fit, err
	}
	s.H0 = fit.Source()
	return s, fit, model.Check(s.H0)
}

// Setup returns the models, with the set-up that has been done of them.
func (s *Setting) Setup() *model.Setup {
	s.setup.Truth, s.setup.H0 = s.Truth, s.H0
	return &s.setup
}

// Sampler returns a sampler of m that shares its set-up with the tests.
func (s *Setting) Sampler(ctx context.Context, m model.Model, edges bool) (*sampler.Sampler, error) {
	ready, err := s.Setup().Ready(ctx, m)
	if err != nil {
		return nil, err
	}
	return sampler.New(ctx, ready, edges)
}

// A preparedNull is a null made ready, once for all the tests of a setting.
type preparedNull struct {
	null.Prepared
	given bool
	fixed *null.Fit // if every graph has the same
}

func (s *Setting) prepareNull(ctx context.Context, n null.Null) (*preparedNull, error) {
	description := n.Describe()
	return memo.Once(&s.nulls, description.Key(), func() (*preparedNull, error) {
		prepared, err := n.Prepare(ctx, s.Setup())
		fixed, _ := prepared.(*null.Fit)
		return &preparedNull{prepared, description.Given, fixed}, err
	})
}

// remembering returns a fitter that shares its work on each graph with the null's other fitters.
func (p *preparedNull) remembering() null.Fitter {
	fit := p.NewFitter()
	if p.fixed != nil {
		return fit
	}
	return func(ctx context.Context, d *sampler.Draw) (*null.Fit, error) {
		return memo.Once(&d.Fits, p, func() (*null.Fit, error) { return fit(ctx, d) })
	}
}

// newFitter is like remembering, but estimates nothing from an empty or complete graph.
func (p *preparedNull) newFitter() null.Fitter {
	fit := p.remembering()
	if p.given {
		return fit
	}
	return func(ctx context.Context, d *sampler.Draw) (*null.Fit, error) {
		if reason := null.Degenerate(d.Graph); reason != "" {
			return null.NoFit(reason), nil
		}
		return fit(ctx, d)
	}
}
