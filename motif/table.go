package motif

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// tableDensity is that below which adding rows along the edges beats the matrix product.
const tableDensity = 0.06

// table is a matrix of probabilities stored whole, with its square. Then
// (Y − p)² = p² − Y·p + (Y − p)·Y takes O(n·edges) time.
type table struct {
	model.Probabilities
	rows   []float64 // n × n
	square []float64 // the lower triangle, row by row
}

func (t *table) Row(i int, dst []float64) { copy(dst, t.rows[i*t.N():]) }

func (t *table) squareRow(i int) []float64 { return t.square[network.PairIndex(i, 0):][:i] }

func worthTabulating(motifs []Motif, density float64) bool {
	return density < tableDensity && !OnlyStars(motifs)
}

// Tabulate returns p in the form that is fastest for counting the motifs in many
// graphs of about this density. For sparse graphs without blocks, that takes one
// matrix product and 12n² bytes, and a graph then O(n·(n + edges)) time.
func Tabulate(ctx context.Context, motifs []Motif, p model.Probabilities, density float64) (model.Probabilities, error) {
	if model.BlocksOf(p) != nil || !worthTabulating(motifs, density) {
		return p, nil
	}
	n := p.N()
	t := &table{p, make([]float64, n*n), make([]float64, n*(n-1)/2)}
	var gram kernel.Gram
	gram.Resize(n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		p.Row(i, t.rows[i*n:][:i])
		gram.SetLower(i, t.rows[i*n:])
	}
	for i := 0; i < n && ctx.Err() == nil; i++ {
		if i%kernel.GramStrip == 0 {
			gram.Multiply(i)
		}
		gram.Row(i, t.rows[i*n:])
		copy(t.squareRow(i), gram.Product(i))
	}
	return t, ctx.Err()
}

// tabulated sums over the residuals of a sparse graph from a table.
type tabulated struct {
	row, square, totals []float64

	// For each node, 64 columns of:
	residuals [][64]float64 // Y − p
	products  [][64]float64 // Y·(Y − p)
}

func (w *tabulated) sums(ctx context.Context, g *network.Graph, t *table) (s sums, err error) {
	n, y, adjacency := g.N(), g.Bits(), g.Adjacency()
	w.row, w.square, w.totals = buffer.Zeroed(w.row, n), buffer.Zeroed(w.square, n), buffer.Zeroed(w.totals, n)
	w.residuals = buffer.Zeroed(w.residuals, n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		if i%64 == 0 {
			w.multiplyColumns(g, t, i)
		}
		square := w.square[:i]
		for j, paths := range t.squareRow(i) {
			square[j] = paths + w.products[j][i%64]
		}
		for _, k := range adjacency.Of(i) {
			kernel.Axpy(-1, t.rows[int(k)*n:][:i], square)
		}
		t.Row(i, w.row)
		kernel.Residuals(w.row, y.Row(i))
		s.addRow(i, w.row, square, w.totals)
	}
	return s, ctx.Err()
}

// multiplyColumns finds the products for 64 columns, in the rows above their end.
func (w *tabulated) multiplyColumns(g *network.Graph, t *table, first int) {
	n, y, adjacency := g.N(), g.Bits(), g.Adjacency()
	width := min(64, n-first)
	for k := range n {
		copy(w.residuals[k][:width], t.rows[k*n+first:])
		kernel.Residuals(w.residuals[k][:width], y.Row(k)[first/64:])
	}
	w.products = buffer.Zeroed(w.products, n)
	for j := range first + width {
		for _, k := range adjacency.Of(j) {
			kernel.Axpy(1, w.residuals[k][:], w.products[j][:])
		}
	}
}
