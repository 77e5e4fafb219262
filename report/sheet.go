package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"simstudy/report/internal/chart"
)

// What one sheet can hold and stay readable.
const (
	maxPoints       = 200 // along a numeric x axis
	maxCategories   = 24  // across or down a table, or names along x
	maxPanels       = 16  // when one dimension has them all
	maxPanelColumns = 4
	maxPanelRows    = 6
	thinnedPoints   = 30 // of each of several series, in a figure that nobody asked for
	thinnedColours  = 5  // when not all values can have one anyway
	maxMatrices     = 4  // of correlations
)

// sheet is as much of a view as fits in one picture.
type sheet struct {
	*view
	rows   []row
	levels [][]int // of each dimension, on this sheet
}

// capacity returns how many levels of a dimension fit on one sheet.
func (v *view) capacity(dim int) int {
	place := slices.Index(v.panels, dim)
	switch {
	case dim == v.x && v.Kind != kindTable && !v.acrossText():
		if v.suggested && v.colour != none {
			return thinnedPoints
		}
		return maxPoints
	case dim == v.x, dim == v.colour && v.Kind == kindTable, dim == v.test && v.Kind == kindCorrelation:
		return maxCategories
	case dim == v.colour && v.suggested && !v.dimensions[dim].text && len(v.present[dim]) > len(chart.Palette):
		return thinnedColours
	case dim == v.colour, dim == v.marker:
		return len(chart.Palette)
	case place < 0:
		return 1
	case v.Kind == kindCorrelation && len(v.present[v.test]) > maxCategories/2:
		return 1
	case v.Kind == kindCorrelation:
		return maxMatrices / len(v.panels)
	case len(v.panels) == 1:
		return maxPanels
	case place == 0:
		return maxPanelRows
	default:
		return maxPanelColumns
	}
}

// shownLevels thins the levels of the dimensions until they fill no more sheets than the request allows.
func (v *view) shownLevels() [][]int {
	sheets := make([]int, len(v.present)) // that each dimension is spread over
	for dim, levels := range v.present {
		capacity := v.capacity(dim)
		sheets[dim] = min(v.maxSheets, max(1, (len(levels)+capacity-1)/capacity))
		if capacity > 1 && (dim != v.test && (v.suggested || dim == v.x) || v.Kind == kindCorrelation && dim == v.test) {
			sheets[dim] = 1
		}
	}
	for product(sheets) > float64(v.maxSheets) {
		// Lose values of an axis before losing a test.
		most := v.test
		for dim, count := range sheets {
			if dim != v.test && count > 1 && (most == v.test || count >= sheets[most]) {
				most = dim
			}
		}
		sheets[most]--
	}
	shown := make([][]int, len(v.present))
	for dim, levels := range v.present {
		shown[dim] = spread(levels, sheets[dim]*v.capacity(dim))
	}
	return shown
}

func product(counts []int) float64 {
	total := 1.0
	for _, count := range counts {
		total *= float64(count)
	}
	return total
}

// sheets deals the view's rows out. The note says what is left out, if anything.
func (v *view) sheets() (sheets []sheet, note string) {
	// Rows of panels take the dimension with more levels, unless the request ordered them.
	if len(v.panels) == 2 && len(v.Panels) < 2 && len(v.present[v.panels[0]]) < len(v.present[v.panels[1]]) {
		slices.Reverse(v.panels)
	}
	shown := v.shownLevels()
	groups := map[int][]row{}
	for _, r := range v.selected {
		if number, found := v.sheetOf(r, shown); found {
			groups[number] = append(groups[number], r)
		}
	}
	if len(groups) == 0 {
		groups[0] = nil
	}
	for _, number := range slices.Sorted(maps.Keys(groups)) {
		s := sheet{view: v, rows: groups[number]}
		for dim := range v.dimensions {
			s.levels = append(s.levels, levelsOf(s.rows, dim))
		}
		sheets = append(sheets, s)
	}
	var thinned []string
	for dim, levels := range shown {
		all := len(v.present[dim])
		if len(levels) < all {
			thinned = append(thinned, fmt.Sprintf("%d of the %s values of %s", len(levels), whole(all), v.dimensions[dim].symbol()))
		}
	}
	if thinned != nil {
		note = "Shown: " + strings.Join(thinned, ", ") + ". The tables have them all."
	}
	return sheets, note
}

// sheetOf returns the number of the sheet that shows a row, if any does.
func (v *view) sheetOf(r row, shown [][]int) (number int, found bool) {
	for dim, levels := range shown {
		place, found := slices.BinarySearch(levels, r.levels[dim])
		if !found {
			return 0, false
		}
		count := (len(levels) + v.capacity(dim) - 1) / v.capacity(dim)
		number = number*count + place/((len(levels)+count-1)/count)
	}
	return number, true
}

// level returns the place of a row among the sheet's levels of a dimension, or 0 for none.
func (s sheet) level(r row, dim int) int {
	if dim == none {
		return 0
	}
	place, _ := slices.BinarySearch(s.levels[dim], r.levels[dim])
	return place
}

// count returns the sheet's number of levels of a dimension, or 1 for none.
func (s sheet) count(dim int) int {
	if dim == none {
		return 1
	}
	return max(1, len(s.levels[dim]))
}

// split groups rows by their levels in some dimensions, the last varying fastest. Groups may be empty.
func (s sheet) split(rows []row, dims ...int) [][]row {
	size := 1
	for _, dim := range dims {
		size *= s.count(dim)
	}
	groups := make([][]row, size)
	for _, r := range rows {
		group := 0
		for _, dim := range dims {
			group = group*s.count(dim) + s.level(r, dim)
		}
		groups[group] = append(groups[group], r)
	}
	return groups
}

// addPanels gives the figure a panel for each combination of levels, with the layers that its rows yield.
func (s sheet) addPanels(f *chart.Figure, layers func(rows []row) []chart.Layer) {
	if len(s.rows) == 0 {
		f.Panels = []chart.Panel{{}}
		return
	}
	for k, rows := range s.split(s.rows, s.panels...) {
		titles := make([]string, len(s.panels))
		for place, dim := range slices.Backward(s.panels) {
			titles[place] = s.labels(dim, true)[k%s.count(dim)]
			k /= s.count(dim)
		}
		panel := chart.Panel{Title: strings.Join(titles, ", ")}
		if len(rows) > 0 {
			panel.Layers = layers(rows)
		}
		f.Panels = append(f.Panels, panel)
	}
	if len(s.panels) == 2 && s.count(s.panels[1]) > 1 && s.Kind != kindTable && s.Kind != kindCorrelation && s.Width == 0 {
		f.Columns = s.count(s.panels[1])
	}
}
