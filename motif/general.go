package motif

import (
	"context"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
)

// general sums over any symmetric matrix, by a matrix product.
type general struct {
	gram        kernel.Gram
	row, totals []float64
}

// A rowFunc fills in the start of row i of a matrix.
type rowFunc func(i int, row []float64)

// sums calls fill once for each of the n rows. Without pairs, it finds only the stars.
func (g *general) sums(ctx context.Context, n int, pairs bool, fill rowFunc) (s sums, err error) {
	g.row, g.totals = buffer.Zeroed(g.row, n), buffer.Zeroed(g.totals, n)
	if !pairs {
		for i := 0; i < n && ctx.Err() == nil; i++ {
			fill(i, g.row)
			g.totals[i] = s.addStars(g.row)
		}
		return s, ctx.Err()
	}
	g.gram.Resize(n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		fill(i, g.row[:i])
		g.gram.SetLower(i, g.row)
	}
	for i := 0; i < n && ctx.Err() == nil; i++ {
		if i%kernel.GramStrip == 0 {
			g.gram.Multiply(i)
		}
		g.gram.Row(i, g.row)
		s.addRow(i, g.row, g.gram.Product(i), g.totals)
	}
	return s, ctx.Err()
}

// positiveValues sums over the copies of each motif in a matrix without negative entries.
func (g *general) positiveValues(ctx context.Context, n int, pairs bool, fill rowFunc) (Values, error) {
	s, err := g.sums(ctx, n, pairs, fill)
	if err != nil || n == 0 {
		return Values{}, err
	}
	return s.positiveValues(slices.Max(g.totals)), nil
}

// addRow takes in row i and its square left of the diagonal. Rows come in order,
// and each leaves its total for those that follow.
func (s *sums) addRow(i int, row, square, totals []float64) {
	totals[i] = s.addStars(row)
	var pairs kernel.PairSums
	pairs.Add(row[:i], square, totals, totals[i])
	s.addPairs(&pairs, 1)
}

// addStars takes in those of a row, and returns its total. Taking one entry at
// a time, unlike summing powers, is accurate even when a few entries dominate.
func (s *sums) addStars(row []float64) float64 {
	var plain, squared stars
	sums := kernel.Stars(row)
	for lane := range 4 {
		plain = plain.join(stars{sums[0][lane], sums[1][lane], sums[2][lane], sums[3][lane]})
		squared = squared.join(stars{one: sums[4][lane], two: sums[5][lane]})
	}
	s.stars.add(plain, 1)
	s.squaredStars += squared.two
	return plain.one
}
