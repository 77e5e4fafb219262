package kernel

//go:generate go run -C _generate ./square -out ../square_amd64.s -stubs ../square_amd64.go -pkg kernel

import (
	"math"

	"simstudy/internal/buffer"
)

// GramStrip is the number of rows that [Gram.Multiply] computes at once. It is
// a multiple of every tile's size.
const GramStrip = 96

// Gram computes the lower triangle of the square of a symmetric matrix A with a
// zero diagonal, in strips of rows. Each entry is one chain of fused
// multiply-adds, in order of the columns.
type Gram struct {
	n, padded int
	width     int       // of a vector, and rows in a panel
	step      int       // from one panel to the next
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
	g.step = 8 * ((n*g.width+7)/8 | 1) // an odd number of cache lines spreads the panels over the cache
	size := g.padded / g.width * g.step
	g.panels = buffer.Resized(g.panels, size)
	g.strip = buffer.Resized(g.strip, GramStrip*g.padded)
	clear(g.panels[n/g.width*g.step:])
}

// SetLower sets row i of A left of the diagonal, and its mirror image.
func (g *Gram) SetLower(i int, row []float64) {
	width, lane := g.width, i%g.width
	own, mirror := g.panels[i/width*g.step:], i*width
	for k := 0; k < i-lane; k, mirror = k+width, mirror+g.step {
		for part := 0; part < width; part += 4 {
			x := (*[4]float64)(row[k+part:])
			across, down := (*[4]float64)(g.panels[mirror+part:]), own[(k+part)*width+lane:]
			across[0], across[1], across[2], across[3] = x[0], x[1], x[2], x[3]
			down[3*width], down[2*width], down[width], down[0] = x[3], x[2], x[1], x[0]
		}
	}
	for k := i - lane; k < i; k++ {
		own[k*width+lane], own[i*width+k%width] = row[k], row[k]
	}
	own[i*width+lane] = 0
}

// Row fills dst with row i of A.
func (g *Gram) Row(i int, dst []float64) {
	width := g.width
	panel, at := g.panels[i/width*g.step:], i%width
	for k := range dst[:g.n] {
		dst[k] = panel[at]
		at += width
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
			columns := g.panels[j/g.width*g.step+start*g.width:]
			for i := max(first, j); i < last; i += g.width {
				g.tile(g.strip[(i-first)*g.padded+j:], g.panels[i/g.width*g.step+start*g.width:], columns, stop-start)
			}
		}
	}
}

// Product returns row i of the square left of the diagonal. Its strip must be the last computed.
func (g *Gram) Product(i int) []float64 { return g.strip[i%GramStrip*g.padded:][:i] }

// tile adds the products of one panel of rows and three of columns to dst.
func (g *Gram) tile(dst, rows, columns []float64, depth int) {
	switch Level {
	case AVX512:
		gramTileAVX512(&dst[0], 8*g.padded, &rows[0], &columns[0], 8*g.step, depth)
	case AVX2:
		gramTileAVX2(&dst[0], 8*g.padded, &rows[0], &columns[0], 8*g.step, depth)
	default:
		for c := range 3 {
			for r := 0; r < 4; r += 2 {
				upper, lower := dst[r*g.padded+4*c:], dst[(r+1)*g.padded+4*c:]
				gramTwoRows((*[4]float64)(upper), (*[4]float64)(lower), rows[r:], columns[c*g.step:][:4*depth])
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
