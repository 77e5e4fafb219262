package chart

import (
	"image/color"
	"math"
)

// Figure is a grid of panels under a title and a legend.
type Figure struct {
	Title, Subtitle string
	Note            string // small print at the foot
	X, Y            Axis
	Legend          [][]Key // each group starts a line
	Panels          []Panel // row by row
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
	rowHeight     = 14 // of a table
	slant         = 40 // degrees, of names that do not fit side by side
)

// Draw lays the figure out.
func (f *Figure) Draw() *Drawing {
	g := newGrid(f)
	d := &Drawing{title: f.Title, width: g.pageWidth}
	if f.Subtitle != "" {
		d.title += " (" + f.Subtitle + ")"
	}
	y := d.paragraph(f.Title, titleSize, Ink, margin-3)
	y = d.paragraph(f.Subtitle, labelSize, Grey, y)
	y = d.drawLegend(f.Legend, y+2)
	y = g.draw(d, y+8)
	y = d.paragraph(f.Note, noteSize, Grey, y+2)
	d.height = math.Ceil(y + margin)
	return d
}

// paragraph writes a text across the page below top, and returns its last baseline.
func (d *Drawing) paragraph(words string, size float64, colour color.NRGBA, top float64) float64 {
	const maxLines = 8
	lines := wrap(words, size, d.width-2*margin)
	for _, line := range lines[:min(len(lines), maxLines)] {
		top += 1.3 * size
		d.write(text{at: point{margin, top}, words: line, size: size, colour: colour})
	}
	return top
}
