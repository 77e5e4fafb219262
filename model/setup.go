package model

import (
	"context"

	"simstudy/internal/memo"
)

// Setup holds the two models of a cell, and does their costly set-up once for the
// sampler and all the tests. It is for one goroutine at a time.
type Setup struct {
	Truth Model // nil for an observed network
	H0    Model // nil while a null is first fitted to an observed network

	probabilities, degrees memo.Values
}

// Probabilities returns those of a model with independent edges.
func (s *Setup) Probabilities(ctx context.Context, m Model) (Probabilities, error) {
	return memo.Once(&s.probabilities, m.Key(), func() (Probabilities, error) { return m.Form().Probabilities(ctx) })
}

// DegreeMoments returns those of a model with independent edges.
func (s *Setup) DegreeMoments(ctx context.Context, m Model) (*DegreeMoments, error) {
	return memo.Once(&s.degrees, m.Key(), func() (*DegreeMoments, error) {
		p, err := s.Probabilities(ctx, m)
		if err != nil {
			return nil, err
		}
		moments := new(DegreeMoments)
		return moments, moments.Compute(ctx, p)
	})
}

// Ready returns m with any set-up done.
func (s *Setup) Ready(ctx context.Context, m Model) (Model, error) {
	form := m.Form()
	if !form.Independent() {
		return m, nil
	}
	p, err := s.Probabilities(ctx, m)
	form.Probabilities = known(p)
	return &plain{n: m.N(), key: m.Key(), density: m.Density(), form: form}, err
}

// Size returns the numbers of nodes and of edges that costs are worked out for.
func (s *Setup) Size() (nodes, edges float64) {
	return float64(s.H0.N()), s.Density() * Dyads(s.H0)
}

// Density returns the [RoughDensity] of the graphs to be tested.
func (s *Setup) Density() float64 {
	if s.Truth == nil {
		return RoughDensity(s.H0)
	}
	return RoughDensity(s.Truth)
}

// DrawsH0 reports whether the truth is h0, and written alike.
func (s *Setup) DrawsH0() bool { return s.Truth != nil && s.Truth.Key() == s.H0.Key() }
