package quadrature

import (
	"cmp"
	"math"
	"slices"

	"simstudy/formula"
	"simstudy/internal/kernel"
)

// maxPanels bounds the size of a grid, whose matrix is multiplied by itself.
const maxPanels = 96

// Grid is a rule on [0, 1] adapted to a symmetric function on the unit square.
// Its panels end at the jumps that run parallel to the axes, and are short
// where the function's row means bend.
type Grid struct {
	f      *formula.Func
	panels []gridPanel
}

type gridPanel struct {
	panel
	means  [order]float64 // of the rows at the nodes
	defect float64        // estimated error of the panel's rule on the row means
}

// NewGrid returns the grid for f.
func NewGrid(f *formula.Func) *Grid {
	g := &Grid{f: f}
	cuts := g.cuts()
	for k := range len(cuts) - 1 {
		g.panels = append(g.panels, g.measure(panel{cuts[k], cuts[k+1]}))
	}
	for len(g.panels) < maxPanels {
		worst := slices.MaxFunc(g.panels, func(a, b gridPanel) int { return cmp.Compare(a.defect, b.defect) })
		if !(worst.defect > 1e-12*g.Mean()) {
			break
		}
		a, b := worst.halves()
		k := slices.Index(g.panels, worst)
		g.panels = slices.Replace(g.panels, k, k+1, g.measure(a), g.measure(b))
	}
	return g
}

// cuts returns the first ends of the panels. A rough point that stays put as the
// line moves lies on a jump or kink parallel to an axis.
func (g *Grid) cuts() []float64 {
	probes := []float64{1e-9, 1 - 1e-6}
	for k := range 32 {
		probes = append(probes, (float64(k)+0.4142)/32)
	}
	cuts, crossed := []float64{0, 1}, false
	for _, v := range probes {
		_, rough := line{g.f, v}.split(panel{0, 1})
		_, moved := line{g.f, v + 1e-7}.split(panel{0, 1})
		for _, at := range rough {
			if slices.ContainsFunc(moved, func(other float64) bool { return math.Abs(at-other) < 1e-14 }) {
				cuts = append(cuts, at)
			} else {
				crossed = true
			}
		}
	}
	even := 16
	if crossed { // cycles converge only as a power of the panels' width
		even = 48
	}
	for k := 1; k < even; k++ {
		cuts = append(cuts, float64(k)/float64(even))
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < 1e-13 })
}

func (g *Grid) rowMean(v float64) float64 { return line{g.f, v}.rule(panel{0, 1}).integral() }

// measure finds the row means at the nodes, and how far their polynomial misses near the panel's ends.
func (g *Grid) measure(p panel) gridPanel {
	result := gridPanel{panel: p}
	nodes, _ := p.rule()
	for k, v := range nodes {
		result.means[k] = g.rowMean(v)
	}
	for _, t := range []float64{1e-4, 1 - 1e-4} {
		v := math.FMA(t, p.width(), p.lo)
		basis := p.lagrange(v)
		result.defect = max(result.defect, p.width()*math.Abs(kernel.Dot(basis[:], result.means[:])-g.rowMean(v)))
	}
	return result
}

// Mean returns the integral of the function over the square.
func (g *Grid) Mean() float64 {
	total := 0.0
	for _, p := range g.panels {
		_, weights := p.rule()
		total += kernel.Dot(weights[:], p.means[:])
	}
	return total
}

// Matrix returns the nodes' weights and a symmetric matrix that acts on smooth
// functions as the integral against f does. Where f is smooth its entries are
// f's values; elsewhere they are averages, and may be negative.
func (g *Grid) Matrix() (weights []float64, matrix [][]float64) {
	var nodes []float64
	for _, p := range g.panels {
		x, w := p.rule()
		nodes, weights = append(nodes, x[:]...), append(weights, w[:]...)
	}
	means := make([]float64, len(nodes))
	for a, v := range nodes {
		matrix = append(matrix, g.row(v))
		means[a] = kernel.Dot(matrix[a], weights)
	}
	for a, row := range matrix {
		for b := range a {
			row[b] = (row[b] + matrix[b][a]) / 2
			matrix[b][a] = row[b]
		}
	}
	for a, row := range matrix { // restore the row means, which matter most
		row[a] += (means[a] - kernel.Dot(row, weights)) / weights[a]
	}
	return weights, matrix
}

// row projects one line of f on each panel's polynomials.
func (g *Grid) row(v float64) (row []float64) {
	l := line{g.f, v}
	for k, p := range g.panels {
		whole := l.on(p.panel)
		inner := k > 0 && k < len(g.panels)-1
		if inner && !l.bounds(p.panel).Rough {
			row = append(row, whole.values[:]...)
			continue
		}
		var sums [order]float64
		rule := l.rule(p.panel)
		for i, u := range rule.Nodes {
			basis := p.lagrange(u)
			kernel.Axpy(rule.Weights[i]*rule.Values[i], basis[:], sums[:])
		}
		for j, sum := range sums {
			row = append(row, sum/whole.weights[j])
		}
	}
	return row
}
