package sampler

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
)

// classScanner draws where the classes of a pair's ends bound its probability.
// Rows of one class share their thresholds, so nothing grows with n².
type classScanner struct {
	scanner
	low, high *kernel.ClassTable // high is nil if it equals low
	classes   []int32
	offsets   []int32
}

func thresholds(probs [][]float64) *kernel.ClassTable {
	return kernel.NewClassTable(len(probs), func(a, b int) kernel.Threshold {
		return kernel.Flip(byte(kernel.LeadingBits(probs[a][b]) >> 8))
	})
}

func newClassScanner(low, high *kernel.ClassTable) *classScanner {
	s := &classScanner{low: low, high: high}
	s.tile.Low = make([]kernel.Threshold, low.Classes()*kernel.TileColumns)
	s.tile.High = s.tile.Low
	if high != nil {
		s.tile.High = make([]kernel.Threshold, low.Classes()*kernel.TileColumns)
	}
	return s
}

func (s *classScanner) setClasses(classes []int32) {
	s.classes, s.offsets = classes, buffer.Resized(s.offsets, len(classes))
	for i, class := range classes {
		s.offsets[i] = class * kernel.TileColumns
	}
}

func (s *classScanner) drawAll(ctx context.Context, group []*replicate, p model.Probabilities) error {
	settle := func(ties []uint16, words []uint64) int { return s.settleBracketed(p, ties, words) }
	return s.drawTiles(ctx, group, s.prepare, settle)
}

func (s *classScanner) prepare(rows int) {
	if s.tile.OnDiagonal() {
		columns := s.classes[s.tile.Column:min(len(s.classes), s.tile.Column+kernel.TileColumns)]
		s.low.Spread(s.tile.Low, columns)
		if s.high != nil {
			s.high.Spread(s.tile.High, columns)
		}
	}
	s.tile.Offsets = s.offsets[s.tile.Row:][:rows]
}

// denseBlocks draws from blocks with fixed labels.
func denseBlocks(b *model.Blocks) method {
	low := thresholds(b.Probs)
	return func() func(context.Context, []*replicate) error {
		s := newClassScanner(low, nil)
		s.setClasses(b.Labels)
		return func(ctx context.Context, group []*replicate) error { return s.drawAll(ctx, group, b) }
	}
}

// denseGraphon draws from a graphon. The classes are its blocks, if they say
// everything, and else the parts of its envelope.
func denseGraphon(g *model.Graphon, parts int) method {
	var envelope model.Envelope
	_, probs, blockwise := g.Blocks()
	var low, high *kernel.ClassTable
	if blockwise {
		low = thresholds(probs)
	} else {
		envelope = g.Envelope(parts)
		low, high = thresholds(envelope.Low), thresholds(envelope.High)
	}
	return func() func(context.Context, []*replicate) error {
		s, classes := newClassScanner(low, high), make([]int32, g.N())
		return func(ctx context.Context, group []*replicate) error {
			r := group[0]
			r.condition(g)
			if blockwise {
				s.setClasses(r.Labels)
			} else {
				envelope.Locate(classes, r.Latent)
				s.setClasses(classes)
			}
			return s.drawAll(ctx, group, &r.given)
		}
	}
}
