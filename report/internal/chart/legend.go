package chart

import "image/color"

// Key is an entry of the legend. Its layers, drawn over the unit square, are its symbol.
type Key struct {
	Label  string
	layers []Layer
}

// MarkerKey stands for [Points].
func MarkerKey(label string, colour color.NRGBA, marker Marker) Key {
	return Key{label, []Layer{Points{X: []float64{0.5}, Y: []float64{0.5}, Colour: colour, Marker: marker}}}
}

// IntervalKey stands for the bars of [Points].
func IntervalKey(label string) Key {
	return Key{label, []Layer{Line{[]float64{0.5, 0.5}, []float64{0, 1}, Grey, Thin}}}
}

// LineKey stands for a [Line] or a [Rule].
func LineKey(label string, colour color.NRGBA, stroke Stroke) Key {
	return Key{label, []Layer{Rule{At: 0.5, Colour: colour, Stroke: stroke}}}
}

// BandKey stands for a [Band].
func BandKey(label string, colour color.NRGBA) Key {
	return Key{label, []Layer{Band{[]float64{0, 1}, []float64{0, 0}, []float64{1, 1}, colour}}}
}

// BarKey stands for [Bars].
func BarKey(label string, colour color.NRGBA) Key {
	return Key{label, []Layer{Bars{[]float64{0, 1}, []float64{1}, colour}}}
}

// drawLegend sets each group of keys on lines of its own, from top down, and returns where it ends.
func (d *Drawing) drawLegend(groups [][]Key, top float64) float64 {
	const symbolWidth, symbolHeight, lineHeight = 13, 7, 12.5
	for _, keys := range groups {
		left := d.width // starts a line
		for _, key := range keys {
			label := shorten(key.Label, tickSize, d.width-2*margin-2*symbolWidth)
			width := symbolWidth + 3 + textWidth(label, tickSize)
			if left+width > d.width-margin {
				left, top = margin, top+lineHeight
			}
			unit := span{low: 0, high: 1}
			symbol := frame{
				&scale{span: unit, start: left, end: left + symbolWidth},
				&scale{span: unit, start: top + 0.7, end: top + 0.7 - symbolHeight},
			}
			for _, layer := range key.layers {
				layer.draw(d, symbol)
			}
			d.write(text{at: point{left + symbolWidth + 3, top}, words: label, size: tickSize})
			left += width + 10
		}
	}
	return top
}
