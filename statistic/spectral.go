package statistic

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"simstudy/internal/kernel"
	"simstudy/internal/tracywidom"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// spectral is the test of Lei (2016), and with one block of Bickel and Sarkar
// (2016). The matrix of (Y − p)/√((n − 1)p(1 − p)) has eigenvalues between about
// ±2 under h0, and T = n^(2/3)(max |λ| − 2) measures how far they reach.
//
// With two sides it takes the largest singular value, centred and scaled as by Johnstone (2001).
//
// A null that matches the degrees gives tiny probabilities to pairs of quiet nodes, and one edge among
// those would decide T. The graph's density is then added to each variance, and T has no limit law.
type spectral struct {
	tail        Tail
	twoSided    bool
	regularised bool
}

func newSpectral(o Options) (Statistic, error) {
	return spectral{cmp.Or(o.Tail, Upper), o.Graph != network.Undirected, o.Null.MatchesDegrees}, nil
}

// Impossible is the reason when a standardised residual is infinite.
const Impossible = "h0 rules out an edge, or a gap, that the graph has"

// maxDenseNodes bounds the residual matrix that is stored whole: 400 MB for each worker.
const maxDenseNodes = 10_000

func (t spectral) Describe() Description {
	d := Description{Name: "spectral", Key: "spectral/1 tail=" + string(t.tail), Conditional: true}
	if t.regularised {
		d.Key, d.Lawless = d.Key+" regularised", true
	} else {
		d.Calibration = leiBootstrap // the limit law alone rejects most sparse graphs
	}
	return d
}

func (t spectral) Check(c *Case) (sampler.Needs, error) {
	n, edges := c.Size()
	steps := min(n, 10*math.Cbrt(n))
	cost := sampler.Cost{Seconds: 1e-9 * steps * (2000 + 10*n + edges), WorkerBytes: 48*n + 16*edges}
	if c.Outline.Blocks > 0 {
		return sampler.Needs{Edges: true, Cost: cost}, nil
	}
	if n > maxDenseNodes {
		return sampler.Needs{}, fmt.Errorf("test spectral stores an n × n matrix unless the null has blocks or a few categories, so n can be at most %d, not %d", maxDenseNodes, c.H0.N())
	}
	cost = sampler.Cost{Seconds: 1e-9 * (3*n*n + steps*(2000+20*n+0.12*n*n)), WorkerBytes: 4.2 * n * n}
	return sampler.Needs{Edges: true, Cost: cost}, nil
}

func (t spectral) theory() []Theory {
	if t.regularised {
		return []Theory{byDraws(t.tail)}
	}
	return []Theory{{Null: Unknown(), Truth: Unknown(), Law: spectralEnds(2 - kernel.Bit(t.twoSided)), Tail: t.tail}}
}

func (t spectral) Prepare(context.Context, *Case) (*Prepared, error) {
	return &Prepared{t.theory(), t.newRadius}, nil
}

func (t spectral) newRadius() Evaluator {
	var r residuals
	return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		if t.regularised {
			r.ridge = d.Graph.Density()
		}
		multiply, reason, err := r.set(ctx, d.Graph, fit.Probabilities)
		if reason != "" || err != nil {
			values[0] = Undefined(reason)
			return err
		}
		radius, err := r.solver.Radius(ctx, d.Graph.N(), multiply, d.Key.Named("lanczos"))
		values[0] = Raw(scaledRadius(d.Graph.Space(), radius))
		return err
	})
}

func scaledRadius(space network.Space, radius float64) float64 {
	n := float64(space.Vertices())
	if space.Kind == network.Undirected {
		return math.Cbrt(n*n) * (radius/math.Sqrt(n-1) - 2)
	}
	rows, columns := math.Sqrt(float64(space.Split())-0.5), math.Sqrt(n-float64(space.Split())-0.5)
	return (radius*radius - (rows+columns)*(rows+columns)) / ((rows + columns) * math.Cbrt(1/rows+1/columns))
}

// spectralEnds is the law that Lei's test takes for T. Each of so many ends of the spectrum is
// Tracy–Widom, and the chances that they exceed a value are added.
type spectralEnds float64

func (e spectralEnds) Survival(x float64) float64 { return min(1, float64(e)*tracywidom.Survival(x)) }
func (e spectralEnds) CDF(x float64) float64      { return 1 - e.Survival(x) }
func (e spectralEnds) Quantile(p float64) float64 {
	return tracywidom.Quantile((float64(e) - 1 + p) / float64(e))
}
