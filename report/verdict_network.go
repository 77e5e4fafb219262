package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"simstudy/network"
	"simstudy/report/internal/chart"
	"simstudy/stream"
	"simstudy/verdict"
)

// networkFigure draws a small network, and shows the matrix of a larger one.
func networkFigure(g *network.Graph, labels []int32, groups []string) *chart.Figure {
	const mostDrawn = 80
	if g.Space().Nodes <= mostDrawn && g.EdgeCount() <= 5*mostDrawn {
		return drawnNetwork(g, labels, groups)
	}
	return matrixFigure(g, labels, groups)
}

func drawnNetwork(g *network.Graph, labels []int32, groups []string) *chart.Figure {
	at, gap := springLayout(g), math.NaN()
	edges := chart.Line{Colour: color.NRGBA{0xaa, 0xaa, 0xaa, 0xff}, Stroke: chart.Thin}
	for _, e := range g.Links() {
		edges.X, edges.Y = append(edges.X, at[e.From].X, at[e.To].X, gap), append(edges.Y, at[e.From].Y, at[e.To].Y, gap)
	}
	f := &chart.Figure{Title: "The network", Note: "Linked nodes are drawn close together.", X: chart.Axis{Bare: true}, Y: chart.Axis{Bare: true}}
	layers := []chart.Layer{edges}
	blocks := slices.Compact(slices.Sorted(slices.Values(labels[:len(at)])))
	var keys []chart.Key
	for k, block := range blocks {
		points := chart.Points{Colour: chart.Palette[k%len(chart.Palette)], Marker: chart.Marker(k % len(chart.Palette))}
		for node, p := range at {
			if labels[node] == block {
				points.X, points.Y = append(points.X, p.X), append(points.Y, p.Y)
			}
		}
		name := fmt.Sprint("block ", block+1)
		if groups != nil {
			name = groups[block]
		}
		layers, keys = append(layers, points), append(keys, chart.MarkerKey(name, points.Colour, points.Marker))
	}
	if len(keys) > 1 {
		f.Legend = [][]chart.Key{keys}
	}
	if g.Space().Kind == network.Directed {
		f.Note += " Directions are not shown."
	}
	f.Panels = []chart.Panel{{Layers: layers}}
	return f
}

// springLayout places the nodes by the forces of Fruchterman and Reingold (1991), from a fixed start.
func springLayout(g *network.Graph) []r2.Vec {
	const steps, gravity = 300, 0.4
	random, at := stream.New(0, "layout").Rand(), make([]r2.Vec, g.Space().Nodes)
	for i := range at {
		at[i] = r2.Vec{X: 5 * random.NormFloat64(), Y: 5 * random.NormFloat64()}
	}
	for step := range steps {
		forces := make([]r2.Vec, len(at))
		for i, p := range at {
			forces[i] = r2.Scale(-gravity, p)
			for _, q := range at {
				forces[i] = r2.Add(forces[i], r2.Scale(1/(r2.Norm2(r2.Sub(p, q))+1e-9), r2.Sub(p, q)))
			}
		}
		for _, e := range g.Links() {
			gap := r2.Sub(at[e.To], at[e.From])
			pull := r2.Scale(r2.Norm(gap), gap)
			forces[e.From], forces[e.To] = r2.Add(forces[e.From], pull), r2.Sub(forces[e.To], pull)
		}
		for i, force := range forces {
			at[i] = r2.Add(at[i], r2.Scale((1-float64(step)/steps)/max(2, r2.Norm(force)), force))
		}
	}
	return at
}

// A matrixSide is the vertices along one side of a matrix, gathered in bins.
type matrixSide struct {
	bins  map[int32]int // of each vertex
	count int
	cuts  []float64 // between blocks
}

// newMatrixSide orders the vertices from first to end by block, and then by falling degree.
func newMatrixSide(g *network.Graph, labels []int32, first, end int) matrixSide {
	const mostBins = 120
	var order []int32
	for v := first; v < end; v++ {
		order = append(order, int32(v))
	}
	space, degrees := g.Space(), g.Degrees()
	degree := func(v int32) int32 { return degrees[v] + degrees[(int(v)+space.Nodes)%g.N()] }
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(labels[a], labels[b]), cmp.Compare(degree(b), degree(a)))
	})
	s := matrixSide{bins: map[int32]int{}, count: min(mostBins, len(order))}
	for place, v := range order {
		s.bins[v] = place * s.count / len(order)
		if place > 0 && labels[v] != labels[order[place-1]] {
			s.cuts = append(s.cuts, float64(place*s.count)/float64(len(order))-0.5)
		}
	}
	return s
}

