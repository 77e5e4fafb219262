package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

// Layer is something drawn in a panel.
type Layer interface {
	// cover widens the panel's spans to hold the layer.
	cover(x, y *span)
	draw(d *Drawing, f frame)
}

// frame maps a panel's data to the page.
type frame struct{ x, y *scale }

func (f frame) place(x, y float64) (p point, shown bool) {
	p = point{f.x.place(x), f.y.place(y)}
	return p, !math.IsNaN(p.x + p.y)
}

// stretches returns the unbroken stretches of a curve, each of two points or more.
func (f frame) stretches(xs, ys []float64) [][]point {
	all := [][]point{nil}
	for k, x := range xs {
		if p, shown := f.place(x, ys[k]); shown {
			all[len(all)-1] = append(all[len(all)-1], p)
		} else {
			all = append(all, nil)
		}
	}
	return slices.DeleteFunc(all, func(stretch []point) bool { return len(stretch) < 2 })
}

// Line joins its points in order.
type Line struct {
	X, Y   []float64
	Colour color.NRGBA
	Stroke Stroke
}

func (l Line) cover(x, y *span) { x.cover(l.X...); y.cover(l.Y...) }

func (l Line) draw(d *Drawing, f frame) {
	d.add(l.Stroke.shape(l.Colour, f.stretches(l.X, l.Y)...))
}

// Band shades the area between two curves.
type Band struct {
	X, Low, High []float64
	Colour       color.NRGBA
}

func (b Band) cover(x, y *span) { x.cover(b.X...); y.cover(b.Low...); y.cover(b.High...) }

func (b Band) draw(d *Drawing, f frame) {
	low, high := slices.Clone(b.Low), slices.Clone(b.High)
	for k := range low {
		if math.IsNaN(f.y.place(low[k]) + f.y.place(high[k])) {
			low[k], high[k] = math.NaN(), math.NaN() // both edges break at the same places
		}
	}
	outlines := f.stretches(b.X, low)
	for k, upper := range f.stretches(b.X, high) {
		slices.Reverse(upper)
		outlines[k] = append(outlines[k], upper...)
	}
	b.Colour.A = 0x33
	d.fill(b.Colour, outlines...)
}

// Points marks each point, with a bar from Low to High if they are given.
type Points struct {
	X, Y      []float64
	Low, High []float64
	Colour    color.NRGBA
	Marker    Marker
}

func (p Points) cover(x, y *span) {
	x.cover(p.X...)
	y.cover(slices.Concat(p.Y, p.Low, p.High)...)
}

func (p Points) draw(d *Drawing, f frame) {
	var centres []point
	var bars [][]point
	for k, x := range p.X {
		if centre, shown := f.place(x, p.Y[k]); shown {
			centres = append(centres, centre)
		}
		if p.Low != nil {
			bars = append(bars, f.stretches([]float64{x, x}, []float64{p.Low[k], p.High[k]})...)
		}
	}
	// Markers shrink as they crowd.
	radius := min(2.2, max(1.2, 0.4*(f.x.end-f.x.start)/float64(len(p.X))))
	d.stroke(p.Colour, 0.6, bars...)
	d.add(p.Marker.shape(p.Colour, radius, centres...))
}

// Bars is a histogram: bar k stands between Edges[k] and Edges[k+1].
type Bars struct {
	Edges, Heights []float64
	Colour         color.NRGBA
}

func (b Bars) cover(x, y *span) { x.cover(b.Edges...); y.cover(0); y.cover(b.Heights...) }

func (b Bars) draw(d *Drawing, f frame) {
	var bars [][]point
	for k, height := range b.Heights {
		if height > 0 {
			bars = append(bars, rectangle(f.x.place(b.Edges[k])+0.15, f.y.place(height), f.x.place(b.Edges[k+1])-0.15, f.y.place(0)))
		}
	}
	d.fill(tint(b.Colour, 0.45), bars...)
}

// Rule is a line across the panel at a value of y, or of x if it is vertical.
type Rule struct {
	At       float64
	Vertical bool
	Colour   color.NRGBA
	Stroke   Stroke
}

func (r Rule) cover(x, y *span) {
	if r.Vertical {
		x.cover(r.At)
	} else {
		y.cover(r.At)
	}
}

