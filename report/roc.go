package report

import (
	"slices"

	"simstudy/report/internal/chart"
)

// drawROC sets each test's power against its size, over all levels.
func (s sheet) drawROC(f *chart.Figure, details *details) {
	f.X = chart.Axis{Label: "Size under h0", Include: []float64{0, 1}}
	f.Y = chart.Axis{Label: "Power", Include: []float64{0, 1}}
	f.Note = "Both rates are simulated, as the level runs from 0 to 1. Points mark the design's level."
	s.addPanels(f, func(rows []row) []chart.Layer {
		layers := []chart.Layer{chart.Diagonal{}}
		for _, r := range rows {
			q := details.quantiles[subjectOf(r.Subject)]
			colour, marker := s.style(r)
			ends := func(rates []float64) []float64 { return slices.Concat([]float64{0}, rates, []float64{1}) }
			if anyKnown(q.Size) {
				layers = append(layers, chart.Line{X: ends(q.Size), Y: ends(q.Power), Colour: colour})
			}
			layers = append(layers, chart.Points{X: []float64{r.Size}, Y: []float64{r.Power}, Colour: colour, Marker: marker})
		}
		return layers
	})
	colours, _ := s.seriesKeys()
	f.Legend = [][]chart.Key{append(colours, chart.LineKey("no power", chart.Grey, chart.Dashed))}
}
