package statistic

import (
	"context"
	"math"

	"simstudy/fit"
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/internal/lanczos"
	"simstudy/model"
	"simstudy/network"
)

// residuals holds the memory for the eigenvalues of (Y − p)/√(p(1 − p)).
type residuals struct {
	solver lanczos.Solver
	sparse blockResiduals
	dense  denseResiduals
}

// set returns the product with a graph's residuals, or why they are undefined.
func (r *residuals) set(ctx context.Context, g *network.Graph, p model.Probabilities) (multiply lanczos.Operator, reason string, err error) {
	if blocks := model.BlocksOf(p); blocks != nil {
		return r.sparse.multiply, r.sparse.set(g, blocks), nil
	}
	reason, err = r.dense.set(ctx, g, p)
	return r.dense.multiply, reason, err
}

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
	reason = NoVariance
	for a, row := range blocks.Probs {
		for b, p := range row {
			r.weights[a*k+b] = residualWeight(p)
			switch {
			case len(r.members[a]) == 0 || len(r.members[b]) == 0 || a == b && len(r.members[a]) == 1:
				r.weights[a*k+b] = 0
			case r.weights[a*k+b] > 0:
				reason = ""
			default:
				if observed == nil {
					observed = fit.MLE(g, blocks.Labels, k)
				}
				if observed.Probs[a][b] != p {
					return Impossible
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
			row[j] = residual * weight
			if weight > 0 {
				varies = true
			} else if residual != 0 {
				impossible = true
			}
		}
	})
	switch {
	case impossible:
		return Impossible, err
	case !varies:
		return NoVariance, err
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
