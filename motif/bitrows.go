package motif

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// bitRows sums over the pairs of a dense graph, against one panel of 64 nodes at
// a time. It centres each entry of the square before using it, so little cancels.
type bitRows struct {
	overlaps kernel.Overlaps
	common   [kernel.OverlapRows][64]int32
	centred  kernel.Centred
	labels   [64]int32           // of the panel
	terms    []kernel.BlockTerms // of the panel, by the block of the row
}

func (d *bitRows) addPairs(ctx context.Context, s *sums, b *blocks, y network.Bits) error {
	d.overlaps.Resize(y.Stride)
	d.terms, d.labels = buffer.Zeroed(d.terms, b.k), [64]int32{}
	for panel := 0; panel < y.Stride && ctx.Err() == nil; panel++ {
		first := 64 * panel
		d.setPanel(b, y, first)
		var pairs kernel.PairSums
		for i := first; i < y.N; i++ {
			d.centred.Set(&d.terms[b.labels[i]], y.Row(i)[panel], d.commonOf(y, i), &d.labels, b.row(b.shifts, i))
			pairs.Add(d.centred.Entries[:min(64, i-first)], d.centred.Squares[:], b.totals[first:], b.totals[i])
		}
		s.addPairs(&pairs, 1)
	}
	return ctx.Err()
}

// commonOf returns node i's common neighbours with the panel. Nodes must come in order.
func (d *bitRows) commonOf(y network.Bits, i int) *[64]int32 {
	if i%kernel.OverlapRows == 0 {
		d.overlaps.Count(&d.common, y.Words[i*y.Stride:], y.Stride)
	}
	return &d.common[i%kernel.OverlapRows]
}

func (d *bitRows) setColumns(y network.Bits, first int) {
	for j := range min(64, y.N-first) {
		for w, word := range y.Row(first + j) {
			d.overlaps.SetWord(j, w, word)
		}
	}
}

func (d *bitRows) setPanel(b *blocks, y network.Bits, first int) {
	d.setColumns(y, first)
	for j, label := range b.labels[first:min(first+64, y.N)] {
		d.labels[j] = label
		probs := b.row(b.probs, int(label))
		for a, shift := range b.row(b.shifts, first+j) {
			terms := &d.terms[a]
			terms.Probs[j], terms.Always[j], terms.OnEdge[j] = probs[a], shift, b.within(int32(a))+b.within(label)
		}
	}
}

// triangles counts those of the graph, each at its nodes i > j > k only, for a
// third of the work of the square.
func (d *bitRows) triangles(ctx context.Context, y network.Bits) (float64, error) {
	count := 0
	for panel := 0; panel < y.Stride && ctx.Err() == nil; panel++ {
		first := 64 * panel
		d.overlaps.Resize(panel + 1)
		for j := range 64 {
			row := y.Row(first + j)
			for w, word := range row[:panel] {
				d.overlaps.SetWord(j, w, word)
			}
			d.overlaps.SetWord(j, panel, row[panel]&(1<<j-1))
		}
		for i := first; i < y.N; i++ {
			count += sumAtBits(d.commonOf(y, i), y.Row(i)[panel]&(1<<(i-first)-1))
		}
	}
	return float64(count), ctx.Err()
}

func sumAtBits(counts *[64]int32, word uint64) int {
	var sum int32
	for j := 0; j < 64; j, word = j+4, word>>4 {
		masks := &nibbleMasks[word&15]
		sum += counts[j]&masks[0] + counts[j+1]&masks[1] + counts[j+2]&masks[2] + counts[j+3]&masks[3]
	}
	return int(sum)
}

// nibbleMasks holds a word of ones for each set bit of a nibble.
var nibbleMasks = func() (masks [16][4]int32) {
	for k := range int32(64) {
		masks[k/4][k%4] = -(k / 4 >> (k % 4) & 1)
	}
	return masks
}()
