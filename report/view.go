package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simstudy/calibration"
	"simstudy/design"
	"simstudy/power"
	"simstudy/report/internal/chart"
)

// none stands for no dimension.
const none = -1

// The kinds of figure.
const (
	kindPower       = "power"
	kindLine        = "line"
	kindRate        = "rate"
	kindQQ          = "qq"
	kindHistogram   = "histogram"
	kindCorrelation = "correlation"
	kindTable       = "table"
	kindROC         = "roc"
)

// request is a figure that the design asks for, or that the grid suggests.
type request struct {
	design.Figure
	keep      func(row) bool // a further filter, or nil
	suggested bool
	maxSheets int
}

// view is a request with all its choices made: which rows it shows, and what
// part each dimension plays. One that plays none gets a sheet for each level.
type view struct {
	request
	*dataset
	column            column
	selected          []row
	present           [][]int // the levels of each dimension among the selected rows
	x, colour, marker int
	panels            []int
}

func (d *dataset) newView(r request) (*view, error) {
	v := &view{request: r, dataset: d.relabelled(r.Labels), x: none, colour: none, marker: none}
	name := cmp.Or(r.Y, "power")
	switch r.Kind {
	case kindRate:
		name = cmp.Or(r.Y, "sd")
	case kindQQ, kindHistogram, kindCorrelation, kindROC:
		name = "mean" // present wherever a statistic is defined
	}
	var err error
	if v.column, err = findColumn(name); err != nil {
		return nil, err
	}
	for _, name := range slices.Concat([]string{r.X, r.Colour}, r.Panels) {
		if name != "" && d.find(name) == none {
			return nil, fmt.Errorf("the tables have no axis %q", name)
		}
	}
	v.selectRows()
	v.qualifyPower()
	v.column.label = cmp.Or(r.Labels[name], v.column.label)
	v.assignParts()
	return v, nil
}

// selectRows applies the filters, and drops the tests that have nothing to show anywhere.
func (v *view) selectRows() {
	informative := make([]bool, len(v.dimensions[v.test].labels))
	alphas := map[subject]bool{}
	for _, r := range v.rows {
		if !v.wants(r) {
			continue
		}
		if !v.column.byAlpha {
			if alphas[subjectOf(r.Subject)] {
				continue
			}
			alphas[subjectOf(r.Subject)] = true
		}
		v.selected = append(v.selected, r)
		informative[r.levels[v.test]] = informative[r.levels[v.test]] || v.informs(r)
	}
	if slices.Contains(informative, true) {
		v.selected = slices.DeleteFunc(v.selected, func(r row) bool { return !informative[r.levels[v.test]] })
	}
	v.present = make([][]int, len(v.dimensions))
	for dim := range v.present {
		v.present[dim] = levelsOf(v.selected, dim)
	}
}

// qualifyPower says what kind of power the rows have, if they all have the same.
func (v *view) qualifyPower() {
	all := func(holds func(row) bool) bool {
		return !slices.ContainsFunc(v.selected, func(r row) bool { return !holds(r) })
	}
	switch {
	case v.column.name != "power" || len(v.selected) == 0:
	case all(func(r row) bool { return r.UnderNull }):
		// Theory says only that it is alpha, which the figure marks anyway.
		v.column.label, v.column.isLevel, v.column.theory = "Rejection rate under h0", true, nil
	case all(func(r row) bool { return calibration.Named(r.Calibration).FromH0 }):
		v.column.label = "Size-adjusted power"
	}
}

func (v *view) informs(r row) bool {
	value := v.column.value(r.Summary)
	switch v.Kind {
	case kindRate:
		return value > 0
	case kindCorrelation:
		return r.SD > 0
	case kindQQ:
		return !math.IsNaN(r.KS)
	case kindROC:
		return !math.IsNaN(r.Size) && !r.UnderNull
	}
	return !math.IsNaN(value) || v.column.name == "power" && r.whollyUndefined()
}

func (v *view) wants(r row) bool {
	for name, values := range v.Where {
		dim := v.find(name)
		if dim == none || dim == v.test || !slices.Contains(values, v.dimensions[dim].values[r.levels[dim]]) {
			return false
		}
	}
	named := slices.ContainsFunc(v.Tests, func(name string) bool { return power.NamesRow(name, r.Test) })
	return (named || len(v.Tests) == 0) && (v.keep == nil || v.keep(r))
}

