package report

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"simstudy/power"
	"simstudy/report/internal/chart"
)

// maxErrorBars is the most points of a series that have room for a bar each.
const maxErrorBars = 25

// curves draws a column against a dimension, and notes what the legend must explain.
type curves struct {
	sheet
	xs                                           []float64 // the position of each level of x
	theory, band, bars, alphas, sizes, undefined bool
}

// drawCurves draws the kinds power, line and rate.
func (s sheet) drawCurves(f *chart.Figure) {
	c := &curves{sheet: s}
	f.X, c.xs = s.xAxis()
	f.Y = chart.Axis{
		Label: s.column.label,
		Log:   strings.Contains(s.Log, "y") || s.Log == "" && s.Kind == kindRate,
		Free:  !s.column.proportion && slices.Contains(s.panels, s.test),
	}
	if s.column.proportion && !f.Y.Log {
		f.Y.Include = []float64{0, 1}
	}
	if s.column.isLevel {
		f.Y.Include = []float64{0}
	}
	s.addPanels(f, c.layers)
	f.Legend = c.legend()
	f.Note = c.caption() + " " + s.calibrationNote()
	if s.Kind == kindRate {
		f.Note += " Numbers are least-squares slopes on logarithmic scales."
		f.X.Include = append(f.X.Include, roomForSlopes(c.xs, f.X.Log, len(f.Panels))...)
	}
}

// xAxis returns the horizontal axis, and the position on it of each of the sheet's levels.
func (s sheet) xAxis() (axis chart.Axis, positions []float64) {
	dim := s.dimensions[s.x]
	if s.acrossText() {
		for k := range s.levels[s.x] {
			positions = append(positions, float64(k))
		}
		return chart.Axis{Categories: s.labels(s.x, false)}, positions
	}
	for _, level := range s.levels[s.x] {
		positions = append(positions, dim.values[level])
		axis.Ticks = append(axis.Ticks, chart.Tick{Value: dim.values[level], Label: dim.labels[level]})
	}
	axis.Label, axis.Include = dim.symbol(), slices.Clone(positions)
	axis.Log = strings.Contains(s.Log, "x") || s.Log != "none" && (s.Kind == kindRate || geometric(positions))
	if axis.Log && s.Kind != kindRate {
		axis.Label += " (logarithmic)"
	}
	return axis, positions
}

// roomForSlopes returns a value to the right of the data that leaves space for their labels.
func roomForSlopes(xs []float64, log bool, panels int) []float64 {
	if len(xs) < 2 {
		return nil
	}
	first, last, share := xs[0], xs[len(xs)-1], 0.06+0.06*float64(min(panels, 4))
	if log {
		return []float64{last * math.Pow(last/first, share)}
	}
	return []float64{last + share*(last-first)}
}

// along returns an estimate at each level of x, NaN where a row is absent.
func (c *curves) along(rows []row, value estimate) []float64 {
	values := slices.Repeat([]float64{math.NaN()}, len(c.xs))
	for _, r := range rows {
		if value != nil {
			values[c.level(r, c.x)] = value(r.Summary)
		}
	}
	return values
}

// between is [curves.along] for both ends of an interval.
func (c *curves) between(rows []row, interval func(*power.Summary) (float64, float64)) (low, high []float64) {
	low, high = c.along(nil, nil), c.along(nil, nil)
	for _, r := range rows {
		k := c.level(r, c.x)
		low[k], high[k] = interval(r.Summary)
	}
	return low, high
}

