package sampler

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// A segmentTable cuts the rows of the lower triangle into segments of 1<<length
// pairs, and sorts them into buckets by their largest probability. Single pairs
// need little thinning; longer segments bound the table's size.
type segmentTable struct {
	length     int
	columnBits int // a segment is its row, then this many bits of its number in the row
	buckets    []bucket
	classes    []int16 // scratch for filling them
}

type bucket struct {
	bounds
	segments []uint32
}

// segmentsFit reports whether 32 bits can name each segment.
func segmentsFit(n, length int) bool { return bits.Len(uint(n-1))+bits.Len(uint(n-1)>>length) <= 32 }

// sparseSegments draws from any probabilities.
func sparseSegments(ctx context.Context, p model.Probabilities, density float64, length int) (method, error) {
	clustered, order := p, []int32(nil)
	if clusterer, ok := p.(model.Clusterer); ok && length > 0 {
		order = make([]int32, p.N())
		for i := range order {
			order[i] = int32(i)
		}
		clustered = clusterer.Clustered(order)
	}
	t := &segmentTable{length: length, columnBits: bits.Len(uint(p.N()-1) >> length)}
	err := t.fill(ctx, clustered, density)
	return func() func(context.Context, []*replicate) error {
		s := newSkipper(density*model.Pairs(p.N()) + float64(len(t.buckets)))
		s.exact, s.order = p.Pairs, order
		return func(ctx context.Context, group []*replicate) error {
			s.start(group[0])
			for k := range t.buckets {
				b := &t.buckets[k]
				for walk := (run{size: len(b.segments) << length, stride: b.stride}); walk.next < walk.size && ctx.Err() == nil; {
					positions, uniforms := s.candidates(&walk)
					s.squeeze(t.place(s.sure[s.sureCount:], positions, b.segments), uniforms, b.bounds)
				}
			}
			return s.finish(ctx)
		}
	}, err
}

// fill makes a bucket for each value of a probability's exponent and first few
// bits, and one for all that are far below the density.
func (t *segmentTable) fill(ctx context.Context, p model.Probabilities, density float64) error {
	shift := 52 - 2 - kernel.Bit(density*model.Pairs(p.N()) > 5000) // each bucket costs a little time
	lowest := int(math.Float64bits(max(density/16, 0x1p-100)) >> shift)
	t.buckets = make([]bucket, int(math.Float64bits(1)>>shift)-lowest+1)
	start := func(k int) float64 { return min(1, math.Float64frombits(uint64(lowest+k)<<shift)) }
	for k := range t.buckets {
		t.buckets[k].ceiling = ceilingAt(start(k + 1))
		if k > 0 && t.length == 0 {
			t.buckets[k].floor = start(k)
		}
	}
	// A sample of rows sizes the buckets, as growing them would double the memory.
	const every = 16
	sizes, row := make([]int, len(t.buckets)), make([]float64, p.N())
	for i := every / 2; i < p.N() && ctx.Err() == nil; i += every {
		p.Row(i, row[:i])
		for _, k := range t.classify(row[:i], shift, lowest) {
			sizes[max(k, 0)] += every * kernel.Bit(k >= 0)
		}
	}
	total := 0
	for k, size := range sizes {
		sizes[k] += size / 8
		total += sizes[k]
	}
	memory := buffer.Large[uint32](total)
	for k, size := range sizes {
		t.buckets[k].segments, memory = memory[:0:size], memory[size:]
	}
	err := model.EachRow(ctx, p, func(i int, row []float64) {
		for number, k := range t.classify(row, shift, lowest) {
			if k >= 0 {
				t.buckets[k].segments = append(t.buckets[k].segments, uint32(i<<t.columnBits|number))
			}
		}
	})
	t.buckets = slices.DeleteFunc(t.buckets, func(b bucket) bool { return len(b.segments) == 0 })
	return err
}

// classify returns the bucket of each segment of a row, or −1 where all its probabilities are 0.
func (t *segmentTable) classify(row []float64, shift, lowest int) []int16 {
	t.classes = t.classes[:0]
	for probs := range slices.Chunk(row, 1<<t.length) {
		var largest int64 // as bits, which order the same way
		for _, p := range probs {
			largest = max(largest, int64(math.Float64bits(p)))
		}
		t.classes = append(t.classes, int16(max(0, int(largest>>(shift&63))-lowest)-kernel.Bit(largest == 0)))
	}
	return t.classes
}

// place writes out the pairs at some positions of a bucket, less any past the end of their row.
func (t *segmentTable) place(pairs []network.Edge, positions []float64, segments []uint32) []network.Edge {
	length, columnBits := t.length&31, t.columnBits&31
	pairs = pairs[:len(positions)]
	for k := range pairs { // nothing here waits for a cache miss, so they overlap
		position := int(positions[k])
		segment := segments[position>>length]
		pairs[k] = network.Edge{
			From: int32(segment >> columnBits),
			To:   int32(segment&(1<<columnBits-1)<<length) + int32(position&(1<<length-1)),
		}
	}
	if length == 0 {
		return pairs
	}
	valid := 0
	for _, pair := range pairs {
		pairs[valid] = pair
		valid += kernel.Bit(pair.To < pair.From)
	}
	return pairs[:valid]
}
