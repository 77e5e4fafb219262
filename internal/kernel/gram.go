package kernel

//go:generate go run -C _generate ./square -out ../square_amd64.s -stubs ../square_amd64.go -pkg kernel

import (
	"math"
	"slices"
)

// GramStrip is the number of rows that [Gram.Multiply] computes at once. It is
// a multiple of every tile's size.
const GramStrip = 96

// Gram computes the lower triangle of A·Aᵀ for a square matrix A, in strips of
// rows. Each entry is one chain of fused multiply-adds, in order of the columns.
type Gram struct {
	n, padded int
	width     int       // of a vector, and rows in a panel
	panels    []float64 // a panel holds its rows column by column
	strip     []float64
}

// Resize makes A an n × n matrix of unspecified content, reusing its memory.
func (g *Gram) Resize(n int) {
	g.n, g.width = n, 4
	if Level == AVX512 {
		g.width = 8
	}
	tile := 3 * g.width
	g.padded = (n + tile - 1) / tile * tile
	g.panels = slices.Grow(g.panels[:0], g.padded*n)[:g.padded*n]
	g.strip = slices.Grow(g.strip[:0], GramStrip*g.padded)[:GramStrip*g.padded]
	clear(g.panels[n/g.width*g.width*n:])
}

// from returns the panels from the first entry of row i.
func (g *Gram) from(i int) []float64 { return g.panels[(i-i%g.width)*g.n+i%g.width:] }

// SetRow sets row i of A.
func (g *Gram) SetRow(i int, row []float64) {
	panel, width := g.from(i), g.width
	for k, x := range row {
		panel[k*width] = x
	}
}

// Row fills dst with the start of row i of A.
func (g *Gram) Row(i int, dst []float64) {
	panel, width := g.from(i), g.width
	for k := range dst {
		dst[k] = panel[k*width]
	}
}

// Multiply computes the strip that starts at row first, a multiple of [GramStrip].
func (g *Gram) Multiply(first int) {
	last := min(first+GramStrip, g.n)
	for r := range GramStrip {
		clear(g.strip[r*g.padded:][:min(first+GramStrip, g.padded)])
	}
	// A run of three panels stays in the first cache, and of the strip's in the second.
	runs := (g.n*g.width + 1023) / 1024
	for run := range runs {
		start, stop := run*g.n/runs, (run+1)*g.n/runs
		for j := 0; j < last; j += 3 * g.width {
			columns := g.panels[j*g.n+start*g.width:]
			for i := max(first, j); i < last; i += g.width {
				g.tile(g.strip[(i-first)*g.padded+j:], g.panels[i*g.n+start*g.width:], columns, stop-start)
			}
		}
	}
}

// Product returns row i of A·Aᵀ left of the diagonal. Its strip must be the last computed.
func (g *Gram) Product(i int) []float64 { return g.strip[i%GramStrip*g.padded:][:i] }

// tile adds the products of one panel of rows and three of columns to dst.
func (g *Gram) tile(dst, rows, columns []float64, depth int) {
	panel := g.n * g.width
	switch Level {
	case AVX512:
		gramTileAVX512(&dst[0], 8*g.padded, &rows[0], &columns[0], 8*panel, depth)
	case AVX2:
		gramTileAVX2(&dst[0], 8*g.padded, &rows[0], &columns[0], 8*panel, depth)
	default:
		for c := range 3 {
			for r := 0; r < 4; r += 2 {
				upper, lower := dst[r*g.padded+4*c:], dst[(r+1)*g.padded+4*c:]
				gramTwoRows((*[4]float64)(upper), (*[4]float64)(lower), rows[r:], columns[c*panel:][:4*depth])
			}
		}
	}
}

// gramTwoRows is a piece of a tile small enough for scalar registers.
func gramTwoRows(upper, lower *[4]float64, rows, columns []float64) {
	u0, u1, u2, u3 := upper[0], upper[1], upper[2], upper[3]
	l0, l1, l2, l3 := lower[0], lower[1], lower[2], lower[3]
	for k := 0; k < len(columns); k += 4 {
		x, y, c := rows[k], rows[k+1], columns[k:k+4:k+4]
		u0, u1, u2, u3 = math.FMA(x, c[0], u0), math.FMA(x, c[1], u1), math.FMA(x, c[2], u2), math.FMA(x, c[3], u3)
		l0, l1, l2, l3 = math.FMA(y, c[0], l0), math.FMA(y, c[1], l1), math.FMA(y, c[2], l2), math.FMA(y, c[3], l3)
	}
	*upper, *lower = [4]float64{u0, u1, u2, u3}, [4]float64{l0, l1, l2, l3}
}

// PairSums holds four sums over pairs (i, j), given a symmetric matrix A, its
// square S and its row totals r. Element k of a row goes to lane k mod 4.
type PairSums struct{ lanes [4][4]float64 }

// Add takes in part of row i: entries of A and S, the totals r_j, and r_i.
func (p *PairSums) Add(entries, squares, totals []float64, total float64) {
	squares, totals = squares[:len(entries)], totals[:len(entries)]
	done := vectorPart(len(entries))
	if done > 0 {
		pairSumsAVX2(&p.lanes[0][0], &entries[0], &squares[0], &totals[0], total, done/4)
	}
	for k := done; k < len(entries); k++ {
		entry, square, lane := entries[k], squares[k], k&3
		near, far, closed := total-entry, totals[k]-entry, float64(entry*square)
		p.lanes[0][lane] += closed
		p.lanes[1][lane] = math.FMA(closed, (near+far)-(entry+entry), p.lanes[1][lane])
		p.lanes[2][lane] = math.FMA(entry*near, far, p.lanes[2][lane])
		p.lanes[3][lane] = math.FMA(square, square, p.lanes[3][lane])
	}
}

// Totals returns the sums of A·S, A·S·(r_i + r_j − 4A), A·(r_i − A)·(r_j − A) and S².
func (p *PairSums) Totals() (closed, pendant, paths, squares float64) {
	return Sum(p.lanes[0][:]), Sum(p.lanes[1][:]), Sum(p.lanes[2][:]), Sum(p.lanes[3][:])
}
