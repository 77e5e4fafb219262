package sampler

import (
	"context"
	"math"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// A table holds the first two bytes of every pair's probability, tile by tile.
type table struct {
	p      model.Probabilities
	first  []kernel.Threshold
	second []byte
}

// level returns the first 16 bits of a probability, with 1 as 0.1111….
func level(p float64) int { return min(int(p*0x1p16), 1<<16-1) }

// offset returns where the thresholds of a row start, in the panel at a column.
func (t *table) offset(n, row, column int) int {
	panel := column / kernel.TileColumns
	earlier := panel*(n-1) - column*(panel-1)/2
	return (earlier + row - column - 1) * kernel.TileColumns
}

// denseTable draws from any probabilities, and takes two bytes a pair.
func denseTable(ctx context.Context, p model.Probabilities) (method, error) {
	n, t := p.N(), &table{p: p}
	size := t.offset(n, n, (n-1)&^(kernel.TileColumns-1))
	t.first, t.second = buffer.Large[byte](size), buffer.Large[byte](size)
	err := model.EachRow(ctx, p, func(i int, row []float64) {
		for column := 0; column < i; column += kernel.TileColumns {
			offset, probs := t.offset(n, i, column), row[column:min(i, column+kernel.TileColumns)]
			first, second := t.first[offset:][:len(probs)], t.second[offset:][:len(probs)]
			for j, p := range probs {
				first[j], second[j] = kernel.Flip(byte(level(p)>>8)), byte(level(p))
			}
		}
	})
	return func() func(context.Context, []*replicate) error {
		s, copied := new(scanner), make([]byte, min(size, kernel.TileRows*kernel.TileColumns))
		return func(ctx context.Context, group []*replicate) error {
			return s.eachTile(ctx, group, func(r *replicate, at place) {
				offset := t.offset(n, at.row, at.column)
				second := t.second[offset:]
				if len(group) > 1 { // a copy reads memory in order, which ties do not
					if r == group[0] {
						copy(copied, second)
					}
					second = copied
				}
				t.draw(s, r, at, t.first[offset:], second)
			})
		}
	}, err
}

func (t *table) draw(s *scanner, r *replicate, at place, thresholds []kernel.Threshold, second []byte) {
	s.tile.Low, s.tile.High, s.tile.Offsets = thresholds, thresholds, consecutiveRows[:at.rows]
	ties := s.scan(r, at)
	edges, key, first := 0, r.ties, at.firstWord()
	for _, tie := range ties {
		random := key.At(first + uint64(tie))
		edge := kernel.Bit(byte(random) < second[tie])
		if byte(random) == second[tie] {
			edge = kernel.Bit(t.settle(s, at.pair(tie), random))
		}
		ties[edges] = tie
		edges += edge
	}
	s.add(r, at, ties[:edges])
}

// settle decides a pair whose first two random bytes both tied.
func (t *table) settle(s *scanner, pair network.Edge, random uint64) bool {
	s.pairs, s.exact = append(s.pairs[:0], pair), buffer.Resized(s.exact, 1)
	t.p.Pairs(s.pairs, s.exact)
	return float64(random>>11)*0x1p-53 < math.FMA(s.exact[0], 0x1p16, -float64(level(s.exact[0])))
}
