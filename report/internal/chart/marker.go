package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

// Marker is the symbol of a point. There is one for each colour of [Palette],
// so that series also differ in print without colour.
type Marker int

// The markers.
const (
	Dot Marker = iota
	Triangle
	Square
	Diamond
	Cross
	Plus
	Ring
	Wedge
	Dash // for a reference value beside a point
)

// glyphs are the markers' outlines, with radii that make them look equally large.
var glyphs = [...]draw.GlyphStyle{
	Dot:      {Radius: 1, Shape: draw.RingGlyph{}},
	Triangle: {Radius: 1.2, Shape: draw.TriangleGlyph{}},
	Square:   {Radius: 1.04, Shape: draw.SquareGlyph{}},
	Diamond:  {Radius: 1.3, Shape: polygon{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}}},
	Cross:    {Radius: 1.35, Shape: draw.CrossGlyph{}},
	Plus:     {Radius: 1.35, Shape: draw.PlusGlyph{}},
	Ring:     {Radius: 1, Shape: draw.RingGlyph{}},
	Wedge:    {Radius: 1.4, Shape: polygon{{Y: -1}, {X: 0.87, Y: 0.5}, {X: -0.87, Y: 0.5}}},
	Dash:     {Radius: 2.5, Shape: polygon{{X: -1}, {X: 1}}},
}

// draw paints the marker at all the centres as one path, which keeps an SVG small.
func (m Marker) draw(c draw.Canvas, colour color.NRGBA, radius vg.Length, centres []vg.Point) {
	if len(centres) == 0 {
		return
	}
	glyph, outlines := glyphs[m], tracing{}
	glyph.Radius *= radius
	for _, centre := range centres {
		glyph.Shape.DrawGlyph(&draw.Canvas{Canvas: &outlines}, glyph, centre)
	}
	c.SetLineStyle(draw.LineStyle{Color: colour, Width: min(0.8, radius/2)})
	if m == Dot {
		c.Fill(outlines.path)
	} else {
		c.Stroke(outlines.path)
	}
}

// tracing is a canvas that gathers its strokes into one path.
type tracing struct {
	recorder.Canvas
	path vg.Path
}

func (t *tracing) Stroke(path vg.Path) { t.path = append(t.path, path...) }

// polygon is a glyph given by its corners, for a radius of 1.
type polygon []vg.Point

func (corners polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, centre vg.Point) {
	var path vg.Path
	for _, corner := range corners {
		path.Line(centre.Add(corner.Scale(style.Radius)))
	}
	path[0].Type = vg.MoveComp
	path.Close()
	c.Stroke(path)
}
