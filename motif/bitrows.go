package motif

import (
	"context"
	"math/bits"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// bitRows sums over the pairs of a dense graph, against one panel of 64 nodes at
// a time. It centres each entry of the square before using it, so little cancels.
type bitRows struct {
	overlaps kernel.Overlaps
	common   [kernel.OverlapRows][64]int32
	terms    [][64]pairTerms // by the block of the row
}

// pairTerms holds, for a pair without and with its edge, the entry of Y − p and
// the part of the square that does not depend on the row's node.
type pairTerms [2]struct{ entry, square float64 }

func (d *bitRows) addPairs(ctx context.Context, s *sums, b *blocks, y network.Bits) error {
	d.overlaps.Resize(y.Stride)
	d.terms = zeros(d.terms, b.k)
	var entries, squares [64]float64
	for panel := range y.Stride {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := 64 * panel
		d.setPanel(b, y, first)
		var pairs kernel.PairSums
		for i := first; i < y.N; i++ {
			if i%kernel.OverlapRows == 0 {
				d.overlaps.Count(&d.common, y.Words[i*y.Stride:], y.Stride)
			}
			labels := b.labels[first:min(first+64, i)]
			centre(&entries, &squares, y.Row(i)[panel], &d.common[i%kernel.OverlapRows], &d.terms[b.labels[i]], b.row(b.shifts, i), labels)
			pairs.Add(entries[:len(labels)], squares[:], b.totals[first:], b.totals[i])
		}
		s.addPairs(&pairs, 1)
	}
	return nil
}

// centre fills in Y − p and its square for one row and the nodes with these labels.
func centre(entries, squares *[64]float64, edges uint64, common *[64]int32, terms *[64]pairTerms, shift []float64, labels []int32) {
	for j, label := range labels[:min(64, len(labels))] {
		term := &terms[j][edges&1]
		entries[j], squares[j] = term.entry, float64(common[j])+term.square+shift[label]
		edges >>= 1
	}
}

func (d *bitRows) setPanel(b *blocks, y network.Bits, first int) {
	for j, label := range b.labels[first:min(first+64, y.N)] {
		for w, word := range y.Row(first + j) {
			d.overlaps.SetWord(j, w, word)
		}
		probs := b.row(b.probs, int(label))
		for a, shift := range b.row(b.shifts, first+j) {
			d.terms[a][j] = pairTerms{{-probs[a], shift}, {1 - probs[a], shift + b.within(int32(a)) + b.within(label)}}
		}
	}
}

// triangles counts those of the graph, each at its nodes i > j > k only, for a
// third of the work of the square.
func (d *bitRows) triangles(ctx context.Context, y network.Bits) (float64, error) {
	count := 0
	for panel := range y.Stride {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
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
			if i%kernel.OverlapRows == 0 {
				d.overlaps.Count(&d.common, y.Words[i*y.Stride:], y.Stride)
			}
			common := &d.common[i%kernel.OverlapRows]
			for edges := y.Row(i)[panel] & (1<<(i-first) - 1); edges != 0; edges &= edges - 1 {
				count += int(common[bits.TrailingZeros64(edges)&63])
			}
		}
	}
	return float64(count), nil
}
