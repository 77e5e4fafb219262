package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// Figure is a grid of panels under a title and a legend.
type Figure struct {
	Title, Subtitle string
	Note            string // small print at the foot
	X, Y            Axis
	Legend          [][]Key // each group starts a line
	Panels          []Panel // row by row
	Width, Height   float64 // in points; 0 chooses them
	Columns         int     // 0 chooses a number that suits the panels
}

// Panel is one plot of a figure.
type Panel struct {
	Title  string
	Layers []Layer // from back to front
}

// Lengths of the layout, in points.
const (
	narrowPage    = 360 // 5 inches, for one panel
	widePage      = 504 // 7 inches
	tallestPanels = 480 // in all, so that a figure fits on a page
	margin        = 8
	tickLength    = 2.5
	maxTickWidth  = 150
	maxOverhang   = 14 // of the room for a label, past the end of its axis
	rowHeight     = 14 // of a table
)

// Draw lays the figure out.
func (f *Figure) Draw() *Drawing {
	g := newGrid(f)
	d := g.drawing()
	for pass := 0; pass < 2 && f.Height > 0; pass++ {
		g.stretch += (vg.Length(f.Height) - d.height) / g.rows()
		g.plots = f.plots()
		g.arrange()
		d = g.drawing()
	}
	return d
}

func (g *grid) drawing() *Drawing {
	var recording recorder.Canvas
	f := g.Figure
	c := draw.NewCanvas(&recording, g.pageWidth, 0)
	y := drawParagraph(c, f.Title, titleSize, Ink, 3-margin)
	y = drawParagraph(c, f.Subtitle, labelSize, Grey, y)
	y = drawLegend(c, f.Legend, y-2)
	y = g.draw(c, y-8)
	y = drawParagraph(c, f.Note, noteSize, Grey, y-2)
	title := f.Title
	if f.Subtitle != "" {
		title += " (" + f.Subtitle + ")"
	}
	return &Drawing{printable(title), g.pageWidth, roundUp(margin - y), recording.Actions}
}

// drawParagraph writes a text across the page below y, and returns its last baseline.
func drawParagraph(c draw.Canvas, words string, size vg.Length, colour color.NRGBA, y vg.Length) vg.Length {
	for _, line := range wrap(words, size, c.Max.X-2*margin, 8) {
		y -= 1.3 * size
		c.FillText(textStyle(size, colour, draw.XLeft), vg.Point{X: margin, Y: y}, line)
	}
	return y
}

func roundUp(length vg.Length) vg.Length { return vg.Length(math.Ceil(length.Points())) }
