package sampler

import (
	"cmp"
	"context"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// scanner is the part that all dense methods share. It cuts the lower triangle
// into panels of 64 columns, and each panel into tiles from the top down. With
// two sides it takes only the rectangle between them.
type scanner struct {
	space       network.Space
	startsPanel bool // the tile is the first of its columns

	tile     kernel.Tile
	upcoming []byte // memory to prefetch while the tile is drawn
	outcomes [2]kernel.Outcome
	words    []uint64
	pairs    []network.Edge
	exact    []float64
}

// A tieRule moves the ties that are edges to the front, given a random word for each, and returns their number.
type tieRule func(ties []uint16, words []uint64) int

// drawTiles fills in a group of replicates. For each tile, prepare sets the
// thresholds and offsets of so many rows, which the whole group shares.
func (s *scanner) drawTiles(ctx context.Context, group []*replicate, prepare func(rows int), settle tieRule) error {
	s.space = group[0].Graph.Space()
	n, split := s.space.Vertices(), s.space.Split()
	for _, r := range group {
		if r.keepEdges {
			r.startBits()
		}
	}
	for column := 0; column < cmp.Or(split, n-1); column += kernel.TileColumns {
		if err := ctx.Err(); err != nil {
			return err
		}
		top := cmp.Or(split, column+1)
		for row := top; row < n; row += kernel.TileRows {
			s.tile.Row, s.tile.Column, s.startsPanel = row, column, row == top
			prepare(min(kernel.TileRows, n-row))
			for rest := group; len(rest) > 0; {
				scanned := s.scan(rest)
				for k, r := range rest[:scanned] {
					s.finishTile(r, &s.outcomes[k], settle)
				}
				rest = rest[scanned:]
			}
		}
	}
	return nil
}

// startBits gives the replicate's graph a matrix for the tiles to fill.
func (r *replicate) startBits() {
	n := len(r.degrees)
	r.bits.Resize(n)
	if r.Graph.Space().Kind != network.Undirected {
		clear(r.bits.Words)
	}
	for corner := 0; corner < n; corner += kernel.TileColumns { // in no tile
		r.bits.Row(corner)[corner/kernel.TileColumns] = 0
	}
	r.Graph.SetLowerBits(r.degrees, r.bits)
}

// scan draws the tile's bytes for the first one or two replicates, and returns for how many.
func (s *scanner) scan(group []*replicate) int {
	s.tile.Upcoming = nil
	size := kernel.PrefetchBytes * len(s.tile.Offsets)
	if len(s.upcoming) >= size {
		s.tile.Upcoming = &s.upcoming[0]
		s.upcoming = s.upcoming[size:]
	}
	if len(group) == 1 {
		group[0].lanes.Scan(&s.tile, group[0].degrees, &s.outcomes[0])
		return 1
	}
	kernel.ScanTwo(&s.tile, &group[0].lanes, &group[1].lanes, group[0].degrees, group[1].degrees, &s.outcomes)
	return 2
}

// finishTile settles a replicate's ties, and records its edges in the tile.
func (s *scanner) finishTile(r *replicate, out *kernel.Outcome, settle tieRule) {
	if s.space.Kind != network.Undirected {
		s.keepToSpace(r, out)
	}
	row, column := s.tile.Row, s.tile.Column
	firstWord := uint64(column)<<32 + uint64(row)*kernel.TileColumns // each pair has a word in the stream of ties
	s.words = slices.Grow(s.words[:0], len(out.Ties)+kernel.Padding)
	words := s.words[:len(out.Ties)]
	kernel.WordsAt(words, r.ties, firstWord, out.Ties)
	edges := out.Ties[:settle(out.Ties, words)]

	rows, columns := r.degrees[row:], (*[kernel.TileColumns]int32)(r.degrees[column:column+kernel.TileColumns])
	for _, tie := range edges {
		rows[tie/kernel.TileColumns]++
		columns[tie%kernel.TileColumns]++
	}
	if !r.keepEdges {
		return
	}
	for _, tie := range edges {
		out.Hits[uint8(tie/kernel.TileColumns)] |= 1 << (tie % kernel.TileColumns)
	}
	matrix, stride := r.bits.Words, r.bits.Stride
	at := row*stride + column/kernel.TileColumns
	for _, hits := range out.Hits[:len(s.tile.Offsets)] {
		matrix[at] = hits
		at += stride
	}
}

// keepToSpace drops the ties past the last column of a two-sided graph, and the loops of a directed one.
func (s *scanner) keepToSpace(r *replicate, out *kernel.Outcome) {
	row, column, nodes := s.tile.Row, s.tile.Column, s.space.Nodes
	width := min(kernel.TileColumns, s.space.Split()-column)
	if width < kernel.TileColumns {
		kept := 0
		for _, tie := range out.Ties {
			out.Ties[kept] = tie
			kept += kernel.Bit(int(tie%kernel.TileColumns) < width)
		}
		out.Ties = out.Ties[:kept]
	}
	if s.space.Kind != network.Directed {
		return
	}
	for node := max(column, row-nodes); node < min(column+width, row-nodes+len(s.tile.Offsets)); node++ {
		hits := &out.Hits[node+nodes-row]
		loop := *hits >> (node - column) & 1
		*hits ^= loop << (node - column)
		r.degrees[node] -= int32(loop)
		r.degrees[node+nodes] -= int32(loop)
	}
}

// probabilities returns those of some ties.
func (s *scanner) probabilities(p model.Probabilities, ties []uint16) []float64 {
	s.pairs, s.exact = buffer.Resized(s.pairs, len(ties)), buffer.Resized(s.exact, len(ties))
	pairs, row, column := s.pairs[:len(ties)], int32(s.tile.Row), int32(s.tile.Column)
	for k, tie := range ties {
		pairs[k] = network.Edge{From: row + int32(tie/kernel.TileColumns), To: column + int32(tie%kernel.TileColumns)}
	}
	p.Pairs(pairs, s.exact)
	return s.exact
}

// settleBracketed is the [tieRule] of a tile whose thresholds bracket the probabilities p.
// Given a tie, the pair's uniform number lies evenly between the thresholds.
func (s *scanner) settleBracketed(p model.Probabilities, ties []uint16, words []uint64) (edges int) {
	const fraction = 44 // bits of the uniform number past its first byte
	exact, words := s.probabilities(p, ties)[:len(ties)], words[:len(ties)]
	offsets, lows, highs := s.tile.Offsets, s.tile.Low, s.tile.High[:len(s.tile.Low)]
	for k, tie := range ties {
		offset := int(offsets[tie/kernel.TileColumns]) + int(tie%kernel.TileColumns)
		low, high := int(kernel.Flip(lows[offset])), int(kernel.Flip(highs[offset]))
		level := low<<fraction + (high-low+1)*int(words[k]>>(64-fraction))
		ties[edges] = tie
		edges += kernel.Bit(level < int(exact[k]*(256<<fraction)))
	}
	return edges
}

// evenOffsets returns those of a tile whose rows have thresholds of their own, so many bytes apart.
func evenOffsets(step int) (offsets [kernel.TileRows]int32) {
	for r := range offsets {
		offsets[r] = int32(r * step)
	}
	return offsets
}
