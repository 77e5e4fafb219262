// Package chart arranges gonum's plots in grids and encodes them as SVG, PDF and PNG.
//
// A [Figure] is laid out once, into a [Drawing] that each format replays. Lengths
// are in points (1/72 inch). The origin is the top left corner, so y is negative.
// A value that an axis cannot show, such as NaN, leaves a gap.
package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// Drawing is a figure that has been laid out. It is safe for concurrent use.
type Drawing struct {
	title         string
	width, height vg.Length
	actions       []recorder.Action
}

// Width returns the drawing's width in points.
func (d *Drawing) Width() float64 { return d.width.Points() }

// replay draws on c, but leaves the texts to write.
func (d *Drawing) replay(c vg.Canvas, write func(*recorder.FillString)) {
	c.Translate(vg.Point{Y: d.height})
	for _, action := range d.actions {
		if t, isText := action.(*recorder.FillString); isText {
			write(t)
		} else {
			action.ApplyTo(c)
		}
	}
}
