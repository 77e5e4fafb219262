package gof

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"simstudy/fit"
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/internal/lanczos"
	"simstudy/internal/tracywidom"
	"simstudy/model"
	"simstudy/network"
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
	return spectral{cmp.Or(o.Tail, Upper), o.Fit}, nil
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
	var (
		solver lanczos.Solver
		sparse blockResiduals
		dense  denseResiduals
	)
	return func(ctx context.Context, d *sampler.Draw, null *Null, results []Result) (err error) {
		var multiply lanczos.Operator
		var reason string
		if blocks, ok := null.Probabilities.(*model.Blocks); ok {
			multiply, reason = sparse.multiply, sparse.set(d.Graph, blocks)
		} else {
			multiply = dense.multiply
			reason, err = dense.set(ctx, d.Graph, null.Probabilities)
		}
		if results[0] = Undefined(reason); reason != "" || err != nil {
			return err
		}
		radius, err := solver.Radius(ctx, d.Graph.N(), multiply, d.Key.Named("lanczos"))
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

// residualWeight returns 1/√(p(1 − p)), or 0 for a pair that is certain.
func residualWeight(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return 1 / math.Sqrt(p*(1-p))
}

// blockResiduals multiplies by the standardised residuals of block
// probabilities, as a sparse matrix less one of low rank.
type blockResiduals struct {
	adjacency network.Adjacency
	blocks    *model.Blocks
	order     []int32 // the nodes, by block
	starts    []int
	members   [][]int32 // the parts of order
	weights   []float64 // k × k
	scaled    []float64
	totals    []float64
}

// set returns why the residuals are undefined, if they are.
func (r *blockResiduals) set(g *network.Graph, blocks *model.Blocks) (reason string) {
	k := len(blocks.Probs)
	r.adjacency, r.blocks = g.Adjacency(), blocks
	r.weights, r.totals, r.scaled = buffer.Zeroed(r.weights, k*k), buffer.Zeroed(r.totals, k), buffer.Zeroed(r.scaled, g.N())
	r.order, r.starts = buffer.Resized(r.order, g.N()), buffer.Resized(r.starts, k+1)
	kernel.SortByClass(blocks.Labels, r.order, r.starts)
	r.members = buffer.Resized(r.members, k)
	for a := range r.members {
		r.members[a] = r.order[r.starts[a]:r.starts[a+1]]
	}
	var observed *fit.BlockFit
	reason = ReasonNoVariance
	for a, row := range blocks.Probs {
		for b, p := range row {
			switch r.weights[a*k+b] = residualWeight(p); {
			case len(r.members[a]) == 0 || len(r.members[b]) == 0 || a == b && len(r.members[a]) == 1:
				r.weights[a*k+b] = 0
			case r.weights[a*k+b] > 0:
				reason = ""
			default:
				if observed == nil {
					observed = fit.MLE(g, blocks.Labels, k)
				}
				if observed.Probs[a][b] != p {
					return ReasonImpossible
				}
			}
		}
	}
	return reason
}

func (r *blockResiduals) multiply(dst, x []float64) {
	k := len(r.members)
	for a, nodes := range r.members {
		r.totals[a] = kernel.SumAt(x, nodes)
	}
	for a, nodes := range r.members {
		if len(nodes) == 0 {
			continue
		}
		weights, probs, expected := r.weights[a*k:(a+1)*k], r.blocks.Probs[a], 0.0
		for b, total := range r.totals {
			expected += weights[b] * probs[b] * total
		}
		for j, b := range r.blocks.Labels {
			r.scaled[j] = weights[b] * x[j]
		}
		for _, i := range nodes {
			dst[i] = kernel.SumAt(r.scaled, r.adjacency.Of(int(i))) - expected + probs[a]*r.scaled[i]
		}
	}
}

// denseResiduals holds the standardised residuals of any probabilities, below
// the diagonal and row after row.
type denseResiduals struct{ lower []float64 }

func (r *denseResiduals) row(i int) []float64 { return r.lower[network.PairIndex(i, 0):][:i] }

// set returns why the residuals are undefined, if they are.
func (r *denseResiduals) set(ctx context.Context, g *network.Graph, probabilities model.Probabilities) (reason string, err error) {
	r.lower = buffer.Zeroed(r.lower, g.N()*(g.N()-1)/2)
	y, varies, impossible := g.Bits(), false, false
	err = model.EachRow(ctx, probabilities, func(i int, probs []float64) {
		row, words := r.row(i), y.Row(i)
		for j, p := range probs {
			residual, weight := float64(words[j/64]>>(j%64)&1)-p, residualWeight(p)
			if row[j] = residual * weight; weight > 0 {
				varies = true
			} else if residual != 0 {
				impossible = true
			}
		}
	})
	switch {
	case impossible:
		return ReasonImpossible, err
	case !varies:
		return ReasonNoVariance, err
	}
	return "", err
}

func (r *denseResiduals) multiply(dst, x []float64) {
	for i := range dst {
		row := r.row(i)
		dst[i] = kernel.Dot(row, x)
		kernel.Axpy(x[i], row, dst)
	}
}
