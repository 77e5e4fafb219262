package motif

import (
	"context"
	"slices"

	"simstudy/internal/kernel"
)

// general sums over any symmetric matrix, by a matrix product.
type general struct {
	gram        kernel.Gram
	row, totals []float64
}

// sums calls fill once for each of the n rows. Without pairs, it finds only the stars.
func (g *general) sums(ctx context.Context, n int, pairs bool, fill func(i int, row []float64)) (sums, error) {
	var s sums
	g.row, g.totals = zeros(g.row, n), zeros(g.totals, n)
	if pairs {
		g.gram.Resize(n)
	}
	for i := range n {
		if err := ctx.Err(); err != nil {
			return s, err
		}
		fill(i, g.row)
		g.totals[i] = s.addRow(g.row)
		if pairs {
			g.gram.SetRow(i, g.row)
		}
	}
	if !pairs {
		return s, nil
	}
	for i := range n {
		if i%kernel.GramStrip == 0 {
			if err := ctx.Err(); err != nil {
				return s, err
			}
			g.gram.Multiply(i)
		}
		var row kernel.PairSums
		g.gram.Row(i, g.row[:i])
		row.Add(g.row[:i], g.gram.Product(i), g.totals, g.totals[i])
		s.addPairs(&row, 1)
	}
	return s, nil
}

// positiveValues sums over the copies of each motif in a matrix without negative entries.
func (g *general) positiveValues(ctx context.Context, n int, pairs bool, fill func(i int, row []float64)) (Values, error) {
	s, err := g.sums(ctx, n, pairs, fill)
	if err != nil || n == 0 {
		return Values{}, err
	}
	return s.positiveValues(slices.Max(g.totals)), nil
}

// addRow takes in the stars of a row, and returns its total. Taking one entry at
// a time, unlike summing powers, is accurate even when a few entries dominate.
func (s *sums) addRow(row []float64) float64 {
	var plain, squared stars
	for _, x := range row {
		plain = plain.with(x)
		squared.two += x * x * squared.one
		squared.one += x * x
	}
	s.stars.add(plain, 1)
	s.squaredStars += squared.two
	return plain.one
}
