package model

import (
	"slices"
	"sync"

	"simstudy/internal/twofold"
)

// unscaledGraphon describes the values of a graphon. normalised returns it with them divided by their peak.
func unscaledGraphon(key string, mean, peak float64, normalised func() *Graphon) unscaled {
	return unscaled{key: key, mean: mean, peak: peak, law: func() (values, shares []float64) {
		widths, matrix := normalised().onGrid(1024)
		for i, row := range matrix {
			for j, value := range row {
				values, shares = append(values, peak*value), append(shares, widths[i]*widths[j])
			}
		}
		return values, shares
	}}
}

// onGrid returns the widths of about so many parts, and the probabilities between their middles.
func (g *Graphon) onGrid(parts int) (widths []float64, matrix [][]float64) {
	positions, widths := g.midpoints(parts)
	// Each position stands twice, so that a row has its own position too.
	p := g.Given(slices.Concat(positions, positions))
	matrix = NewBlocks(nil, len(widths)).Probs
	for i, row := range matrix {
		p.Row(len(widths)+i, row)
	}
	return widths, matrix
}

// markCapped takes the patterns of a graphon that the cap bites from a grid.
func (g *Graphon) markCapped() {
	g.capped = true
	g.patterns = sync.OnceValue(func() Patterns { return patternsOnGrid(g.onGrid(256)) })
}

func patternsOnGrid(widths []float64, matrix [][]float64) Patterns {
	classes := make([]classMoments, len(widths))
	for k, width := range widths {
		w := twofold.Of(width)
		classes[k] = classMoments{w, w, w, w, w}
	}
	return patternsOf(classes, matrix)
}

// thinnedTo returns the blocks and weights of at most so many evenly spaced nodes.
func (c *Conditional) thinnedTo(most int) *Conditional {
	some, count := new(Conditional), min(most, c.N())
	for k := range count {
		i := (2*k + 1) * c.N() / (2 * count)
		some.Labels = append(some.Labels, c.Labels[i])
		if c.Weights != nil {
			some.Weights = append(some.Weights, c.Weights[i])
		}
	}
	return some
}
