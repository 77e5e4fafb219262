package chart

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Label is a text that belongs to a point.
type Label struct {
	X, Y   float64
	Text   string
	Colour color.NRGBA
}

// Labels are written beside their points, moved up or down where they would overlap.
type Labels []Label

func (Labels) values() (x, y []float64) { return nil, nil }

func (labels Labels) draw(a area) {
	type box struct {
		Label
		left, right, middle vg.Length
	}
	var boxes []box
	for _, l := range labels {
		if at, shown := a.place(l.X, l.Y); shown {
			l.Text = shorten(l.Text, noteSize, maxTickWidth)
			left, width := at.X+5, textWidth(l.Text, noteSize)
			if left+width > a.Max.X {
				left = max(0, at.X-5-width)
			}
			boxes = append(boxes, box{l, left, left + width, at.Y})
		}
	}
	slices.SortStableFunc(boxes, func(b, c box) int { return cmp.Compare(c.middle, b.middle) })
	// Push each label below those above it, then back up from the foot of the panel.
	for k, b := range boxes {
		for _, above := range boxes[:k] {
			if b.left < above.right && above.left < b.right {
				boxes[k].middle = min(boxes[k].middle, above.middle-noteSize)
			}
		}
	}
	for k, b := range slices.Backward(boxes) {
		boxes[k].middle = max(b.middle, a.Min.Y+4)
		for _, below := range boxes[k+1:] {
			if b.left < below.right && below.left < b.right {
				boxes[k].middle = max(boxes[k].middle, below.middle+noteSize)
			}
		}
		a.FillText(centred(noteSize, b.Colour, draw.XLeft), vg.Point{X: b.left, Y: boxes[k].middle}, b.Text)
	}
}
