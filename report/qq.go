package report

import (
	"slices"

	"simstudy/power"
	"simstudy/report/internal/chart"
)

// spacedQuantiles skips those in the middle of the law whose markers would merge.
func spacedQuantiles(q power.Quantiles) (theoretical, empirical []float64) {
	last := len(q.Prob) - 1
	gap := (q.Theoretical[last] - q.Theoretical[0]) / 55
	for k, x := range q.Theoretical {
		if k == 0 || k == last || x-theoretical[len(theoretical)-1] >= gap {
			theoretical, empirical = append(theoretical, x), append(empirical, q.Empirical[k])
		}
	}
	return theoretical, empirical
}

// drawQQ sets the quantiles of z against those of its limit law.
func (s sheet) drawQQ(f *chart.Figure, details *details) {
	f.X = chart.Axis{Label: "Quantile of the limit law under h0", Free: slices.Contains(s.panels, s.test)}
	f.Y = chart.Axis{Label: "Simulated quantile of z", Free: true}
	s.addPanels(f, func(rows []row) []chart.Layer {
		var layers []chart.Layer
		for _, r := range rows {
			q := details.quantiles[subjectOf(r.Subject)]
			if !anyKnown(q.Theoretical) || !anyKnown(q.Empirical) {
				continue
			}
			if r.UnderNull { // the diagonal is the point of comparison, so show all of it
				layers = append(layers, chart.Extent{Y: q.Theoretical})
			}
			shade, marker := s.style(r)
			points := chart.Points{Colour: chart.Palette[shade], Marker: marker}
			points.X, points.Y = spacedQuantiles(q)
			layers = append(layers, points)
		}
		if layers == nil {
			return nil
		}
		return append(layers, chart.Diagonal{})
	})
	colours, _ := s.seriesKeys()
	f.Legend = [][]chart.Key{append(colours, chart.LineKey("equal quantiles", chart.Grey, chart.Dashed))}
}
