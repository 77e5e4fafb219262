package statistic

import (
	"context"
	"math"

	"simstudy/fit"
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/internal/lanczos"
	"simstudy/internal/sparse"
	"simstudy/model"
	"simstudy/network"
)

// residuals holds the memory for the eigenvalues of (Y − p)/√(p(1 − p) + ridge).
type residuals struct {
	ridge  float64
	solver lanczos.Solver
	blocks blockResiduals
	dense  denseResiduals
}

// set returns the product with a graph's residuals, or why they are undefined.
func (r *residuals) set(ctx context.Context, g *network.Graph, p model.Probabilities) (multiply lanczos.Operator, reason string, err error) {
	blocks := model.BlocksWithin(p)
	if blocks != nil {
		return r.blocks.multiply, r.blocks.set(g, blocks, r.ridge), nil
	}
	reason, err = r.dense.set(ctx, g, p, r.ridge)
	return r.dense.multiply, reason, err
}

// residualWeight returns 1/√(p(1 − p) + ridge), or 0 for a pair that is certain.
func residualWeight(p, ridge float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return 1 / math.Sqrt(float64(p*(1-p))+ridge)
}

// blockResiduals multiplies by the standardised residuals of block
// probabilities, as a sparse matrix less one of low rank.
type blockResiduals struct {
	edges   sparse.Matrix
	space   network.Space
	blocks  *model.Blocks
	weights []float64 // k × k
	means   []float64 // k × k: the weights times the probabilities

	totals, expected []float64 // by block
}

// set returns why the residuals are undefined, if they are.
func (r *blockResiduals) set(g *network.Graph, blocks *model.Blocks, ridge float64) (reason string) {
	k, sizes := len(blocks.Probs), blocks.Sizes()
	r.blocks, r.space = blocks, g.Space()
	r.weights, r.means = buffer.Zeroed(r.weights, k*k), buffer.Zeroed(r.means, k*k)
	r.totals, r.expected = buffer.Zeroed(r.totals, k), buffer.Zeroed(r.expected, k)
	var observed *fit.BlockFit
	reason = NoVariance
	for a, row := range blocks.Probs {
		for b, p := range row {
			weight := residualWeight(p, ridge)
			switch {
			case sizes[a] == 0 || sizes[b] == 0 || a == b && sizes[a] == 1:
			case weight > 0:
				r.weights[a*k+b], r.means[a*k+b], reason = weight, weight*p, ""
			default:
				if observed == nil {
					observed = fit.MLE(g, blocks.Labels, k)
				}
				if observed.Probs[a][b] != p && !r.lacksOnlyLoops(a, b, observed.Probs[a][b]-p, sizes) {
					return Impossible
				}
			}
		}
	}
	r.edges.Set(g)
	if k > 1 {
		r.edges.WeighByBlocks(blocks.Labels, r.weights, k)
	}
	return reason
}

// lacksOnlyLoops reports whether a gap in the density between two blocks is that which a directed graph's loops leave.
func (r *blockResiduals) lacksOnlyLoops(a, b int, gap float64, sizes []int) bool {
	labels, loops := r.blocks.Labels, 0
	for sender, receiver := range labels[r.space.Nodes:] {
		loops += kernel.Bit(int(labels[sender]) == min(a, b) && int(receiver) == max(a, b))
	}
	return math.Round(-gap*float64(sizes[a]*sizes[b])) == float64(loops)
}

func (r *blockResiduals) multiply(dst, x []float64) {
	k, labels := len(r.totals), r.blocks.Labels
	r.edges.Multiply(dst, x)
	if k == 1 {
		kernel.Affine(dst, dst, r.weights[0], -r.means[0]*kernel.Sum(x))
		kernel.Axpy(r.means[0], x, dst)
		return
	}
	clear(r.totals)
	for i, a := range labels {
		r.totals[a] += x[i]
	}
	for a := range k {
		r.expected[a] = kernel.Dot(r.totals, r.means[a*k:])
	}
	for i, a := range labels {
		dst[i] += r.means[int(a)*(k+1)]*x[i] - r.expected[a]
	}
	for sender, b := range labels[r.space.Nodes:] { // a directed graph has no loops to expect
		receiver, mean := r.space.Nodes+sender, r.means[int(labels[sender])*k+int(b)]
		dst[sender] += mean * x[receiver]
		dst[receiver] += mean * x[sender]
	}
}

// denseResiduals holds the standardised residuals of any probabilities, below
// the diagonal and row after row.
type denseResiduals struct{ lower []float64 }

func (r *denseResiduals) row(i int) []float64 { return r.lower[network.PairIndex(i, 0):][:i] }

// set returns why the residuals are undefined, if they are.
func (r *denseResiduals) set(ctx context.Context, g *network.Graph, probabilities model.Probabilities, ridge float64) (reason string, err error) {
	r.lower = buffer.Zeroed(r.lower, g.N()*(g.N()-1)/2)
	y, varies, impossible := g.Bits(), false, false
	err = model.EachRow(ctx, probabilities, func(i int, probs []float64) {
		row, words := r.row(i), y.Row(i)
		for j, p := range probs {
			residual, weight := float64(words[j/64]>>(j%64)&1)-p, residualWeight(p, ridge)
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
