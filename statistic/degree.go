package statistic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// degree is the degree mean square test of Ouadah, Robin and Latouche (2020):
// W is the mean squared gap between the degrees and those that h0 expects.
type degree struct{ tail Tail }

func newDegree(o Options) (Statistic, error) {
	t := degree{cmp.Or(o.Tail, Upper)}
	if o.Graph != network.Undirected {
		return sideDegrees{t, o.Graph}, nil
	}
	return t, nil
}

func (t degree) Describe() Description {
	return Description{Name: "degree", Key: "degree/1 tail=" + string(t.tail)}
}

func (t degree) Check(c *Case) (sampler.Needs, error) {
	if !c.Outline.Probabilities && !c.Outline.Exchangeable {
		return sampler.Needs{}, errors.New("it needs the expected degrees, which this null does not give; add a fit such as er")
	}
	if c.Null.MatchesDegrees {
		return sampler.Needs{}, errors.New("this null matches every degree, so the test degree can find nothing; use motif, spectral or structure")
	}
	n := float64(c.H0.N())
	cost := sampler.Cost{Seconds: 40e-9 + 0.15e-9*n, SharedBytes: 48 * n}
	if !c.Null.Given {
		cost.Seconds, cost.WorkerBytes = 200e-9+2e-9*n, 16*n
		return sampler.Needs{Cost: cost}, nil
	}
	cost.SetupSeconds = momentSeconds(c.H0)
	if c.Truth != nil && !c.DrawsH0() {
		cost.SetupSeconds += 2 * momentSeconds(c.Truth)
	}
	return sampler.Needs{Cost: cost}, nil
}

// momentSeconds estimates the time to find a model's degree moments.
func momentSeconds(m model.Model) float64 {
	if m.Form().Independent() && !m.Form().Blockwise {
		return 2.5e-9 * model.Pairs(m.N())
	}
	return 10e-6 + 5e-9*float64(m.N())
}

func (t degree) Prepare(ctx context.Context, c *Case) (_ *Prepared, err error) {
	theory := Theory{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}
	if c.Fixed == nil {
		return &Prepared{[]Theory{theory}, newFittedDegree}, nil
	}
	moments := new(model.DegreeMoments)
	if graphon := c.Fixed.Graphon(); graphon != nil {
		theory.Null = exchangeableNull(graphon, moments)
	} else {
		if moments, err = c.DegreeMoments(ctx, c.Fixed.Source()); err != nil {
			return nil, err
		}
		theory.Null = nullMomentsOfW(moments)
	}
	if theory.Truth, err = trueMomentsOfW(ctx, c, moments.Mean, theory.Null); err != nil {
		return nil, err
	}
	theory.NormalPower = true
	evaluate := EvaluatorFunc(func(_ context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
		values[0] = Standardised(meanSquare(d, moments.Mean), theory.Null)
		return nil
	})
	return &Prepared{[]Theory{theory}, evaluate.shared}, nil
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

func trueMomentsOfW(ctx context.Context, c *Case, expected []float64, underNull Moments) (Moments, error) {
	switch {
	case c.Truth == nil:
		return Unknown(), nil
	case c.DrawsH0():
		return underNull, nil
	case c.Truth.Form().Independent():
		h, err := newHoeffding(ctx, c.Setup, c.Truth)
		if err != nil {
			return Moments{}, err
		}
		return h.momentsOfW(ctx, expected)
	case c.Truth.Form().Exchangeable() && slices.Max(expected)-slices.Min(expected) <= 1e-14*expected[0]:
		return exchangeableMomentsOfW(c.Truth.Form().Graphon, expected[0]), nil
	default:
		return Unknown(), nil
	}
}

// newFittedDegree returns an evaluator for nulls that change from graph to graph.
func newFittedDegree() Evaluator {
	own := new(model.DegreeMoments)
	return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		if graphon := fit.Graphon(); graphon != nil {
			moments := exchangeableNull(graphon, own)
			values[0] = Standardised(meanSquare(d, own.Mean), moments)
			return nil
		}
		degrees := fit.Degrees
		if degrees == nil {
			if err := own.Compute(ctx, fit.Probabilities); err != nil {
				return err
			}
			degrees = own
		}
		values[0] = Standardised(meanSquare(d, degrees.Mean), nullMomentsOfW(degrees))
		return nil
	})
}
