package chart

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/sfnt"
)

// pixelsPerPoint gives 200 dots an inch.
const pixelsPerPoint = 200.0 / 72

// PNG writes the drawing as an image of at most 256 colours, which encodes ten
// times as fast as a full-colour one and is a third of the size.
func (d *Drawing) PNG(w io.Writer) error {
	c := pngCanvas{gg.NewContext(int(d.width*pixelsPerPoint), int(d.height*pixelsPerPoint))}
	c.SetColor(color.White)
	c.Clear()
	c.Scale(pixelsPerPoint, pixelsPerPoint)
	c.SetLineCapButt()
	d.replay(c)
	return png.Encode(w, quantise(c.Image().(*image.RGBA)))
}

type pngCanvas struct{ *gg.Context }

func (c pngCanvas) shape(s *shape) {
	c.SetColor(s.colour)
	for _, path := range s.paths {
		c.polyline(path)
	}
	for _, centre := range s.circles {
		c.polyline(polygon(centre, s.radius, 16, 0))
	}
	if s.width == 0 {
		c.Fill()
		return
	}
	c.SetLineWidth(s.width * pixelsPerPoint)
	c.SetDash()
	if s.dashes != nil {
		c.SetDash(s.dashes[0]*pixelsPerPoint, s.dashes[1]*pixelsPerPoint)
	}
	c.Stroke()
}

func (c pngCanvas) polyline(path []point) {
	c.NewSubPath()
	for _, p := range path {
		c.LineTo(p.x, p.y)
	}
}

func (c pngCanvas) text(t *text) {
	c.Push()
	defer c.Pop()
	c.SetColor(t.colour)
	c.RotateAbout(-t.angle*math.Pi/180, t.at.x, t.at.y)
	t.eachRun(func(r run, pen point) {
		unit := r.size / float64(em)
		for _, character := range inTypeface(r.words) {
			g := glyphOf(character)
			c.outline(g.outline, pen, unit)
			pen.x += float64(g.advance) * unit
		}
	})
	c.Fill()
}

// outline traces a TrueType glyph, whose curves are quadratic. At these sizes
// two chords follow a curve to within a fraction of a pixel.
func (c pngCanvas) outline(segments sfnt.Segments, origin point, unit float64) {
	var last point
	for _, segment := range segments {
		at := func(k int) point {
			return point{origin.x + float64(segment.Args[k].X)*unit, origin.y + float64(segment.Args[k].Y)*unit}
		}
		end := at(0)
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			c.NewSubPath()
		case sfnt.SegmentOpQuadTo:
			control := end
			end = at(1)
			c.LineTo((last.x+2*control.x+end.x)/4, (last.y+2*control.y+end.y)/4)
		}
		c.LineTo(end.x, end.y)
		last = end
	}
}
