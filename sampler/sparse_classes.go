package sampler

import (
	"context"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// squaresOf returns the bounds between classes, as a lower triangle, and roughly how many random numbers a replicate takes.
func squaresOf(low, high [][]float64, edges float64) (squares []bounds, numbers float64) {
	for a := range low {
		for b := range a + 1 {
			squares = append(squares, bounds{ceilingAt(high[a][b]), low[a][b]})
		}
	}
	return squares, edges + float64(len(squares))
}

// sparseBlocks draws from blocks with fixed labels.
func sparseBlocks(b *model.Blocks, edges float64, directed bool) method {
	squares, numbers := squaresOf(b.Probs, b.Probs, edges)
	order, starts := make([]int32, b.N()), make([]int, len(b.Probs)+1)
	kernel.SortByClass(b.Labels, order, starts)
	if slices.IsSorted(b.Labels) {
		order = nil
	}
	return func() func(context.Context, []*replicate) error {
		s := newSkipper(numbers)
		s.order, s.drawsLoops = order, directed
		return func(ctx context.Context, group []*replicate) error {
			return s.drawSquares(ctx, group[0], squares, starts)
		}
	}
}

// sparseGraphon draws from a graphon, whose classes are the parts of its envelope.
func sparseGraphon(g *model.Graphon, envelope model.Envelope) method {
	squares, numbers := squaresOf(envelope.Low, envelope.High, g.Density()*model.Pairs(g.N()))
	return func() func(context.Context, []*replicate) error {
		s, parts, starts := newSkipper(numbers), make([]int32, g.N()), make([]int, len(envelope.Low)+1)
		s.order = make([]int32, g.N())
		var ends model.Conditional // the graphon among just the doubtful pairs' ends
		s.exact = func(pairs []network.Edge, dst []float64) {
			latent := buffer.Resized(ends.Latent, 2*len(pairs))
			for k, e := range pairs {
				latent[2*k], latent[2*k+1] = s.r.Latent[e.From], s.r.Latent[e.To]
			}
			g.Condition(latent, &ends)
			ends.Pairs(matching[:len(pairs)], dst)
		}
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			if r.keepEdges {
				r.condition(g)
			}
			envelope.Locate(parts, r.Latent)
			kernel.SortByClass(parts, s.order, starts)
			return s.drawSquares(ctx, r, squares, starts)
		}
	}
}

// matching pairs node 2k with node 2k + 1.
var matching = func() (pairs [2 * maxBatch]network.Edge) {
	for k := range pairs {
		pairs[k] = network.Edge{From: int32(2 * k), To: int32(2*k + 1)}
	}
	return pairs
}()

func (s *skipper) drawSquares(ctx context.Context, r *replicate, squares []bounds, starts []int) error {
	s.start(r)
	for a := range len(starts) - 1 {
		for b, square := range squares[a*(a+1)/2:][:a+1] {
			rows, columns := starts[a+1]-starts[a], starts[b+1]-starts[b]
			walk := run{size: rows * columns, stride: square.stride}
			if a == b {
				walk.size = rows * (rows - 1) / 2
			}
			for square.p > 0 && walk.next < walk.size {
				positions, uniforms := s.candidates(&walk)
				pairs := s.sure[s.sureCount:][:len(positions)]
				if a == b {
					kernel.PlaceInTriangle(pairs, positions, starts[a], rows)
				} else {
					kernel.PlaceInRectangle(pairs, positions, starts[a], starts[b], columns)
				}
				s.squeeze(pairs, uniforms, square)
				if walk.next < walk.size && ctx.Err() != nil {
					return s.finish(ctx)
				}
			}
		}
	}
	return s.finish(ctx)
}
