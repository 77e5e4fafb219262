package gof

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"simstudy/internal/tracywidom"
	"simstudy/model"
	"simstudy/sampler"
)

// spectral is the test of Lei (2016), and with one block of Bickel and Sarkar
// (2016). The matrix of (Y − p)/√((n − 1)p(1 − p)) has eigenvalues between about
// ±2 under h0, and T = n^(2/3)(max |λ| − 2) measures how far they reach.
type spectral struct {
	tail Tail
	fit  Fit
}

func newSpectral(o Options) (statistic, error) {
	t := spectral{cmp.Or(o.Tail, Upper), o.Fit}
	if o.Calibration == LeiBootstrap {
		return newLeiSpectral(t, o)
	}
	return t, nil
}

// ReasonImpossible is the reason when a standardised residual is infinite.
const ReasonImpossible = "h0 rules out an edge, or a gap, that the graph has"

// maxDenseNodes bounds the residual matrix that is stored whole: 400 MB for each worker.
const maxDenseNodes = 10_000

func (t spectral) about() about {
	return about{key: "spectral/1 tail=" + string(t.tail), conditional: true}
}

func (t spectral) check(truth, h0 model.Model) (Needs, error) {
	n, edges := graphSize(truth, h0)
	steps := min(n, 10*math.Cbrt(n))
	if t.fit.blocksOf(h0) > 0 {
		return Needs{true, sampler.Cost{Seconds: 1e-9 * steps * (2000 + 10*n + edges), WorkerBytes: 48*n + 16*edges}}, nil
	}
	if n > maxDenseNodes {
		return Needs{}, fmt.Errorf("test spectral stores an n × n matrix unless the null has blocks or a few categories, so n can be at most %d, not %d", maxDenseNodes, h0.N())
	}
	return Needs{true, sampler.Cost{Seconds: 1e-9 * (3*n*n + steps*(2000+20*n+0.12*n*n)), WorkerBytes: 4.2 * n * n}}, nil
}

func (t spectral) prepare(context.Context, *Setting, *Null) ([]Theory, func() judge, error) {
	return []Theory{{Null: Unknown(), Truth: Unknown(), Law: eitherEdge{}, Tail: t.tail}}, newSpectralJudge, nil
}

func newSpectralJudge() judge {
	var r residuals
	return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) error {
		multiply, reason, err := r.set(ctx, d.Graph, null.Probabilities)
		results[0] = Undefined(reason)
		if reason != "" || err != nil {
			return err
		}
		radius, err := r.solver.Radius(ctx, d.Graph.N(), multiply, d.Key.Named("lanczos"))
		n := float64(d.Graph.N())
		value := math.Cbrt(n*n) * (radius/math.Sqrt(n-1) - 2)
		results[0].Statistic, results[0].Z = value, value
		return err
	}
}

// eitherEdge is the law that Lei's test takes for T. Each end of the spectrum is
// Tracy–Widom, and the chances that they exceed a value are added.
type eitherEdge struct{}

func (eitherEdge) Survival(x float64) float64 { return min(1, 2*tracywidom.Survival(x)) }
func (e eitherEdge) CDF(x float64) float64    { return 1 - e.Survival(x) }
func (eitherEdge) Quantile(p float64) float64 { return tracywidom.Quantile((1 + p) / 2) }
