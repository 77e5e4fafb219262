package gof

import (
	"cmp"
	"context"
	"errors"
	"math"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/sampler"
)

// degreeVariance tests V, the variance of the degrees, against the Erdős–Rényi
// model with the graph's own density.
type degreeVariance struct{ tail Tail }

func newDegreeVariance(o Options) (statistic, error) {
	if o.Fit.Method != "er" {
		return nil, errors.New("degree-variance always tests Erdős–Rényi with p estimated; leave out fit, or use the test degree")
	}
	return degreeVariance{cmp.Or(o.Tail, Upper)}, nil
}

func (t degreeVariance) about() about { return about{key: "degree-variance/1 tail=" + string(t.tail)} }

func (degreeVariance) check(truth, h0 model.Model) (Needs, error) {
	n := float64(h0.N())
	cost := sampler.Cost{Seconds: 80e-9 + 0.25e-9*n, SharedBytes: 32 * n}
	if truth != nil {
		cost.SetupSeconds = 2 * momentSeconds(truth)
	}
	return Needs{Cost: cost}, nil
}

func (t degreeVariance) prepare(ctx context.Context, s *Setting, _ *Null) ([]Theory, func() judge, error) {
	n, theory := float64(s.H0.N()), Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	if truth, ok := s.Truth.(model.Independent); ok {
		h, err := s.hoeffding(ctx, truth)
		if err == nil {
			theory.Truth, err = h.momentsOfV(ctx)
		}
		if err != nil {
			return nil, nil, err
		}
		theory.Null, theory.NormalPower = nullMomentsOfV(n, kernel.Sum(h.Mean)/(n*(n-1))), true
	}
	zeros := make([]float64, s.H0.N())
	judgeV := func(_ context.Context, d *sampler.Draw, _ *Null, results []Result) error {
		mean := 2 * float64(d.Graph.EdgeCount()) / n
		results[0] = Standardised(math.FMA(-mean, mean, meanSquare(d, zeros)), nullMomentsOfV(n, d.Graph.Density()))
		return nil
	}
	return []Theory{theory}, func() judge { return judgeV }, nil
}

func nullMomentsOfV(n, p float64) Moments {
	variance := p * (1 - p)
	return Moments{(n - 1) * (n - 2) * variance / n, (n - 2) / n * math.Sqrt(2*(n-1)*variance*(1+(n-6)*variance)/n)}
}