func (r Rule) draw(d *Drawing, f frame) {
	line := []point{{f.x.start, f.y.place(r.At)}, {f.x.end, f.y.place(r.At)}}
	if r.Vertical {
		line = []point{{f.x.place(r.At), f.y.start}, {f.x.place(r.At), f.y.end}}
	}
	if !math.IsNaN(line[0].x + line[0].y) {
		d.add(r.Stroke.shape(r.Colour, line))
	}
}

// Diagonal is the line y = x, as far as it crosses a panel with linear axes.
type Diagonal struct{}

func (Diagonal) cover(_, _ *span) {}

func (Diagonal) draw(d *Drawing, f frame) {
	if ends := []float64{max(f.x.low, f.y.low), min(f.x.high, f.y.high)}; ends[0] < ends[1] {
		Line{ends, ends, Grey, Dashed}.draw(d, f)
	}
}

// Label is a text that belongs to a point.
type Label struct {
	X, Y   float64
	Text   string
	Colour color.NRGBA
}

// Labels are written beside their points, moved up or down where they would overlap.
type Labels []Label

func (labels Labels) cover(_, _ *span) {}

func (labels Labels) draw(d *Drawing, f frame) {
	var texts []text
	for _, l := range labels {
		p, shown := f.place(l.X, l.Y)
		if !shown {
			continue
		}
		t := text{at: point{p.x + 5, p.y + 0.35*noteSize}, words: shorten(l.Text, noteSize, maxTickWidth), size: noteSize, colour: l.Colour}
		if t.at.x+textWidth(t.words, t.size) > f.x.end {
			t.at.x, t.anchor = p.x-5, anchorEnd
		}
		texts = append(texts, t)
	}
	slices.SortStableFunc(texts, func(a, b text) int { return cmp.Compare(a.at.y, b.at.y) })
	// Push each text below those above it, then back up from the foot of the panel.
	for k := range texts {
		for _, above := range texts[:k] {
			if texts[k].sharesColumn(above) {
				texts[k].at.y = max(texts[k].at.y, above.at.y+noteSize)
			}
		}
	}
	for k := range slices.Backward(texts) {
		texts[k].at.y = min(texts[k].at.y, f.y.start-1.5)
		for _, below := range texts[k+1:] {
			if texts[k].sharesColumn(below) {
				texts[k].at.y = min(texts[k].at.y, below.at.y-noteSize)
			}
		}
		d.write(texts[k])
	}
}

// sharesColumn reports whether two texts would overlap on one baseline.
func (t *text) sharesColumn(other text) bool {
	a, b := textWidth(t.words, t.size), textWidth(other.words, other.size)
	left, otherLeft := t.at.x-t.anchor*a, other.at.x-other.anchor*b
	return left < otherLeft+b && otherLeft < left+a
}

// Tile is one entry of a table drawn over two axes of categories.
type Tile struct {
	Column, Row int
	Text        string
	Shade       float64 // from −1 (orange) through 0 (white) to 1 (blue)
}

// Tiles is a table of shaded entries.
type Tiles []Tile

func (tiles Tiles) cover(_, _ *span) {}

func (tiles Tiles) draw(d *Drawing, f frame) {
	for _, tile := range tiles {
		x, y := float64(tile.Column), float64(tile.Row)
		hue := Palette[0]
		if tile.Shade < 0 {
			hue = Palette[1]
		}
		shade := white
		if strength := math.Abs(tile.Shade); strength > 0 {
			shade = tint(hue, 0.6*min(1, strength)) // light enough for dark type
		}
		d.fill(shade, rectangle(f.x.place(x-0.5)+0.3, f.y.place(y-0.5)+0.3, f.x.place(x+0.5)-0.3, f.y.place(y+0.5)-0.3))
		d.write(text{at: point{f.x.place(x), f.y.place(y) + 0.35*noteSize}, words: tile.Text, size: noteSize, anchor: anchorMiddle})
	}
}

// Extent draws nothing, but makes its panel show some values of y.
type Extent struct{ Y []float64 }

func (e Extent) cover(_, y *span) { y.cover(e.Y...) }

func (Extent) draw(*Drawing, frame) {}
