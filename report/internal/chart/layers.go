package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Layer is something drawn in a panel. Unlike gonum's plotters, it may have gaps.
type Layer interface {
	// values returns what the panel's axes should hold.
	values() (x, y []float64)
	draw(a area)
}

// area is a canvas with the plot whose axes span it.
type area struct {
	draw.Canvas
	plot *plot.Plot
}

// place returns the position of a point, if the axes show it.
func (a area) place(x, y float64) (at vg.Point, shown bool) {
	if !shows(&a.plot.X, x) || !shows(&a.plot.Y, y) {
		return at, false
	}
	return vg.Point{X: a.X(a.plot.X.Norm(x)), Y: a.Y(a.plot.Y.Norm(y))}, true
}

// stretches returns the unbroken stretches of a curve, each of two points or more.
func (a area) stretches(xs, ys []float64) [][]vg.Point {
	all := [][]vg.Point{nil}
	for k, x := range xs {
		if at, shown := a.place(x, ys[k]); shown {
			all[len(all)-1] = append(all[len(all)-1], at)
		} else {
			all = append(all, nil)
		}
	}
	return slices.DeleteFunc(all, func(stretch []vg.Point) bool { return len(stretch) < 2 })
}

// fillBox fills a rectangle given by its lower left and upper right corners, less an inset.
func (a area) fillBox(colour color.NRGBA, xs, ys []float64, inset vg.Point) {
	for _, corners := range a.stretches(xs, ys) {
		a.SetColor(colour)
		a.Fill(vg.Rectangle{Min: corners[0].Add(inset), Max: corners[1].Sub(inset)}.Path())
	}
}

// Line joins its points in order.
type Line struct {
	X, Y   []float64
	Colour color.NRGBA
	Stroke Stroke
}

func (l Line) values() (x, y []float64) { return l.X, l.Y }

func (l Line) draw(a area) { a.StrokeLines(l.Stroke.style(l.Colour), a.stretches(l.X, l.Y)...) }

// Band shades the area between two curves.
type Band struct {
	X, Low, High []float64
	Colour       color.NRGBA
}

func (b Band) values() (x, y []float64) { return b.X, slices.Concat(b.Low, b.High) }

func (b Band) draw(a area) {
	xs := slices.Clone(b.X)
	for k := range xs {
		if !shows(&a.plot.Y, b.Low[k]) || !shows(&a.plot.Y, b.High[k]) {
			xs[k] = math.NaN() // both edges break at the same places
		}
	}
	b.Colour.A = 0x33
	lower := a.stretches(xs, b.Low)
	for k, upper := range a.stretches(xs, b.High) {
		slices.Reverse(upper)
		a.FillPolygon(b.Colour, append(lower[k], upper...))
	}
}

// Points marks each point, with a bar from Low to High if they are given.
type Points struct {
	X, Y      []float64
	Low, High []float64
	Colour    color.NRGBA
	Marker    Marker
}

func (p Points) values() (x, y []float64) { return p.X, slices.Concat(p.Y, p.Low, p.High) }

func (p Points) draw(a area) {
	var centres []vg.Point
	var bars [][]vg.Point
	for k, x := range p.X {
		if centre, shown := a.place(x, p.Y[k]); shown {
			centres = append(centres, centre)
		}
		if p.Low != nil {
			bars = append(bars, a.stretches([]float64{x, x}, []float64{p.Low[k], p.High[k]})...)
		}
	}
	a.StrokeLines(draw.LineStyle{Color: p.Colour, Width: 0.6}, bars...)
	// Markers shrink as they crowd.
	p.Marker.draw(a.Canvas, p.Colour, min(2.2, max(1.2, 0.4*a.Size().X/vg.Length(len(p.X)))), centres)
}

// Bars is a histogram: bar k stands between Edges[k] and Edges[k+1].
type Bars struct {
	Edges, Heights []float64
	Colour         color.NRGBA
}

func (b Bars) values() (x, y []float64) { return b.Edges, append([]float64{0}, b.Heights...) }

func (b Bars) draw(a area) {
	for k, height := range b.Heights {
		if height > 0 {
			a.fillBox(tint(b.Colour, 0.45), b.Edges[k:k+2], []float64{0, height}, vg.Point{X: 0.15})
		}
	}
}

// Rule is a line across the panel at a value of y, or of x if it is vertical.
type Rule struct {
	At       float64
	Vertical bool
	Colour   color.NRGBA
	Stroke   Stroke
}

func (r Rule) values() (x, y []float64) {
	if r.Vertical {
		return []float64{r.At}, nil
	}
	return nil, []float64{r.At}
}

func (r Rule) draw(a area) {
	at := []float64{r.At, r.At}
	if r.Vertical {
		Line{at, []float64{a.plot.Y.Min, a.plot.Y.Max}, r.Colour, r.Stroke}.draw(a)
	} else {
		Line{[]float64{a.plot.X.Min, a.plot.X.Max}, at, r.Colour, r.Stroke}.draw(a)
	}
}

// Diagonal is the line y = x, as far as it crosses a panel with linear axes.
type Diagonal struct{}

func (Diagonal) values() (x, y []float64) { return nil, nil }

func (Diagonal) draw(a area) {
	ends := []float64{max(a.plot.X.Min, a.plot.Y.Min), min(a.plot.X.Max, a.plot.Y.Max)}
	Line{ends, ends, Grey, Dashed}.draw(a)
}

// Tile is one entry of a table drawn over two axes of categories.
type Tile struct {
	Column, Row int
	Text        string
	Shade       float64 // from −1 (orange) through 0 (white) to 1 (blue)
}

// Tiles is a table of shaded entries.
type Tiles []Tile

func (Tiles) values() (x, y []float64) { return nil, nil }

func (tiles Tiles) draw(a area) {
	for _, tile := range tiles {
		x, y, hue := float64(tile.Column), float64(tile.Row), Palette[0]
		if tile.Shade < 0 {
			hue = Palette[1]
		}
		strength := math.Abs(tile.Shade)
		if strength > 0 {
			shade := tint(hue, 0.6*min(1, strength)) // light enough for dark type
			a.fillBox(shade, []float64{x - 0.5, x + 0.5}, []float64{y + 0.5, y - 0.5}, vg.Point{X: 0.3, Y: 0.3})
		}
		if centre, shown := a.place(x, y); shown {
			a.FillText(centred(noteSize, Ink, draw.XCenter), centre, tile.Text)
		}
	}
}

// Squares shades unit squares, given by their centres.
type Squares struct {
	X, Y, Shades []float64 // from 0 (white) to 1
}

func (s Squares) values() (x, y []float64) { return s.X, s.Y }

// draw fills those of one shade as one path.
func (s Squares) draw(a area) {
	var paths [8]vg.Path
	for k, x := range s.X {
		level := min(len(paths)-1, int(s.Shades[k]*float64(len(paths))))
		for _, corners := range a.stretches([]float64{x - 0.5, x + 0.5}, []float64{s.Y[k] - 0.5, s.Y[k] + 0.5}) {
			paths[level] = append(paths[level], vg.Rectangle{Min: corners[0], Max: corners[1]}.Path()...)
		}
	}
	for level, path := range paths {
		if path != nil {
			a.SetColor(tint(Ink, 0.2+0.8*float64(level)/float64(len(paths)-1)))
			a.Fill(path)
		}
	}
}

// Extent draws nothing, but makes its panel show some values of y.
type Extent struct{ Y []float64 }

func (e Extent) values() (x, y []float64) { return nil, e.Y }

func (Extent) draw(area) {}