// levelsOf returns the levels that a dimension takes among rows, in order.
func levelsOf(rows []row, dim int) []int {
	var seen []bool
	for _, r := range rows {
		for len(seen) <= r.levels[dim] {
			seen = append(seen, false)
		}
		seen[r.levels[dim]] = true
	}
	var levels []int
	for level, found := range seen {
		if found {
			levels = append(levels, level)
		}
	}
	return levels
}

// maxMarkers is the most tests that markers alone can tell apart at a glance.
const maxMarkers = 3

// assignParts takes the parts that the request names, and gives the others to the dimensions that vary.
func (v *view) assignParts() {
	curves := v.Kind == kindPower || v.Kind == kindLine || v.Kind == kindRate
	hasX := curves || v.Kind == kindTable
	hasColour := hasX || v.Kind == kindQQ || v.Kind == kindROC
	if hasX {
		v.x = v.find(v.X)
	}
	if hasColour && v.unassigned(v.find(v.Colour)) {
		v.colour = v.find(v.Colour)
	}
	for _, name := range v.Panels {
		dim := v.find(name)
		if v.unassigned(dim) {
			v.panels = append(v.panels, dim)
		}
	}
	if hasX && v.x == none {
		v.chooseX()
	}
	if hasColour && v.colour == none {
		v.chooseColour(curves)
	}
	if curves && v.assignable(v.test) && len(v.present[v.test]) <= maxMarkers {
		v.marker = v.test
	}
	for len(v.panels) < 2 {
		dim := v.first(v.test, v.longestAxis(), v.alpha)
		if dim == none || len(v.panels) == 1 && len(v.Panels) > 0 && len(v.present[dim])*len(v.present[v.panels[0]]) > maxPanels {
			return
		}
		v.panels = append(v.panels, dim)
	}
}

func (v *view) chooseX() {
	if v.Kind == kindRate && v.unassigned(v.find("n")) {
		v.x = v.find("n")
		return
	}
	v.x = v.first(v.longestAxis(), v.test, v.alpha)
	if v.x == none {
		// Nothing else varies, so the tests go side by side whatever part they had.
		v.x, v.panels = v.test, slices.DeleteFunc(v.panels, func(dim int) bool { return dim == v.test })
		if v.colour == v.test {
			v.colour = none
		}
	}
}

func (v *view) chooseColour(curves bool) {
	axis := v.first(v.find("n"), v.longestAxis())
	tests := len(v.present[v.test])
	switch {
	case v.Kind == kindTable, v.Kind == kindROC && tests <= len(chart.Palette):
		v.colour = v.first(v.test, axis, v.alpha)
	case tests > len(chart.Palette): // they do better with a panel each
		v.colour = v.first(axis, v.alpha)
	case curves && tests > maxMarkers:
		v.colour = v.first(v.test, axis, v.alpha)
	default:
		v.colour = v.first(axis, v.test, v.alpha)
	}
}

// unassigned reports whether a dimension has no part yet.
func (v *view) unassigned(dim int) bool {
	taken := dim == v.x || dim == v.colour || dim == v.marker || slices.Contains(v.panels, dim)
	return dim != none && !taken && (v.Kind != kindCorrelation || dim != v.test)
}

// assignable reports whether a dimension varies and has no part yet.
func (v *view) assignable(dim int) bool { return v.unassigned(dim) && len(v.present[dim]) > 1 }

// first returns the first of the dimensions that is assignable, or none.
func (v *view) first(dims ...int) int {
	k := slices.IndexFunc(dims, v.assignable)
	if k >= 0 {
		return dims[k]
	}
	return none
}

// longestAxis returns the assignable axis with the most values, the last among equals, or none.
func (v *view) longestAxis() int {
	best := none
	for dim := range v.Axes {
		if v.assignable(dim) && (best == none || v.isLonger(dim, best)) {
			best = dim
		}
	}
	return best
}

// isLonger prefers an axis of numbers to one of text, and then the one with no fewer values.
func (v *view) isLonger(dim, other int) bool {
	if v.dimensions[dim].text != v.dimensions[other].text {
		return v.dimensions[other].text
	}
	return len(v.present[dim]) >= len(v.present[other])
}

// acrossText reports whether the values along x have no order.
func (v *view) acrossText() bool { return v.dimensions[v.x].text }

func (r row) whollyUndefined() bool { return r.Undefined == r.Replicates }
