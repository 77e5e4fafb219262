package model

import (
	"cmp"
	"math"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// IsolatedShare returns the expected share of nodes without an edge, if the model treats all nodes
// alike, and otherwise NaN. In a bipartite graph they are the columns; see [IsolatedRows].
func IsolatedShare(m Model) float64 {
	form, space, p := m.Form(), SpaceOf(m), m.Density()
	isolated := func(linking float64) float64 { return noneOf(cmp.Or(space.Rows, space.Nodes-1), linking) }
	if form.Kind == network.Directed {
		p = 2*p - p*p - ArcCovariance(p, p, form.Reciprocity)
	}
	if form.PlainBlocks == 1 {
		return isolated(p)
	}
	g := m.Form().Graphon
	if g == nil {
		return math.NaN()
	}
	widths, matrix := g.onGrid(1024)
	share := 0.0
	for i, row := range matrix {
		share += widths[i] * isolated(kernel.Dot(row, widths))
	}
	return share
}

// IsolatedRows is [IsolatedShare] for the rows of a bipartite graph. It is 0 for any other.
func IsolatedRows(m Model) float64 {
	space := SpaceOf(m)
	return kernel.Indicator(space.Rows > 0) * noneOf(space.Nodes-space.Rows, m.Density())
}

// noneOf returns the chance that none of so many independent edges is there.
func noneOf(count int, p float64) float64 { return math.Exp(float64(count) * math.Log1p(-min(1, p))) }

// midpoints cuts each block into equal parts, and returns their middles and widths.
func (g *Graphon) midpoints(total int) (positions, widths []float64) {
	parts := max(4, total/len(g.cuts))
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
