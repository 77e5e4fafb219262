package power

import (
	"context"
	"fmt"

	"simstudy/gof"
	"simstudy/sampler"
	"simstudy/stream"
)

// setup is what the workers on a cell share.
type setup struct {
	root     stream.Key
	sampler  *sampler.Sampler
	prepared []gof.Prepared // nil for a test with nothing to do
	theories [][]theory
}

// setUp prepares a cell's sampler, and the chosen tests.
func (p *Plan) setUp(ctx context.Context, c *PlannedCell, chosen func(test int) bool) (_ *setup, err error) {
	setting := p.setting(c)
	s := &setup{
		root:     sampler.Root(p.Seed, setting.Truth),
		prepared: make([]gof.Prepared, len(c.Tests)), theories: make([][]theory, len(c.Tests)),
	}
	edges := false
	for i, test := range c.source.Tests {
		if !chosen(i) {
			continue
		}
		if s.prepared[i], err = prepare(ctx, test, setting); err != nil {
			return nil, err
		}
		for _, t := range s.prepared[i].Theory() {
			s.theories[i] = append(s.theories[i], theoryOf(t))
		}
		edges = edges || c.Tests[i].edges
	}
	s.sampler, err = setting.Sampler(ctx, setting.Truth, edges)
	return s, err
}

func (p *Plan) setting(c *PlannedCell) *gof.Setting {
	return &gof.Setting{Seed: p.Seed, Truth: c.source.Truth, H0: c.source.H0, RenewDraws: p.RenewsDraws}
}

func prepare(ctx context.Context, test gof.Test, setting *gof.Setting) (gof.Prepared, error) {
	prepared, err := test.Prepare(ctx, setting)
	if err != nil {
		return nil, fmt.Errorf("test %s: %w", test.Rows()[0], err)
	}
	if theories, rows := len(prepared.Theory()), len(test.Rows()); theories != rows {
		return nil, fmt.Errorf("test %s has %d rows, and a theory for %d", test.Rows()[0], rows, theories)
	}
	return prepared, nil
}
