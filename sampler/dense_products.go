package sampler

import (
	"context"
	"math"

	"simstudy/internal/kernel"
	"simstudy/model"
)

// productScanner draws where a probability is an entry of a block matrix times
// the weights of both ends. It splits that into a factor for the row and one for
// the column and the row's block, both in [0, 1], and multiplies them in 16 bits.
type productScanner struct {
	scanner
	peaks   []float64 // the largest weight in each block
	factors []float64 // scratch, by block
	rows    []uint16
	columns []kernel.ColumnWeights // by the row's block
}

// denseProducts draws from a block model with degree factors.
func denseProducts(g *model.Graphon) method {
	return func() func(context.Context, []*replicate) error {
		blocks := len(g.Proportions())
		s := &productScanner{
			peaks: make([]float64, blocks), factors: make([]float64, blocks),
			rows: make([]uint16, g.N()), columns: make([]kernel.ColumnWeights, blocks),
		}
		size := min(g.N(), kernel.TileRows) * kernel.TileColumns
		s.tile.Low, s.tile.High = make([]kernel.Threshold, size), make([]kernel.Threshold, size)
		draw := s.drawTile
		return func(ctx context.Context, group []*replicate) error {
			group[0].condition(g)
			s.setRows(&group[0].given)
			return s.eachTile(ctx, group, draw)
		}
	}
}

func (s *productScanner) setRows(c *model.Conditional) {
	peaks, factors, labels, rows := s.peaks, s.factors, c.Labels[:len(c.Weights)], s.rows[:len(c.Weights)]
	kernel.Fill(peaks, 0x1p-500)
	for i, weight := range c.Weights {
		// Positive numbers order as their bits do, and integers compare without a branch.
		peak := &peaks[labels[i]]
		*peak = math.Float64frombits(uint64(max(int64(math.Float64bits(*peak)), int64(math.Float64bits(weight)))))
	}
	for k, peak := range peaks {
		factors[k] = kernel.WeightUnit / peak
	}
	for i, weight := range c.Weights {
		rows[i] = rounded(weight * factors[labels[i]])
	}
}

func rounded(weight float64) uint16 { return uint16(min(int(weight), kernel.WeightUnit)) }

func (s *productScanner) drawTile(r *replicate, at place) {
	c := &r.given
	if at.startsPanel() {
		weights := c.Weights[at.column:min(len(c.Weights), at.column+kernel.TileColumns)]
		labels := c.Labels[at.column:][:len(weights)]
		for k, probs := range c.Probs {
			columns, factor := &s.columns[k], kernel.WeightUnit*s.peaks[k]
			for j, weight := range weights {
				columns.Set(j, rounded(factor*probs[labels[j]]*weight))
			}
		}
	}
	kernel.Products(s.tile.Low, s.tile.High, s.rows[at.row:at.row+at.rows], c.Labels[at.row:], s.columns)
	s.tile.Offsets = consecutiveRows[:at.rows]
	s.draw(r, at, c)
}
