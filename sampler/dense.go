package sampler

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// A place is where a tile lies in the lower triangle. The triangle is cut into
// panels of 64 columns, and each panel into tiles from the top down.
type place struct{ row, column, rows int }

func (at place) startsPanel() bool { return at.row == at.column+1 }

// scanner is the part that all dense methods share.
type scanner struct {
	tile    kernel.Tile
	outcome kernel.Outcome
	pairs   []network.Edge
	exact   []float64
}

// eachTile has draw fill in every tile of a group of replicates.
func (s *scanner) eachTile(ctx context.Context, group []*replicate, draw func(r *replicate, at place)) error {
	n := len(group[0].degrees)
	for _, r := range group {
		if r.keepEdges {
			r.bits.Resize(n)
			for corner := 0; corner < n; corner += kernel.TileColumns { // in no tile
				r.bits.Row(corner)[corner/kernel.TileColumns] = 0
			}
			r.Graph.SetLowerBits(r.degrees, r.bits)
		}
	}
	for column := 0; column < n-1; column += kernel.TileColumns {
		if err := ctx.Err(); err != nil {
			return err
		}
		for row := column + 1; row < n; row += kernel.TileRows {
			at := place{row, column, min(kernel.TileRows, n-row)}
			s.tile.Diagonal = kernel.Bit(at.startsPanel()) * min(at.rows, kernel.TileColumns-1)
			for _, r := range group {
				draw(r, at)
				if r.keepEdges {
					words := r.bits.Words[row*r.bits.Stride+column/kernel.TileColumns:]
					for k, hits := range s.outcome.Hits[:at.rows] {
						words[k*r.bits.Stride] = hits
					}
				}
			}
		}
	}
	return nil
}

// scan draws the bytes of s.tile, and returns its ties.
func (s *scanner) scan(r *replicate, at place) []uint16 {
	columns := (*[kernel.TileColumns]int32)(r.degrees[at.column : at.column+kernel.TileColumns])
	return r.lanes.Scan(&s.tile, r.degrees[at.row:], columns, &s.outcome)
}

// add records the ties that turned out to be edges.
func (s *scanner) add(r *replicate, at place, edges []uint16) {
	rows, columns := r.degrees[at.row:], (*[kernel.TileColumns]int32)(r.degrees[at.column:at.column+kernel.TileColumns])
	for _, tie := range edges {
		rows[tie/kernel.TileColumns]++
		columns[tie%kernel.TileColumns]++
		s.outcome.Hits[uint8(tie/kernel.TileColumns)] |= 1 << (tie % kernel.TileColumns)
	}
}

func (at place) pair(tie uint16) network.Edge {
	return network.Edge{From: int32(at.row) + int32(tie/kernel.TileColumns), To: int32(at.column) + int32(tie%kernel.TileColumns)}
}

// firstWord returns the tile's first word in the stream of ties, where each of its pairs has one.
func (at place) firstWord() uint64 { return uint64(at.column)<<32 + uint64(at.row)*kernel.TileColumns }

// draw draws s.tile, whose thresholds bracket the probabilities p.
func (s *scanner) draw(r *replicate, at place, p model.Probabilities) {
	ties := s.scan(r, at)
	s.pairs, s.exact = buffer.Resized(s.pairs, len(ties)), buffer.Resized(s.exact, len(ties))
	for k, tie := range ties {
		s.pairs[k] = at.pair(tie)
	}
	p.Pairs(s.pairs, s.exact)
	edges, key, first := 0, r.ties, at.firstWord()
	offsets, lows, highs, exact := s.tile.Offsets, s.tile.Low, s.tile.High[:len(s.tile.Low)], s.exact[:len(ties)]
	for k, tie := range ties {
		// Given a tie, the pair's uniform number lies evenly between the thresholds.
		offset := int(offsets[tie/kernel.TileColumns]) + int(tie%kernel.TileColumns)
		low, high := int(kernel.Flip(lows[offset])), int(kernel.Flip(highs[offset]))
		const fraction = 44
		level := low<<fraction + (high-low+1)*int(key.At(first+uint64(tie))>>(64-fraction))
		ties[edges] = tie
		edges += kernel.Bit(level < int(exact[k]*(256<<fraction)))
	}
	s.add(r, at, ties[:edges])
}

// consecutiveRows are the offsets of a tile whose rows have thresholds of their own.
var consecutiveRows = func() (offsets [kernel.TileRows]int32) {
	for r := range offsets {
		offsets[r] = int32(r * kernel.TileColumns)
	}
	return offsets
}()
