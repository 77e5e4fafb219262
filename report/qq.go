package report

import (
	"slices"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat/distuv"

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

func isBand(layer chart.Layer) bool {
	_, is := layer.(chart.Band)
	return is
}

// quantileBand holds each quantile of so many values from the limit law with a chance of 95%.
func quantileBand(q power.Quantiles, count float64) chart.Band {
	band := chart.Band{X: q.Theoretical, Colour: chart.Grey}
	var quantile interp.PiecewiseLinear
	_ = quantile.Fit(q.Prob, q.Theoretical) // the probabilities rise
	for _, p := range q.Prob {
		rank := distuv.Beta{Alpha: max(1, p*count), Beta: max(1, (1-p)*count)}
		band.Low, band.High = append(band.Low, quantile.Predict(rank.Quantile(0.025))), append(band.High, quantile.Predict(rank.Quantile(0.975)))
	}
	return band
}

// drawQQ sets the quantiles of z against those of its limit law.
func (s sheet) drawQQ(f *chart.Figure, details *details) {
	f.X = chart.Axis{Label: "Quantile of the limit law under h0"}
	f.Y = chart.Axis{Label: "Simulated quantile of z"}
	f.Note = "Points are simulated. The line is theory, and its band holds each point with a chance of 95% if the limit law is right."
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
			if !slices.ContainsFunc(layers, isBand) {
				layers = slices.Insert(layers, 0, chart.Layer(quantileBand(q, defined(r.Summary))))
			}
			colour, marker := s.style(r)
			points := chart.Points{Colour: colour, Marker: marker}
			points.X, points.Y = spacedQuantiles(q)
			layers = append(layers, points)
		}
		if layers == nil {
			return nil
		}
		return append(layers, chart.Diagonal{})
	})
	colours, _ := s.seriesKeys()
	f.Legend = [][]chart.Key{append(colours, chart.LineKey("equal quantiles", chart.Grey, chart.Dashed), chart.BandKey("95% band", chart.Grey))}
}
