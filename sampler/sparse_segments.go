package sampler

import (
	"context"
	"math"
	"slices"

	"simstudy/model"
	"simstudy/network"
)

// A segment is a stretch of one row of the lower triangle. Its bounds are in
// units of 2⁻¹⁶ of its bucket's ceiling, rounded down.
type segment struct {
	row, column int32
	low, high   uint16
}

// A bucket holds the segments whose largest probabilities are alike.
type bucket struct {
	ceiling
	segments []segment
}

// sparseSegments draws from any probabilities. Segments have 1<<length pairs:
// single pairs need no thinning, and longer ones bound the table's size.
func sparseSegments(ctx context.Context, p model.Probabilities, density float64, length int) (method, error) {
	clustered, order := p, []int32(nil)
	if length > 0 {
		clustered, order = model.Clustered(p)
	}
	buckets, err := bucketsOf(ctx, clustered, density, length)
	return func() func(context.Context, []*replicate) error {
		s := newSkipper(density*model.Pairs(p.N()) + float64(len(buckets)))
		s.exact, s.order = p.Pairs, order
		return func(ctx context.Context, group []*replicate) error {
			s.start(group[0])
			for k := range buckets {
				b := &buckets[k]
				for walk := (run{size: len(b.segments) << length, stride: b.stride}); walk.next < walk.size && ctx.Err() == nil; {
					positions, uniforms := s.candidates(&walk)
					s.sift(b, length, positions, uniforms)
				}
			}
			return s.finish(ctx)
		}
	}, err
}

// bucketsOf sorts the segments by the exponent and first three bits of their
// largest probability. One bucket takes all those far below the density.
func bucketsOf(ctx context.Context, p model.Probabilities, density float64, length int) ([]bucket, error) {
	const shift = 52 - 3
	lowest := int(math.Float64bits(max(density/16, 0x1p-100)) >> shift)
	buckets := make([]bucket, int(math.Float64bits(1)>>shift)-lowest+1)
	units := make([]float64, len(buckets))
	for k := range buckets {
		buckets[k].ceiling = ceilingAt(min(1, math.Float64frombits(uint64(lowest+k+1)<<shift)))
		units[k] = 0x1p16 / buckets[k].p
	}
	err := model.EachRow(ctx, p, func(i int, row []float64) {
		for column := 0; column < i; column += 1 << length {
			low, high := extremeBits(row[column:min(i, column+1<<length)])
			if high == 0 {
				continue
			}
			if column+1<<length > i { // past the diagonal nothing is an edge
				low = 0
			}
			k := max(0, int(high>>shift)-lowest)
			scaled := func(bits uint64) uint16 { return uint16(min(int(math.Float64frombits(bits)*units[k]), 1<<16-1)) }
			buckets[k].segments = append(buckets[k].segments, segment{int32(i), int32(column), scaled(low), scaled(high)})
		}
	})
	return slices.DeleteFunc(buckets, func(b bucket) bool { return len(b.segments) == 0 }), err
}

// extremeBits returns the smallest and largest probability as bits, which order the same way.
func extremeBits(probs []float64) (low, high uint64) {
	low = math.MaxUint64
	for _, p := range probs {
		bits := math.Float64bits(p) &^ (1 << 63) // −0 is 0
		low, high = min(low, bits), max(high, bits)
	}
	return low, high
}

// sift collects the candidates that their segment's bounds accept, or leave in doubt.
func (s *skipper) sift(b *bucket, length int, positions []int, uniforms []float64) {
	// Fetch first, so that the cache misses overlap.
	found := s.segments[:len(positions)]
	for k, position := range positions {
		found[k] = b.segments[position>>(length&63)]
	}
	sure, doubts, mask, uniforms := s.sureCount, s.doubtCount, 1<<length-1, uniforms[:len(positions)]
	for k, segment := range found {
		pair := network.Edge{From: segment.row, To: segment.column + int32(positions[k]&mask)}
		level := uint16(int(uniforms[k] * 0x1p16))
		s.sure[sure], s.doubtful[doubts], s.levels[doubts] = pair, pair, uniforms[k]*b.p
		sure += count(level < segment.low)
		doubts += count(level-segment.low <= segment.high-segment.low) & count(pair.To < pair.From)
	}
	s.sureCount, s.doubtCount = sure, doubts
}