func matrixFigure(g *network.Graph, labels []int32, groups []string) *chart.Figure {
	space := g.Space()
	down, across := newMatrixSide(g, labels, 0, cmp.Or(space.Split(), g.N())), newMatrixSide(g, labels, space.Split(), g.N())
	counts := make([]float64, down.count*across.count)
	for _, e := range g.Edges() {
		low, high := min(e.From, e.To), max(e.From, e.To)
		counts[down.bins[low]*across.count+across.bins[high]]++
		if space.Kind == network.Undirected {
			counts[down.bins[high]*across.count+across.bins[low]]++
		}
	}
	var squares chart.Squares
	darkest := math.Log1p(slices.Max(counts))
	for k, count := range counts {
		if count > 0 {
			squares.X, squares.Y = append(squares.X, float64(k%across.count)), append(squares.Y, -float64(k/across.count))
			squares.Shades = append(squares.Shades, math.Log1p(count)/darkest)
		}
	}
	layers := []chart.Layer{squares}
	for _, cut := range across.cuts {
		layers = append(layers, chart.Rule{At: cut, Vertical: true, Colour: chart.Palette[1], Stroke: chart.Thin})
	}
	for _, cut := range down.cuts {
		layers = append(layers, chart.Rule{At: -cut, Colour: chart.Palette[1], Stroke: chart.Thin})
	}
	names := map[network.Kind][2]string{network.Undirected: {"Nodes", "Nodes"}, network.Directed: {"Senders", "Receivers"}, network.Bipartite: {"Rows", "Columns"}}[space.Kind]
	const mostNamed = 12
	order := "falling degree"
	switch {
	case groups != nil:
		order = "their group (" + strings.Join(groups[:min(len(groups), mostNamed)], ", ") + "), and then of " + order
	case down.cuts != nil || across.cuts != nil:
		order = "their block, and then of " + order
	}
	return &chart.Figure{
		Title: "The network's matrix", Height: 380,
		Note:   "Nodes are in order of " + order + ". A darker square holds more edges.",
		X:      chart.Axis{Label: names[1], Bare: true, Include: []float64{-1, float64(across.count)}},
		Y:      chart.Axis{Label: names[0], Bare: true, Include: []float64{1, -float64(down.count)}},
		Panels: []chart.Panel{{Layers: layers}},
	}
}

// structureCurves draws each distribution inside the band of the draws.
func structureCurves(r *verdict.Result) *chart.Figure {
	f := &chart.Figure{
		Title: "The network's distributions against the null",
		Note:  "The band is simulated. It holds 95% of the null's curves whole, so one point outside it rejects at 5%. Pairs without a path count at distance 0.",
		X:     chart.Axis{Free: true}, Y: chart.Axis{Label: "Count", Free: true, Include: []float64{0}},
		Legend: [][]chart.Key{{
			chart.MarkerKey("observed", chart.Palette[1], chart.Dot), chart.LineKey("median of the draws", chart.Palette[0], chart.Thin), chart.BandKey("95% band", chart.Palette[0]),
		}},
	}
	for _, row := range r.Rows {
		if row.Band == nil || row.Blocks != r.Blocks {
			continue
		}
		starts, observed := row.Cells()
		_, name, _ := strings.Cut(row.Test, ":")
		f.Panels = append(f.Panels, chart.Panel{
			Title: fmt.Sprintf("%s, p\u00a0=\u00a0%s", name, chart.Number(row.MonteCarloP, 2)),
			Layers: []chart.Layer{
				chart.Band{X: starts, Low: row.Band.Low, High: row.Band.High, Colour: chart.Palette[0]},
				chart.Line{X: starts, Y: row.Band.Median, Colour: chart.Palette[0], Stroke: chart.Thin},
				chart.Points{X: starts, Y: observed, Colour: chart.Palette[1]},
			},
		})
	}
	return f
}
