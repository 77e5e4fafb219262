package gof

import (
	"context"

	"simstudy/model"
)

// Setting is the pair of models that a cell's tests are prepared for. It
// shares the models' set-up between the tests and the sampler, and is for one
// goroutine at a time.
type Setting struct {
	Seed  uint64
	Truth model.Model // nil for an observed network
	H0    model.Model

	probabilities map[string]model.Probabilities
}

// Probabilities returns those of m, setting each model up only once.
func (s *Setting) Probabilities(ctx context.Context, m model.Independent) (model.Probabilities, error) {
	if p, ok := s.probabilities[m.Key()]; ok {
		return p, nil
	}
	p, err := m.Probabilities(ctx)
	if err != nil {
		return nil, err
	}
	if s.probabilities == nil {
		s.probabilities = map[string]model.Probabilities{}
	}
	s.probabilities[m.Key()] = p
	return p, nil
}
