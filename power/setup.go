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
func (c *PlannedCell) setUp(ctx context.Context, seed uint64, chosen func(test int) bool) (_ *setup, err error) {
	setting := c.source.setting(seed)
	s := &setup{
		root:     sampler.Root(seed, setting.Truth),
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

func (c Cell) setting(seed uint64) *gof.Setting {
	s := &gof.Setting{Seed: seed, Truth: c.Truth, H0: c.H0}
	if s.H0 == nil {
		s.H0 = s.Truth
	}
	return s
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
