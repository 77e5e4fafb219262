package gof

import (
	"context"

	"simstudy/model"
	"simstudy/sampler"
)

// Setting is the pair of models that a cell's tests are prepared for. It
// shares the models' set-up between the tests and the sampler, and is for one
// goroutine at a time.
type Setting struct {
	Seed  uint64
	Truth model.Model // nil for an observed network
	H0    model.Model
	// RenewDraws makes a calibration whose draws are shared take new ones after as
	// many replicates, so that more replicates lessen their error too.
	RenewDraws bool

	probabilities map[string]model.Probabilities
	degrees       map[string]*model.DegreeMoments
	nullSources   map[string]*nullSource
}

// Probabilities returns those of m, setting each model up only once.
func (s *Setting) Probabilities(ctx context.Context, m model.Independent) (model.Probabilities, error) {
	return cached(&s.probabilities, m.Key(), func() (model.Probabilities, error) { return m.Probabilities(ctx) })
}

// degreeMoments returns those of m, computing them only once.
func (s *Setting) degreeMoments(ctx context.Context, m model.Independent) (*model.DegreeMoments, error) {
	return cached(&s.degrees, m.Key(), func() (*model.DegreeMoments, error) {
		p, err := s.Probabilities(ctx, m)
		if err != nil {
			return nil, err
		}
		moments := new(model.DegreeMoments)
		return moments, moments.Compute(ctx, p)
	})
}

func cached[V any](cache *map[string]V, key string, compute func() (V, error)) (V, error) {
	if value, ok := (*cache)[key]; ok {
		return value, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	if *cache == nil {
		*cache = map[string]V{}
	}
	(*cache)[key] = value
	return value, nil
}

// Sampler returns a sampler of m that shares its set-up with the tests.
func (s *Setting) Sampler(ctx context.Context, m model.Model, edges bool) (*sampler.Sampler, error) {
	if independent, ok := m.(model.Independent); ok {
		p, err := s.Probabilities(ctx, independent)
		if err != nil {
			return nil, err
		}
		m = model.Prepared(independent, p)
	}
	return sampler.New(ctx, m, edges)
}
