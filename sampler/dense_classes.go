package sampler

import (
	"cmp"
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
	if s.startsPanel {
		s.spread()
	}
	s.tile.Offsets = s.offsets[s.tile.Row:][:rows]
}

// spread sets the thresholds of a panel. Past the last column of a two-sided graph they are 0.
func (s *classScanner) spread() {
	end := min(cmp.Or(s.space.Split(), len(s.classes)), s.tile.Column+kernel.TileColumns)
	columns := s.classes[s.tile.Column:end]
	s.low.Spread(s.tile.Low, columns)
	if s.high != nil {
		s.high.Spread(s.tile.High, columns)
	}
	for at := 0; at < len(s.tile.Low) && end == s.space.Split(); at += kernel.TileColumns {
		for k := len(columns); k < kernel.TileColumns; k++ {
			s.tile.Low[at+k] = kernel.Flip(0)
		}
	}
}

// denseBlocks draws from blocks with fixed labels, which p follows on the pairs of its space.
func denseBlocks(b *model.Blocks, p model.Probabilities) method {
	low := thresholds(b.Probs)
	return func() func(context.Context, []*replicate) error {
		s := newClassScanner(low, nil)
		s.setClasses(b.Labels)
		return func(ctx context.Context, group []*replicate) error { return s.drawAll(ctx, group, p) }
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
