package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Key is an entry of the legend. Its symbol is a layer, drawn over the unit square.
type Key struct {
	Label  string
	symbol Layer
}

// MarkerKey stands for [Points].
func MarkerKey(label string, colour color.NRGBA, marker Marker) Key {
	return Key{label, Points{X: []float64{0.5}, Y: []float64{0.5}, Colour: colour, Marker: marker}}
}

// IntervalKey stands for the bars of [Points].
func IntervalKey(label string) Key {
	return Key{label, Line{[]float64{0.5, 0.5}, []float64{0, 1}, Grey, Thin}}
}

// LineKey stands for a [Line] or a [Rule].
func LineKey(label string, colour color.NRGBA, stroke Stroke) Key {
	return Key{label, Rule{At: 0.5, Colour: colour, Stroke: stroke}}
}

// BandKey stands for a [Band].
func BandKey(label string, colour color.NRGBA) Key {
	return Key{label, Band{[]float64{0, 1}, []float64{0, 0}, []float64{1, 1}, colour}}
}

// BarKey stands for [Bars].
func BarKey(label string, colour color.NRGBA) Key {
	return Key{label, Bars{[]float64{0, 1}, []float64{1}, colour}}
}

// drawLegend sets each group of keys on lines of its own below y, and returns the last baseline.
func drawLegend(c draw.Canvas, groups [][]Key, y vg.Length) vg.Length {
	const symbolWidth, symbolHeight, lineHeight = 13, 7, 12.5
	unit := plot.Axis{Max: 1, Scale: plot.LinearScale{}}
	symbol := area{c, &plot.Plot{X: unit, Y: unit}}
	for _, keys := range groups {
		x := c.Max.X // starts a line
		for _, key := range keys {
			label := shorten(key.Label, tickSize, c.Max.X-2*margin-2*symbolWidth)
			width := symbolWidth + 3 + textWidth(label, tickSize)
			if x+width > c.Max.X-margin {
				x, y = margin, y-lineHeight
			}
			symbol.Min, symbol.Max = vg.Point{X: x, Y: y - 0.7}, vg.Point{X: x + symbolWidth, Y: y - 0.7 + symbolHeight}
			key.symbol.draw(symbol)
			c.FillText(textStyle(tickSize, Ink, draw.XLeft), vg.Point{X: x + symbolWidth + 3, Y: y}, label)
			x += width + 10
		}
	}
	return y
}