func anyKnown(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

// stack holds a panel's layers by depth, so that no series hides another's points.
type stack struct {
	bands, lines, points []chart.Layer
	slopes               chart.Labels
}

func (c *curves) layers(rows []row) []chart.Layer {
	var s stack
	for _, series := range c.split(rows, c.colour, c.marker) {
		if len(series) > 0 {
			c.addSeries(&s, series)
		}
	}
	if len(s.lines)+len(s.points) == 0 {
		return nil
	}
	references := c.column.references
	if c.column.name == "power" && c.x != c.alpha {
		c.alphas = true
		for _, level := range levelsOf(rows, c.alpha) {
			references = append(references, c.dimensions[c.alpha].values[level])
		}
	}
	for _, at := range references {
		s.bands = append(s.bands, chart.Rule{At: at, Colour: chart.Grey, Stroke: chart.Dotted})
	}
	return slices.Concat(s.bands, s.lines, s.points, []chart.Layer{s.slopes})
}

func (c *curves) addSeries(s *stack, rows []row) {
	colour, marker := c.style(rows[0])
	points := chart.Points{X: c.xs, Y: c.along(rows, c.column.value), Colour: colour, Marker: marker}
	theory := c.along(rows, c.column.theory)
	joined := !c.acrossText() && len(c.xs) > 1
	if !joined {
		points.X = c.dodged(rows[0])
	}
	banded := joined && c.column.name == "power" && anyKnown(theory)
	switch {
	case anyKnown(theory) && joined:
		c.theory = true
		s.lines = append(s.lines, chart.Line{X: c.xs, Y: theory, Colour: colour})
	case anyKnown(theory):
		c.theory = true
		s.lines = append(s.lines, chart.Points{X: points.X, Y: theory, Colour: colour, Marker: chart.Dash})
	case joined && anyKnown(points.Y):
		s.lines = append(s.lines, chart.Line{X: c.xs, Y: points.Y, Colour: colour, Stroke: chart.Thin})
	}
	if banded {
		c.band = true
		low, high := c.between(rows, binomialBand)
		s.bands = append(s.bands, chart.Band{X: c.xs, Low: low, High: high, Colour: colour})
	}
	c.markUndefined(s, rows, points)
	if !anyKnown(points.Y) {
		return
	}
	c.addSizes(s, rows, points, joined)
	if !banded && c.column.interval != nil && len(c.xs) <= maxErrorBars {
		c.bars = true
		points.Low, points.High = c.between(rows, c.column.interval)
	}
	s.points = append(s.points, points)
	slope, last := logSlope(c.xs, points.Y)
	if c.Kind == kindRate && !math.IsNaN(slope) {
		s.slopes = append(s.slopes, chart.Label{X: c.xs[last], Y: points.Y[last], Text: chart.Fixed(slope, 2), Colour: colour})
	}
}

// markUndefined puts a question mark at the foot of each cell in which no replicate has a value.
func (c *curves) markUndefined(s *stack, rows []row, points chart.Points) {
	for _, r := range rows {
		if r.whollyUndefined() && c.column.proportion {
			c.undefined = true
			s.points = append(s.points, chart.Labels{{X: points.X[c.level(r, c.x)], Text: "?", Colour: points.Colour}})
		}
	}
}

// addSizes draws the sizes that go with a series of powers.
func (c *curves) addSizes(s *stack, rows []row, powers chart.Points, joined bool) {
	sizes := c.along(rows, func(s *power.Summary) float64 { return s.Size })
	if c.column.name != "power" || c.column.isLevel || !anyKnown(sizes) {
		return
	}
	c.sizes = true
	if joined {
		s.bands = append(s.bands, chart.Line{X: c.xs, Y: sizes, Colour: powers.Colour, Stroke: chart.DashDotted})
		return
	}
	if !c.acrossText() { // the only point
		s.bands = append(s.bands, chart.Rule{At: sizes[0], Colour: powers.Colour, Stroke: chart.DashDotted})
		return
	}
	const halfWidth = 0.1 // of a category
	for k, x := range powers.X {
		ends := []float64{x - halfWidth, x + halfWidth}
		s.bands = append(s.bands, chart.Line{X: ends, Y: []float64{sizes[k], sizes[k]}, Colour: powers.Colour, Stroke: chart.DashDotted})
	}
}

// dodged returns positions that set the series of a category side by side.
func (c *curves) dodged(r row) []float64 {
	if !c.acrossText() {
		return c.xs
	}
	xs := slices.Clone(c.xs)
	for k := range xs {
		xs[k] += 0.7 * ((float64(c.level(r, c.colour))+0.5)/float64(c.count(c.colour)) - 0.5)
	}
	return xs
}

// logSlope regresses log y on log x over the positive points, the last of which it also returns.
func logSlope(xs, ys []float64) (slope float64, last int) {
	var logX, logY []float64
	for k, x := range xs {
		if x > 0 && ys[k] > 0 {
			logX, logY, last = append(logX, math.Log(x)), append(logY, math.Log(ys[k])), k
		}
	}
	if len(logX) < 2 {
		return math.NaN(), 0
	}
	_, slope = stat.LinearRegression(logX, logY, nil, false)
	return slope, last
}
