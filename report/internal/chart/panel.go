package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// plots returns a plot for each panel, with its ranges but without ticks.
func (f *Figure) plots() []*plot.Plot {
	plots := make([]*plot.Plot, len(f.Panels))
	var xs, ys []float64
	for k, panel := range f.Panels {
		p := f.newPlot(panel)
		firstX, firstY := len(xs), len(ys)
		for _, layer := range panel.Layers {
			x, y := layer.values()
			xs, ys = append(xs, x...), append(ys, y...)
		}
		f.X.setRange(&p.X, xs[firstX:])
		f.Y.setRange(&p.Y, ys[firstY:])
		plots[k] = p
	}
	for _, p := range plots {
		if !f.X.Free {
			f.X.setRange(&p.X, xs)
		}
		if !f.Y.Free {
			f.Y.setRange(&p.Y, ys)
		}
	}
	return plots
}

func (f *Figure) newPlot(panel Panel) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Tick.Label, p.Y.Tick.Label = textStyle(tickSize, Ink, draw.XCenter), centred(tickSize, Ink, draw.XRight)
	p.X.Tick.Label.YAlign = 1.5 * draw.YTop // clear of the marks
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Padding, axis.Label.TextStyle = 0, 0, axis.Tick.Label
		axis.Tick.LineStyle, axis.Tick.Length, axis.Tick.Marker = hairline(Grey), tickLength, plot.ConstantTicks{}
		if f.Y.Categories != nil { // a table has no marks
			axis.Padding, axis.Tick.Length = tickLength, 0
		}
	}
	if f.Y.Categories != nil {
		p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
	} else {
		p.Add(&plotter.Grid{Vertical: hairline(faint), Horizontal: hairline(faint)})
	}
	p.Add(contents(panel.Layers))
	return p
}

// contents plots a panel's frame and layers.
type contents []Layer

func (layers contents) Plot(c draw.Canvas, p *plot.Plot) {
	c.SetLineStyle(hairline(Grey))
	c.Stroke(c.Path())
	for _, layer := range layers {
		layer.draw(area{c, p})
	}
	if len(layers) == 0 {
		c.FillText(centred(tickSize, Grey, draw.XCenter), c.Center(), "no values")
	}
}

// axesSize returns the width of a plot's y axis and the height of its x axis.
func axesSize(p *plot.Plot) vg.Point {
	return p.DataCanvas(draw.NewCanvas(nil, widePage, widePage)).Min
}

// withAxes returns the canvas on which a plot has the given plotting area.
func withAxes(p *plot.Plot, inner draw.Canvas) draw.Canvas {
	whole := inner
	whole.Min = inner.Min.Sub(axesSize(p))
	for _, tick := range ticksOf(&p.X) {
		whole.Max.X = max(whole.Max.X, inner.X(p.X.Norm(tick.Value))+p.X.Tick.Label.Rectangle(tick.Label).Max.X)
	}
	for _, tick := range ticksOf(&p.Y) {
		whole.Max.Y = max(whole.Max.Y, inner.Y(p.Y.Norm(tick.Value))+p.Y.Tick.Label.Rectangle(tick.Label).Max.Y)
	}
	return whole
}

// slantLabels tilts the labels of an x axis, and shortens those that would then leave the page.
func slantLabels(axis *plot.Axis, inner draw.Canvas) {
	const slant = 40 * math.Pi / 180
	axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = slant, draw.XRight, draw.YTop
	ticks := ticksOf(axis)
	for k, tick := range ticks {
		ticks[k].Label = shorten(tick.Label, tickSize, (inner.X(axis.Norm(tick.Value))-2)/vg.Length(math.Cos(slant)))
	}
}
