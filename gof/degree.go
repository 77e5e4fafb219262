package gof

import (
	"cmp"
	"context"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/sampler"
)

// degree is the degree mean square test of Ouadah, Robin and Latouche (2020):
// W is the mean squared gap between the degrees and those that h0 expects.
type degree struct {
	tail   Tail
	fitted bool
}

func newDegree(o Options) (statistic, error) {
	return degree{cmp.Or(o.Tail, Upper), o.Fit.Method != "none"}, nil
}

func (t degree) about() about { return about{key: "degree/1 tail=" + string(t.tail)} }

func (t degree) check(truth, h0 model.Model) (Needs, error) {
	n := float64(h0.N())
	cost := sampler.Cost{Seconds: 40e-9 + 0.15e-9*n, SharedBytes: 48 * n}
	if t.fitted {
		cost.Seconds, cost.WorkerBytes = 200e-9+2e-9*n, 16*n
		return Needs{Cost: cost}, nil
	}
	cost.SetupSeconds = momentSeconds(h0)
	if truth != nil && truth.Key() != h0.Key() {
		cost.SetupSeconds += 2 * momentSeconds(truth)
	}
	return Needs{Cost: cost}, nil
}

// momentSeconds estimates the time to find a model's degree moments.
func momentSeconds(m model.Model) float64 {
	if _, independent := m.(model.Independent); independent && !model.ShapeOf(m).Blockwise {
		return 2.5e-9 * model.Pairs(m.N())
	}
	return 10e-6 + 5e-9*float64(m.N())
}

func (t degree) prepare(ctx context.Context, s *Setting, fixed *Null) ([]Theory, func() judge, error) {
	theory := Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	if fixed == nil {
		return []Theory{theory}, newFittedDegreeJudge, nil
	}
	moments := new(model.DegreeMoments)
	var err error
	if h0, ok := s.H0.(model.Independent); ok {
		if moments, err = s.degreeMoments(ctx, h0); err != nil {
			return nil, nil, err
		}
		theory.Null = nullMomentsOfW(moments)
	} else {
		theory.Null = exchangeableNull(fixed.Graphon, moments)
	}
	if theory.Truth, err = trueMomentsOfW(ctx, s, moments.Mean, theory.Null); err != nil {
		return nil, nil, err
	}
	theory.NormalPower = true
	judgeFixed := func(_ context.Context, d *sampler.Draw, _ *Null, results []Result) error {
		results[0] = Standardised(meanSquare(d, moments.Mean), theory.Null)
		return nil
	}
	return []Theory{theory}, func() judge { return judgeFixed }, nil
}

func meanSquare(d *sampler.Draw, expected []float64) float64 {
	return kernel.SquaredDistance(d.Graph.Degrees(), expected) / float64(len(expected))
}

// exchangeableNull returns the moments of W under a graphon, and sets the expected degrees.
func exchangeableNull(g *model.Graphon, degrees *model.DegreeMoments) Moments {
	expected := float64(g.N()-1) * g.Patterns().Edge.Float()
	degrees.Reset(g.N())
	kernel.Fill(degrees.Mean, expected)
	return exchangeableMomentsOfW(g, expected)
}

func trueMomentsOfW(ctx context.Context, s *Setting, expected []float64, null Moments) (Moments, error) {
	if s.Truth != nil && s.Truth.Key() == s.H0.Key() {
		return null, nil
	}
	switch truth := s.Truth.(type) {
	case model.Independent:
		h, err := s.hoeffding(ctx, truth)
		if err != nil {
			return Moments{}, err
		}
		return h.momentsOfW(ctx, expected)
	case *model.Graphon:
		if slices.Max(expected)-slices.Min(expected) <= 1e-14*expected[0] {
			return exchangeableMomentsOfW(truth, expected[0]), nil
		}
	}
	return Unknown(), nil
}

func newFittedDegreeJudge() judge {
	own := new(model.DegreeMoments)
	return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) error {
		if null.Graphon != nil {
			moments := exchangeableNull(null.Graphon, own)
			results[0] = Standardised(meanSquare(d, own.Mean), moments)
			return nil
		}
		degrees := null.degrees
		if degrees == nil {
			if err := own.Compute(ctx, null.Probabilities); err != nil {
				return err
			}
			degrees = own
		}
		results[0] = Standardised(meanSquare(d, degrees.Mean), nullMomentsOfW(degrees))
		return nil
	}
}
