package report

import (
	"math"
	"slices"

	"simstudy/power"
	"simstudy/report/internal/chart"
)

// histogram counts values in equal bins about their mean.
type histogram struct {
	start, width float64
	counts       []float64
	total        float64 // of all values, in the bins or not
}

// newHistogram lays bins over six standard deviations either side of the mean,
// two thirds as wide as Scott's rule has them, since the laws are often skewed.
func newHistogram(mean, sd, count float64) *histogram {
	if !(sd > 0) {
		return &histogram{start: mean - 0.5, width: 1, counts: make([]float64, 1)}
	}
	half := math.Ceil(6 / max(0.1, 2.3/math.Cbrt(count)))
	return &histogram{start: mean - 6*sd, width: 6 * sd / half, counts: make([]float64, 2*int(half))}
}

// align moves the bins so that a value starts one.
func (h *histogram) align(value float64) {
	h.start += math.Mod(value-h.start, h.width) - 1e-9*h.width
}

func (h *histogram) add(values []float64) {
	for _, v := range values {
		bin := (v - h.start) / h.width
		if bin >= 0 && bin < float64(len(h.counts)) {
			h.counts[int(bin)]++
		}
		if !math.IsNaN(v) {
			h.total++
		}
	}
}

// bars returns the density of the values, without the empty bins at either end.
func (h *histogram) bars() (bars chart.Bars, drawn bool) {
	first := slices.IndexFunc(h.counts, func(count float64) bool { return count > 0 })
	if first < 0 {
		return bars, false
	}
	end := len(h.counts)
	for h.counts[end-1] == 0 {
		end--
	}
	bars = chart.Bars{Colour: chart.Palette[0], Edges: []float64{h.start + float64(first)*h.width}}
	for bin := first; bin < end; bin++ {
		bars.Edges = append(bars.Edges, h.start+float64(bin+1)*h.width)
		bars.Heights = append(bars.Heights, h.counts[bin]/(h.total*h.width))
	}
	return bars, true
}

// evenQuantiles interpolates the empirical quantiles at evenly spaced probabilities.
func evenQuantiles(q power.Quantiles) []float64 {
	const count = 2000
	var values []float64
	for k := 1; k < len(q.Prob); k++ {
		for step := math.Ceil(q.Prob[k-1] * count); step < q.Prob[k]*count; step++ {
			share := (step/count - q.Prob[k-1]) / (q.Prob[k] - q.Prob[k-1])
			values = append(values, q.Empirical[k-1]+share*(q.Empirical[k]-q.Empirical[k-1]))
		}
	}
	return values
}

// lawDensity differentiates the limit law between its quantiles. It leaves out
// what rises above ceiling, as a chi-squared density does at its pole.
func lawDensity(q power.Quantiles, ceiling float64) chart.Line {
	line := chart.Line{Colour: chart.Palette[1]}
	for k := 1; k < len(q.Prob); k++ {
		density := (q.Prob[k] - q.Prob[k-1]) / (q.Theoretical[k] - q.Theoretical[k-1])
		if density <= ceiling {
			line.X = append(line.X, (q.Theoretical[k]+q.Theoretical[k-1])/2)
			line.Y = append(line.Y, density)
		}
	}
	return line
}

// drawHistograms draws the law of z in each cell, under its limit law.
func (s sheet) drawHistograms(f *chart.Figure, details *details) {
	f.X = chart.Axis{Label: "z", Free: true}
	f.Y = chart.Axis{Label: "Probability density", Free: true}
	keys := []chart.Key{chart.BarKey("simulated", chart.Palette[0])}
	s.addPanels(f, func(rows []row) []chart.Layer {
		key := subjectOf(rows[0].Subject)
		bars, drawn := details.histograms[key].bars()
		if !drawn {
			return nil
		}
		if math.IsNaN(rows[0].ZMean) {
			f.X.Label = "z, or the statistic where there is none"
		}
		law := lawDensity(details.quantiles[key], max(1, 1.25*slices.Max(bars.Heights)))
		if len(law.X) > 0 {
			keys = append(keys[:1], chart.LineKey("limit law", law.Colour, chart.Solid))
		}
		return []chart.Layer{bars, law}
	})
	f.Legend = [][]chart.Key{keys}
	f.Note = "Bars are simulated, and any curve is theory."
	if details.noReplicates {
		f.Note += " Drawn from the table of quantiles, as that of replicates was not kept."
	}
}
