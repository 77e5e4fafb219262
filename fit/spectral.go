package fit

import (
	"context"
	"fmt"
	"math"
	"sync"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/internal/lanczos"
	"simstudy/internal/sparse"
	"simstudy/network"
	"simstudy/stream"
)

// MaxBlocks is the most blocks that a fit will look for.
const MaxBlocks = 128

// CheckBlocks reports why from minK to maxK blocks cannot be fitted to n nodes, if so.
func CheckBlocks(n, minK, maxK int) error {
	switch {
	case minK < 1:
		return fmt.Errorf("cannot fit %d blocks: ask for at least 1", minK)
	case minK > maxK:
		return fmt.Errorf("the range of blocks %d..%d is empty: put the smaller number first", minK, maxK)
	case maxK > n:
		return fmt.Errorf("cannot fit %d blocks to %d nodes: ask for fewer", maxK, n)
	case maxK > MaxBlocks:
		return fmt.Errorf("cannot fit %d blocks: the limit is %d", maxK, MaxBlocks)
	}
	return nil
}

// Spectral returns the [MLE] for the k blocks found by regularised spectral
// clustering (Qin and Rohe 2013). It takes the k eigenvectors of
// D^(-1/2) Y D^(-1/2) whose eigenvalues are largest in magnitude, D being the
// degrees plus their mean, and clusters their rows by k-means. Rows are not
// normalised, so blocks may differ by degree alone.
//
// It takes O(k·edges + k²n) time and O(kn) memory.
func Spectral(ctx context.Context, g *network.Graph, k int, key stream.Key) (*BlockFit, error) {
	if err := CheckBlocks(g.N(), k, k); err != nil {
		return nil, err
	}
	labels := make([]int32, g.N())
	if k > 1 {
		e := embeddings.Get().(*embedding)
		defer embeddings.Put(e)
		if err := e.compute(ctx, g, k, key.Named("embedding")); err != nil {
			return nil, err
		}
		if err := e.cluster(ctx, labels, k, spectralStarts, key.Named("clusters")); err != nil {
			return nil, err
		}
	}
	return MLE(g, labels, k), nil
}

// spectralStarts is the number of runs of k-means of which Spectral keeps the best.
const spectralStarts = 10

var embeddings = sync.Pool{New: func() any { return new(embedding) }}

// embedding places the nodes of a graph in space.
type embedding struct {
	coordinates []float64 // one axis after another, the most important first
	values      []float64 // each axis's eigenvalue

	solver          lanczos.Solver
	matrix          sparse.Matrix
	weights, scaled []float64
	means           kMeans
}

// compute finds the first axes of the embedding.
func (e *embedding) compute(ctx context.Context, g *network.Graph, axes int, key stream.Key) error {
	return e.computeWith(ctx, g, axes, float64(max(1, 2*g.EdgeCount()))/float64(g.N()), key)
}

// computeWith adds a regulariser to the degrees. The eigenvalues of a graph with
// two sides come in opposite pairs, and a shift picks the positive one of each.
func (e *embedding) computeWith(ctx context.Context, g *network.Graph, axes int, regulariser float64, key stream.Key) (err error) {
	n, shift := g.N(), float64(g.Space().Sides()-1)
	e.matrix.Set(g)
	e.weights, e.scaled = buffer.Zeroed(e.weights, n), buffer.Zeroed(e.scaled, n)
	for i, degree := range g.Degrees() {
		e.weights[i] = 1 / math.Sqrt(float64(degree)+regulariser)
	}
	e.values, e.coordinates, err = e.solver.Leading(ctx, n, axes, func(dst, x []float64) {
		kernel.Mul(e.scaled, e.weights, x)
		e.matrix.Multiply(dst, e.scaled)
		kernel.Mul(dst, e.weights, dst)
		if shift > 0 {
			kernel.Axpy(shift, x, dst)
		}
	}, key)
	kernel.Affine(e.values, e.values, 1, -shift)
	return err
}

// stretch undoes the weights and scales each axis by its eigenvalue. Axes that
// hold only noise then count for little, whatever the number of clusters.
func (e *embedding) stretch() {
	for axis, value := range e.values {
		coordinates := e.coordinates[axis*len(e.weights):]
		for i, weight := range e.weights {
			coordinates[i] *= value / weight
		}
	}
}

// cluster sets the labels by the best of several runs of k-means on the first k axes.
func (e *embedding) cluster(ctx context.Context, labels []int32, k, starts int, key stream.Key) error {
	return e.means.cluster(ctx, labels, e.coordinates[:k*len(labels)], k, starts, key)
}
