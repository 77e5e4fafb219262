package sampler

import (
	"context"
	"math"

	"simstudy/internal/kernel"
	"simstudy/model"
)

// productScanner draws where a probability is an entry of a block matrix times
// the weights of both ends. It splits that into a factor for the row and one for
// the column and the row's class, both in [0, 1], and multiplies them in 16 bits.
//
// The classes are the blocks. If the matrix is itself a product, one class does,
// and a node has the same factor as a row and as a column.
type productScanner struct {
	scanner
	isProduct bool
	factors   []float64 // by block, what turns a weight into a row's factor
	rows      []uint16
	classes   []int32
	columns   []kernel.ColumnWeights // by class
}

// denseProducts draws from a block model with degree factors.
func denseProducts(g *model.Graphon) method {
	_, probs, _ := g.Blocks()
	return func() func(context.Context, []*replicate) error {
		s := &productScanner{
			isProduct: true, factors: make([]float64, len(probs)), columns: make([]kernel.ColumnWeights, len(probs)),
			rows: make([]uint16, g.N()+kernel.TileColumns), classes: make([]int32, g.N()),
		}
		for k, row := range probs {
			s.factors[k] = kernel.WeightUnit * math.Sqrt(row[k])
			for l, p := range row {
				s.isProduct = s.isProduct && math.Abs(math.Sqrt(row[k]*probs[l][l])-p) <= 1e-14*p
			}
		}
		size := min(g.N(), kernel.TileRows) * kernel.TileColumns
		s.tile.Low, s.tile.High = make([]kernel.Threshold, size), make([]kernel.Threshold, size)
		return func(ctx context.Context, group []*replicate) error {
			c := &group[0].given
			group[0].condition(g)
			if !s.isProduct {
				s.classes = c.Labels
				s.scaleByPeaks(c)
			}
			roundWeights(s.rows, c.Weights, c.Labels, s.factors, 1)
			prepare := func(rows int) { s.prepare(c, rows) }
			settle := func(ties []uint16, words []uint64) int { return s.settleBracketed(c, ties, words) }
			return s.drawTiles(ctx, group, prepare, settle)
		}
	}
}

// scaleByPeaks gives the heaviest node of each block the factor 1.
func (s *productScanner) scaleByPeaks(c *model.Conditional) {
	peaks, labels := s.factors, c.Labels[:len(c.Weights)]
	kernel.Fill(peaks, 0x1p-500)
	for i, weight := range c.Weights {
		if weight > peaks[labels[i]] {
			peaks[labels[i]] = weight
		}
	}
	for k, peak := range peaks {
		s.factors[k] = kernel.WeightUnit / peak
	}
}

// roundWeights sets dst to each weight times its block's factor and a common scale.
func roundWeights(dst []uint16, weights []float64, labels []int32, factors []float64, scale float64) {
	dst, labels = dst[:len(weights)], labels[:len(weights)]
	for i, weight := range weights {
		dst[i] = uint16(min(int(scale*factors[labels[i]]*weight), kernel.WeightUnit))
	}
}

var productOffsets = evenOffsets(kernel.TileColumns)

func (s *productScanner) prepare(c *model.Conditional, rows int) {
	if s.startsPanel {
		s.setColumns(c, s.tile.Column)
	}
	kernel.Products(s.tile.Low, s.tile.High, s.rows[s.tile.Row:][:rows], s.classes[s.tile.Row:], s.columns)
	s.tile.Offsets = productOffsets[:rows]
}

// setColumns works out the factors of the panel that starts at a column.
func (s *productScanner) setColumns(c *model.Conditional, first int) {
	if s.isProduct {
		s.columns[0].Set((*[kernel.TileColumns]uint16)(s.rows[first:]))
		return
	}
	var rounded [kernel.TileColumns]uint16
	weights := c.Weights[first:min(len(c.Weights), first+kernel.TileColumns)]
	for k, probs := range c.Probs {
		roundWeights(rounded[:], weights, c.Labels[first:], probs, kernel.WeightUnit*kernel.WeightUnit/s.factors[k])
		s.columns[k].Set(&rounded)
	}
}
