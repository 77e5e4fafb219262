package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Colours of the furniture.
var (
	Ink   = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	Grey  = color.NRGBA{0x66, 0x66, 0x66, 0xff}
	faint = color.NRGBA{0xe8, 0xe8, 0xe8, 0xff}
)

// Palette tells series apart under the common kinds of colour blindness: Okabe
// and Ito's colours, with Tol's wine for their yellow, which fades on white.
var Palette = [...]color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff}, {0x88, 0x22, 0x55, 0xff},
}

// ramp runs from dark to light, so that its order shows in grey too.
var ramp = [...]color.NRGBA{{0x1b, 0x0c, 0x41, 0xff}, {0x31, 0x56, 0x9e, 0xff}, {0x1f, 0x9e, 0x89, 0xff}, {0xf0, 0xa8, 0x20, 0xff}}

// Shade returns the colour of the k-th of so many values that have an order.
func Shade(k, count int) color.NRGBA {
	if count < 2 {
		return Palette[0]
	}
	step, share := math.Modf(float64(k*(len(ramp)-1)) / float64(count-1))
	from, to := ramp[int(step)], ramp[min(int(step)+1, len(ramp)-1)]
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// tint mixes a share of a colour into white.
func tint(colour color.NRGBA, share float64) color.NRGBA {
	mix := func(channel uint8) uint8 { return uint8(math.Round(255 - share*float64(255-channel))) }
	return color.NRGBA{mix(colour.R), mix(colour.G), mix(colour.B), 0xff}
}

// Stroke is the look of a line.
type Stroke int

// The strokes.
const (
	Solid Stroke = iota
	Thin
	Dashed
	Dotted
	DashDotted
)

func (s Stroke) style(colour color.NRGBA) draw.LineStyle {
	style := [...]draw.LineStyle{
		Solid: {Width: 1.1}, Thin: {Width: 0.7},
		Dashed: {Width: 0.7, Dashes: []vg.Length{3, 2}}, Dotted: {Width: 0.7, Dashes: []vg.Length{1, 1.8}},
		DashDotted: {Width: 0.7, Dashes: []vg.Length{5, 1.5, 1, 1.5}},
	}[s]
	style.Color = colour
	return style
}

func hairline(colour color.NRGBA) draw.LineStyle { return draw.LineStyle{Color: colour, Width: 0.5} }
