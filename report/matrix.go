package report

import (
	"math"
	"strings"

	"simstudy/report/internal/chart"
)

// drawTable writes a column's values in a shaded table.
func (s sheet) drawTable(f *chart.Figure) {
	x := s.dimensions[s.x]
	f.X = chart.Axis{Categories: s.labels(s.x, false)}
	f.Note = "Entries are simulated."
	if strings.HasPrefix(s.column.name, "theory_") {
		f.Note = "Entries are from theory."
	}
	if !x.text {
		f.X.Label = x.symbol()
	}
	f.Y = chart.Axis{Categories: []string{s.column.name}}
	if s.colour != none {
		f.Y.Categories = s.labels(s.colour, true)
	}
	largest := 0.0
	for _, r := range s.rows {
		size := math.Abs(s.column.value(r.Summary))
		if size > largest {
			largest = size
		}
	}
	if s.column.proportion || s.column.references != nil { // these have a natural scale
		largest = max(1, largest)
	}
	s.addPanels(f, func(rows []row) []chart.Layer {
		var tiles chart.Tiles
		for _, r := range rows {
			value := s.column.value(r.Summary)
			text := tileText(value, largest)
			if s.column.proportion && !math.IsNaN(value) {
				text = chart.Fixed(value, 3)
			}
			if r.whollyUndefined() && math.IsNaN(value) {
				text = "undefined"
			}
			tiles = append(tiles, chart.Tile{Column: s.level(r, s.x), Row: s.level(r, s.colour), Text: text, Shade: tileShade(value, largest)})
		}
		return []chart.Layer{tiles}
	})
}

// tileText writes a value to suit a table whose largest entry is given.
func tileText(value, largest float64) string {
	if math.IsNaN(value) || math.Abs(value) >= 100 || largest < 0.1 {
		return chart.Number(value, 3)
	}
	return chart.Fixed(value, 2)
}

// tileShade grows like the value up to about 1 and like its logarithm beyond,
// so that one huge entry does not bleach the rest.
func tileShade(value, largest float64) float64 {
	return math.Asinh(value) / math.Asinh(largest)
}

// drawCorrelations draws the matrix of correlations between tests in each cell.
func (s sheet) drawCorrelations(f *chart.Figure, details *details) {
	f.X = chart.Axis{Categories: s.labels(s.test, true)}
	f.Y = f.X
	f.Note = "Pearson’s correlation, on the same simulated graphs."
	tiles, places := map[int]chart.Tiles{}, map[string]int{}
	for _, r := range s.rows {
		places[r.Test] = s.level(r, s.test)
		one := 1.0
		if !(r.SD > 0) {
			one = math.NaN()
		}
		tiles[r.Cell] = append(tiles[r.Cell], correlationTile(places[r.Test], places[r.Test], one))
	}
	for _, c := range details.correlations {
		if tiles[c.Cell] == nil {
			continue
		}
		a, shown := places[c.Test]
		if b, otherShown := places[c.Other]; shown && otherShown {
			tiles[c.Cell] = append(tiles[c.Cell], correlationTile(a, b, c.Correlation), correlationTile(b, a, c.Correlation))
		}
	}
	s.addPanels(f, func(rows []row) []chart.Layer { return []chart.Layer{tiles[rows[0].Cell]} })
}

func correlationTile(column, row int, correlation float64) chart.Tile {
	return chart.Tile{Column: column, Row: row, Text: tileText(correlation, 1), Shade: correlation}
}
