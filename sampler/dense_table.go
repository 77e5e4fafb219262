package sampler

import (
	"cmp"
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// A table holds the first two bytes of every pair's probability, tile by tile.
// A tile's row has the 64 first bytes, as thresholds, and then the 64 second bytes.
type table struct {
	p        model.Probabilities
	n, split int
	bytes    []byte
}

const tableRowBytes = 2 * kernel.TileColumns

var tableOffsets = evenOffsets(tableRowBytes)

// offset returns where the bytes of a row start, in the panel at a column.
func (t *table) offset(row, column int) int {
	panel := column / kernel.TileColumns
	if t.split > 0 {
		return (panel*(t.n-t.split) + row - t.split) * tableRowBytes
	}
	earlier := panel*(t.n-1) - column*(panel-1)/2
	return (earlier + row - column - 1) * tableRowBytes
}

// denseTable draws from any probabilities, and takes two bytes a pair.
func denseTable(ctx context.Context, space network.Space, p model.Probabilities) (method, error) {
	t := &table{p: p, n: p.N(), split: space.Split()}
	t.bytes = buffer.Large[byte](t.offset(t.n, (cmp.Or(t.split, t.n)-1)&^(kernel.TileColumns-1)))
	padded := make([]float64, (t.split+kernel.TileColumns-1)&^(kernel.TileColumns-1))
	err := model.EachRow(ctx, p, func(i int, row []float64) {
		if i < t.split {
			return
		}
		if t.split > 0 {
			copy(padded, row[:t.split])
			row = padded
		}
		for column := 0; column < len(row); column += kernel.TileColumns {
			bytes := t.bytes[t.offset(i, column):]
			kernel.LeadingBytes(bytes, bytes[kernel.TileColumns:], row[column:min(len(row), column+kernel.TileColumns)])
		}
	})
	return func() func(context.Context, []*replicate) error {
		s := &tableScanner{table: t}
		return func(ctx context.Context, group []*replicate) error {
			return s.drawTiles(ctx, group, s.prepare, s.settle)
		}
	}, err
}

// tableScanner draws from a table.
type tableScanner struct {
	scanner
	*table
}

func (s *tableScanner) prepare(rows int) {
	bytes := s.bytes[s.offset(s.tile.Row, s.tile.Column):]
	s.tile.Low, s.tile.High, s.tile.Offsets = bytes, bytes, tableOffsets[:rows]
	s.upcoming = bytes[rows*tableRowBytes:]
}

// settle is a [tieRule] that compares a second random byte with the table's.
func (s *tableScanner) settle(ties []uint16, words []uint64) (edges int) {
	seconds, words := s.tile.Low[kernel.TileColumns:], words[:len(ties)]
	for k, tie := range ties {
		random, second := byte(words[k]), seconds[tie+tie&^(kernel.TileColumns-1)]
		if random == second {
			edges = s.settleAgain(ties, words, k, edges)
			continue
		}
		ties[edges] = tie
		edges += kernel.Bit(random < second)
	}
	return edges
}

// settleAgain decides tie k, whose second bytes tied too, and returns the new number of edges.
func (s *tableScanner) settleAgain(ties []uint16, words []uint64, k, edges int) int {
	p := s.probabilities(s.p, ties[k:k+1])[0]
	rest := math.FMA(p, 0x1p16, -float64(kernel.LeadingBits(p)))
	ties[edges] = ties[k]
	return edges + kernel.Bit(float64(words[k]>>11)*0x1p-53 < rest)
}
