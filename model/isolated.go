package model

import (
	"math"

	"simstudy/internal/kernel"
)

// IsolatedShare returns the expected share of nodes without an edge, if the
// model treats all nodes alike, and otherwise NaN.
func IsolatedShare(m Model) float64 {
	isolated := func(linking float64) float64 { return math.Exp(float64(m.N()-1) * math.Log1p(-min(1, linking))) }
	if m.Form().PlainBlocks == 1 {
		return isolated(m.Density())
	}
	g := m.Form().Graphon
	if g == nil {
		return math.NaN()
	}
	// Each position stands twice, so that a row has its own position too.
	positions, weights := g.midpoints()
	p, count := g.Given(append(positions, positions...)), len(weights)
	row, share := make([]float64, count), 0.0
	for i, weight := range weights {
		p.Row(count+i, row)
		share += weight * isolated(kernel.Dot(row, weights))
	}
	return share
}

// midpoints cuts each block into equal parts, and returns their middles and widths.
func (g *Graphon) midpoints() (positions, widths []float64) {
	parts := max(4, 1024/len(g.cuts))
	if g.Form().Blockwise {
		parts = 1
	}
	for k := range len(g.cuts) - 1 {
		width := (g.cuts[k+1] - g.cuts[k]) / float64(parts)
		for part := 0; part < parts && width > roundingGap; part++ {
			positions, widths = append(positions, g.cuts[k]+(float64(part)+0.5)*width), append(widths, width)
		}
	}
	return positions, widths
}
