package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"simstudy/report/internal/chart"
	"simstudy/verdict"
)

// distinctPoints returns points for all nodes, but only one for those that would fall on the same spot.
func distinctPoints(count int, x, y func(k int) float64) chart.Points {
	const resolution = 150
	var widest, tallest float64
	for k := range count {
		widest, tallest = max(widest, x(k)), max(tallest, y(k))
	}
	points := chart.Points{Colour: chart.Palette[0]}
	taken := make([]bool, (resolution+1)*(resolution+1))
	step := func(v, largest float64) int { return max(0, min(resolution, int(v/cmp.Or(largest, 1)*resolution))) }
	for k := range count {
		spot := step(x(k), widest)*(resolution+1) + step(y(k), tallest)
		if !taken[spot] {
			taken[spot] = true
			points.X, points.Y = append(points.X, x(k)), append(points.Y, y(k))
		}
	}
	return points
}

// degreeScatter sets observed against expected degrees, and names the clearest outliers.
func degreeScatter(d verdict.Degrees, outliers []int) *chart.Figure {
	const mostNamed = 5
	points := distinctPoints(len(d.Observed),
		func(node int) float64 { return d.Expected[node] },
		func(node int) float64 { return float64(d.Observed[node]) })
	var names chart.Labels
	for _, node := range outliers[:min(mostNamed, len(outliers))] {
		names = append(names, chart.Label{X: d.Expected[node], Y: float64(d.Observed[node]), Text: d.Name(node), Colour: chart.Ink})
	}
	both := []float64{0, max(slices.Max(points.X), slices.Max(points.Y))}
	return &chart.Figure{
		Title:  "Observed against expected degrees",
		X:      chart.Axis{Label: "Expected degree", Include: both},
		Y:      chart.Axis{Label: "Observed degree", Include: both},
		Legend: [][]chart.Key{{chart.MarkerKey("node", points.Colour, chart.Dot), chart.LineKey("as expected", chart.Grey, chart.Dashed)}},
		Panels: []chart.Panel{{Layers: []chart.Layer{chart.Diagonal{}, points, names}}},
	}
}

// degreeProfile lines the nodes up, which keeps apart those with the same expected degree.
func degreeProfile(d verdict.Degrees) *chart.Figure {
	const mostNodes = 500
	nodes := make([]int, len(d.Observed))
	for node := range nodes {
		nodes[node] = node
	}
	slices.SortFunc(nodes, func(a, b int) int {
		return cmp.Or(cmp.Compare(float32(d.Expected[a]), float32(d.Expected[b])), cmp.Compare(d.Observed[a], d.Observed[b]))
	})
	points := distinctPoints(len(nodes),
		func(k int) float64 { return float64(k + 1) },
		func(k int) float64 { return float64(d.Observed[nodes[k]]) })
	line, band := chart.Line{Colour: chart.Palette[1]}, chart.Band{Colour: chart.Palette[1]}
	for k := 0; k < len(nodes); k += 1 + len(nodes)/mostNodes {
		mean, sd := d.Expected[nodes[k]], d.SD[nodes[k]]
		line.X, line.Y = append(line.X, float64(k+1)), append(line.Y, mean)
		band.Low, band.High = append(band.Low, max(0, mean-2*sd)), append(band.High, mean+2*sd)
	}
	band.X = line.X
	return &chart.Figure{
		Title: "Each node's degree under the null",
		X:     chart.Axis{Label: "Nodes, by expected and then observed degree"},
		Y:     chart.Axis{Label: "Degree"},
		Legend: [][]chart.Key{{
			chart.MarkerKey("observed", points.Colour, chart.Dot),
			chart.LineKey("expected", line.Colour, chart.Solid), chart.BandKey("± 2 standard deviations", band.Colour),
		}},
		Panels: []chart.Panel{{Layers: []chart.Layer{band, line, points}}},
	}
}

// nullLaws draws z on the graphs drawn from the null, for each row that the verdict rests on.
func nullLaws(r *verdict.Result) *chart.Figure {
	f := &chart.Figure{
		Title: "The network against graphs drawn from the fitted null", Note: "Bars are simulated from the null. The line is the network itself.",
		X: chart.Axis{Label: "z", Free: true}, Y: chart.Axis{Label: "Probability density", Free: true},
		Legend: [][]chart.Key{{chart.BarKey("null draws", chart.Palette[0]), chart.LineKey("observed", chart.Palette[1], chart.Solid)}},
	}
	for _, row := range r.Rows {
		draws := slices.DeleteFunc(slices.Clone(row.NullZ), func(z float64) bool { return math.IsNaN(z) || math.IsInf(z, 0) })
		if len(draws) == 0 || row.Band != nil || len(r.Candidates) > 1 && row.Blocks != r.Blocks {
			continue
		}
		mean, sd := stat.MeanStdDev(draws, nil)
		h := newHistogram(mean, sd, float64(len(draws)))
		h.add(draws)
		bars, _ := h.bars()
		f.Panels = append(f.Panels, chart.Panel{
			Title:  fmt.Sprintf("%s, p\u00a0=\u00a0%s", row.Test, chart.Number(row.MonteCarloP, 2)),
			Layers: []chart.Layer{bars, observedMark(row.Z, bars)},
		})
	}
	return f
}

// observedMark is a line at z or, if that would squash the histogram, a pointer towards it.
func observedMark(z float64, bars chart.Bars) chart.Layer {
	low, high, top := bars.Edges[0], bars.Edges[len(bars.Edges)-1], slices.Max(bars.Heights)
	pointer := chart.Label{X: high, Y: 0.9 * top, Text: "z = " + chart.Number(z, 3) + " →", Colour: chart.Palette[1]}
	reach := 2 * (high - low)
	switch {
	case z > high+reach:
		return chart.Labels{pointer}
	case z < low-reach:
		pointer.X, pointer.Text = low, "← z = "+chart.Number(z, 3)
		return chart.Labels{pointer}
	default:
		return chart.Rule{At: z, Vertical: true, Colour: pointer.Colour}
	}
}

// zByBlocks tabulates each statistic's z against the number of blocks fitted.
func zByBlocks(r *verdict.Result) *chart.Figure {
	f := &chart.Figure{
		Title: "z by the number of blocks fitted", X: chart.Axis{Label: "Blocks"},
		Note: "Blue is more than the model expects, and orange less. A star marks the choice of " + r.Chooser + ".",
	}
	for _, c := range r.Candidates {
		label := strconv.Itoa(c.Blocks)
		if c.Blocks == r.ChosenBlocks {
			label += "*"
		}
		f.X.Categories = append(f.X.Categories, label)
	}
	const darkest = 20
	var tiles chart.Tiles
	for _, row := range r.Rows {
		column := slices.IndexFunc(r.Candidates, func(c verdict.Candidate) bool { return c.Blocks == row.Blocks })
		if column < 0 {
			continue
		}
		if !slices.Contains(f.Y.Categories, row.Test) {
			f.Y.Categories = append(f.Y.Categories, row.Test)
		}
		tiles = append(tiles, chart.Tile{
			Column: column, Row: slices.Index(f.Y.Categories, row.Test),
			Text: tileText(row.Z, darkest), Shade: tileShade(row.Z, darkest),
		})
	}
	if tiles != nil {
		f.Panels = []chart.Panel{{Layers: []chart.Layer{tiles}}}
	}
	return f
}
