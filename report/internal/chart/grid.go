package chart

import (
	"cmp"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// grid is the geometry of a figure's panels. The size of the page follows from
// theirs, whereas [plot.Align] divides a page of a given size.
type grid struct {
	*Figure
	plots         []*plot.Plot
	columns       int
	pageWidth     vg.Length
	width, height vg.Length // of a panel's plotting area
	left          vg.Length // of the first panel
	gap           vg.Length // between columns
	stretch       vg.Length // of each panel, to meet the figure's height
}

func newGrid(f *Figure) *grid {
	g := &grid{Figure: f, plots: f.plots(), columns: cmp.Or(f.Columns, max(1, len(f.Panels)))}
	if f.Columns == 0 && len(f.Panels) > 3 {
		g.columns = int(math.Ceil(math.Sqrt(float64(len(f.Panels)))))
	}
	for g.arrange(); g.pageWidth > vg.Length(cmp.Or(math.Ceil(f.Width), widePage)) && g.columns > 1 && f.Columns == 0; g.arrange() {
		g.columns--
	}
	return g
}

// arrange sizes the panels for the number of columns, and labels their y axes.
func (g *grid) arrange() {
	columns := vg.Length(g.columns)
	g.pageWidth, g.height = widePage, max(90, 310/columns)
	if g.columns == 1 {
		g.pageWidth, g.height = narrowPage, 200
	}
	g.height = max(70, min(g.height, tallestPanels/g.rows()))
	if g.Width > 0 {
		g.height, g.pageWidth = g.height*min(1, vg.Length(g.Width)/g.pageWidth), vg.Length(g.Width)
	}
	if g.Y.Categories != nil {
		g.height = rowHeight * vg.Length(len(g.Y.Categories))
	}
	g.height = max(min(g.height, 40), g.height+g.stretch)
	var axisWidth vg.Length
	for _, p := range g.plots {
		g.Y.setTicks(&p.Y, g.height, func(string) vg.Length { return 1.6 * tickSize })
		axisWidth = max(axisWidth, axesSize(p).X)
	}
	g.left, g.gap = margin+axisWidth, 10
	if g.Y.Label != "" {
		g.left += labelSize + 5
	}
	if g.Y.Free {
		g.gap = margin + axisWidth
	}
	furniture := g.left + (columns-1)*g.gap + 1.5*margin
	g.pageWidth = roundUp(max(g.pageWidth, furniture+columns*g.leastWidth()))
	g.width = (g.pageWidth - furniture) / columns
}

func (g *grid) rows() vg.Length { return roundUp(vg.Length(len(g.plots)) / vg.Length(g.columns)) }

// leastWidth returns the width that a panel needs for its categories and tiles.
func (g *grid) leastWidth() vg.Length {
	var each vg.Length = 1.6 * tickSize
	for _, panel := range g.Panels {
		for _, layer := range panel.Layers {
			tiles, _ := layer.(Tiles)
			for _, tile := range tiles {
				each = max(each, textWidth(tile.Text, noteSize)+4)
			}
		}
	}
	return max(60, each*vg.Length(len(g.X.Categories)))
}

// draw sets the panels below top, and returns where they end.
func (g *grid) draw(c draw.Canvas, top vg.Length) vg.Length {
	const lineHeight = 1.2 * labelSize
	style := textStyle(labelSize, Ink, draw.XCenter)
	titles, titleHeight := make([][]string, len(g.Panels)), vg.Length(0)
	for k, panel := range g.Panels {
		titles[k] = wrap(panel.Title, labelSize, g.width, 3)
		titleHeight = max(titleHeight, lineHeight*vg.Length(len(titles[k])))
	}
	inner, bottom := c, top
	for k, p := range g.plots {
		column := k % g.columns
		if column == 0 {
			inner.Max.Y = bottom - titleHeight - 3
		}
		inner.Min = vg.Point{X: g.left + vg.Length(column)*(g.width+g.gap), Y: inner.Max.Y - g.height}
		inner.Max.X = inner.Min.X + g.width
		for line, words := range titles[k] {
			c.FillText(style, vg.Point{X: inner.Center().X, Y: inner.Max.Y + 4 + lineHeight*vg.Length(len(titles[k])-1-line)}, words)
		}
		if !g.X.setTicks(&p.X, g.width, func(label string) vg.Length { return textWidth(label, tickSize) + 6 }) && g.X.Categories != nil {
			slantLabels(&p.X, inner)
		}
		// A shared axis is labelled only at the edge of the grid.
		if !g.X.Free && k+g.columns < len(g.plots) {
			p.X.Tick.Label.Font.Size = 0
		}
		if !g.Y.Free && column > 0 {
			p.Y.Tick.Label.Font.Size = 0
		}
		whole := withAxes(p, inner)
		p.Draw(whole)
		bottom = min(bottom, whole.Min.Y-2.5-0.7*p.X.Tick.Label.Font.Size)
	}
	upright := style
	upright.Rotation = math.Pi / 2
	middle := vg.Point{X: margin + 0.8*labelSize, Y: (top - titleHeight + bottom + tickSize) / 2}
	c.FillText(upright, middle, shorten(g.Y.Label, labelSize, top-bottom+2*margin))
	if g.X.Label != "" {
		bottom -= labelSize
		c.FillText(style, vg.Point{X: (g.left + g.pageWidth - 1.5*margin) / 2, Y: bottom}, shorten(g.X.Label, labelSize, g.pageWidth-g.left))
	}
	return bottom
}
