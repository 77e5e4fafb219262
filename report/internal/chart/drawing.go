// Package chart lays out grids of plots and encodes them as SVG, PDF and PNG.
//
// A [Figure] is laid out once, into a [Drawing]: a list of shapes and texts that
// each format replays. Lengths are in points (1/72 inch), with y running down.
// A value that an axis cannot show, such as NaN, leaves a gap.
package chart

import "image/color"

// Drawing is a figure that has been laid out. It is safe for concurrent use.
type Drawing struct {
	title         string
	width, height float64
	items         []item
}

// item is a shape or a text.
type item interface{ replay(c canvas) }

// canvas is an output format.
type canvas interface {
	shape(s *shape)
	text(t *text)
}

type point struct{ x, y float64 }

// shape is a set of paths and circles that are painted alike.
type shape struct {
	paths   [][]point
	circles []point
	radius  float64
	colour  color.NRGBA
	width   float64 // of the stroke; 0 fills the shape
	dashes  []float64
}

func (s *shape) replay(c canvas) { c.shape(s) }

// closed reports whether a stroked path ends where it starts.
func closed(path []point) bool { return len(path) > 2 && path[0] == path[len(path)-1] }

// Anchors say which part of a text lies at its position.
const (
	anchorStart  = 0
	anchorMiddle = 0.5
	anchorEnd    = 1
)

// text is one line of text, positioned by its baseline.
type text struct {
	at     point
	words  string
	size   float64
	anchor float64
	angle  float64 // anticlockwise about at, in degrees
	colour color.NRGBA
}

func (t *text) replay(c canvas) { c.text(t) }

func (d *Drawing) replay(c canvas) {
	for _, it := range d.items {
		it.replay(c)
	}
}

func (d *Drawing) add(s shape) {
	if len(s.paths)+len(s.circles) > 0 {
		d.items = append(d.items, &s)
	}
}

func (d *Drawing) stroke(colour color.NRGBA, width float64, paths ...[]point) {
	d.add(shape{paths: paths, colour: colour, width: width})
}

func (d *Drawing) fill(colour color.NRGBA, paths ...[]point) {
	d.add(shape{paths: paths, colour: colour})
}

func (d *Drawing) write(t text) {
	if t.colour.A == 0 {
		t.colour = Ink
	}
	if t.words = printable(t.words); t.words != "" {
		d.items = append(d.items, &t)
	}
}

func rectangle(left, top, right, bottom float64) []point {
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}
}

// Width returns the drawing's width in points.
func (d *Drawing) Width() float64 { return d.width }
