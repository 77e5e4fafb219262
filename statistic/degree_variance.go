package statistic

import (
	"cmp"
	"context"
	"errors"
	"math"

	"simstudy/internal/kernel"
	"simstudy/null"
	"simstudy/sampler"
)

// degreeVariance tests V, the variance of the degrees, against the Erdős–Rényi
// model with the graph's own density.
type degreeVariance struct{ tail Tail }

func newDegreeVariance(o Options) (Statistic, error) {
	return degreeVariance{cmp.Or(o.Tail, Upper)}, nil
}

func (t degreeVariance) Describe() Description {
	return Description{Name: "degree-variance", Key: "degree-variance/1 tail=" + string(t.tail), Null: null.ER{}}
}

func (degreeVariance) Check(c *Case) (sampler.Needs, error) {
	if !c.Null.Uniform {
		return sampler.Needs{}, errors.New("degree-variance always tests Erdős–Rényi with p estimated; leave out fit, or use the test degree")
	}
	n := float64(c.H0.N())
	cost := sampler.Cost{Seconds: 80e-9 + 0.25e-9*n, SharedBytes: 32 * n}
	if c.Truth != nil {
		cost.SetupSeconds = 2 * momentSeconds(c.Truth)
	}
	return sampler.Needs{Cost: cost}, nil
}

func (t degreeVariance) Prepare(ctx context.Context, c *Case) (*Prepared, error) {
	n, theory := float64(c.H0.N()), Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	if c.Truth != nil && c.Truth.Form().Independent() {
		h, err := newHoeffding(ctx, c.Setup, c.Truth)
		if err != nil {
			return nil, err
		}
		if theory.Truth, err = h.momentsOfV(ctx); err != nil {
			return nil, err
		}
		theory.Null, theory.NormalPower = nullMomentsOfV(n, kernel.Sum(h.Mean)/(n*(n-1))), true
	}
	zeros := make([]float64, c.H0.N())
	evaluate := EvaluatorFunc(func(_ context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
		mean := 2 * float64(d.Graph.EdgeCount()) / n
		values[0] = Standardised(math.FMA(-mean, mean, meanSquare(d, zeros)), nullMomentsOfV(n, d.Graph.Density()))
		return nil
	})
	return &Prepared{[]Theory{theory}, evaluate.shared}, nil
}

func nullMomentsOfV(n, p float64) Moments {
	variance := p * (1 - p)
	return Moments{(n - 1) * (n - 2) * variance / n, (n - 2) / n * math.Sqrt(2*(n-1)*variance*(1+(n-6)*variance)/n)}
}
