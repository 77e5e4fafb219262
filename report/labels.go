package report

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/power"
	"simstudy/report/internal/chart"
)

// subtitle names the values that hold for the whole sheet.
func (s sheet) subtitle() string {
	var parts []string
	shared, _ := s.testLabels()
	for dim, levels := range s.levels {
		switch {
		case len(levels) != 1 || !s.unassigned(dim) || dim == s.alpha && !s.column.byAlpha:
		case dim == s.test:
			shared = s.dimensions[dim].labels[levels[0]]
		default:
			parts = append(parts, s.dimensions[dim].describe(levels[0]))
		}
	}
	if shared != "" {
		parts = append(parts, "test: "+shared)
	}
	return strings.Join(parts, ", ")
}

// testLabels takes what the sheet's tests share out of their names: "motif"
// from motif:edge and motif:paw, or "chi2" from mle:chi2 and vem:chi2.
func (s sheet) testLabels() (shared string, labels []string) {
	var families, members []string
	for _, level := range s.levels[s.test] {
		name := s.dimensions[s.test].labels[level]
		family, member, _ := strings.Cut(name, ":")
		labels, families, members = append(labels, name), append(families, family), append(members, member)
	}
	same := func(names []string) bool { return len(slices.Compact(slices.Clone(names))) == 1 }
	switch {
	case len(labels) < 2 || slices.Contains(members, ""):
		return "", labels
	case same(families):
		return families[0], members
	case same(members):
		return members[0], families
	default:
		return "", labels
	}
}

// labels returns the names of the sheet's levels of a dimension, as in "0.5" or, in full, "β = 0.5".
func (s sheet) labels(dim int, full bool) []string {
	if dim == s.test {
		_, labels := s.testLabels()
		return labels
	}
	labels := make([]string, len(s.levels[dim]))
	for k, level := range s.levels[dim] {
		labels[k] = s.dimensions[dim].labels[level]
		if full {
			labels[k] = s.dimensions[dim].describe(level)
		}
	}
	return labels
}

// style returns the look of a row's series.
func (s sheet) style(r row) (color.NRGBA, chart.Marker) {
	return s.colourOf(s.level(r, s.colour)), s.markerOf(s.level(r, s.test))
}

// colourOf takes a place among the sheet's levels of its colour. The values of an axis go from dark to light.
func (s sheet) colourOf(place int) color.NRGBA {
	if s.colour == s.test {
		return chart.Palette[s.markerOf(place)]
	}
	return chart.Shade(place, s.count(s.colour))
}

// markerOf takes a place among the sheet's tests. A marker stands for nothing else, and a
// test keeps its own from figure to figure unless another on the sheet has it.
func (s sheet) markerOf(place int) chart.Marker {
	var own []chart.Marker
	for _, level := range s.levels[s.test] {
		marker := chart.Marker(level % len(chart.Palette))
		for len(own) < len(chart.Palette) && slices.Contains(own, marker) {
			marker = (marker + 1) % chart.Marker(len(chart.Palette))
		}
		own = append(own, marker)
	}
	return own[place]
}

// seriesKeys returns the legend of the colours and of the markers.
func (s sheet) seriesKeys() (colours, markers []chart.Key) {
	if s.colour != none {
		for k, label := range s.labels(s.colour, true) {
			key := chart.LineKey(label, s.colourOf(k), chart.Solid)
			if s.colour == s.test {
				key = chart.MarkerKey(label, s.colourOf(k), s.markerOf(k))
			}
			colours = append(colours, key)
		}
	}
	if s.marker != none {
		for k, label := range s.labels(s.marker, true) {
			markers = append(markers, chart.MarkerKey(label, chart.Ink, s.markerOf(k)))
		}
	}
	return colours, markers
}

// whole writes a count with separators.
func whole(count int) string { return chart.Number(float64(count), 15) }

// calibrationNote names the tests whose power rests on simulated p-values, if the others' does not.
func (s sheet) calibrationNote() string {
	tests := map[string][]string{}
	for _, r := range s.rows {
		family, _, _ := strings.Cut(r.Test, ":")
		if r.Calibration != "" && !slices.Contains(tests[r.Calibration], family) {
			tests[r.Calibration] = append(tests[r.Calibration], family)
		}
	}
	if s.column.name != "power" || len(tests) < 2 {
		return ""
	}
	var parts []string
	for _, calibration := range slices.Sorted(maps.Keys(tests)) {
		parts = append(parts, calibration+" for "+prose.List(tests[calibration], "and"))
	}
	return "Calibration: " + strings.Join(parts, "; ") + "."
}

// powerNote says what a reader must know beside a figure's powers.
func (s sheet) powerNote() string {
	if s.column.name != "power" && s.column.name != "theory_power" {
		return ""
	}
	return strings.TrimSpace(s.sizeNote() + " " + traitsNote(s.rows))
}

// sizeNote gives the range of the sizes where the figure does not draw them, and names the tests whose size is too large.
func (s sheet) sizeNote() string {
	const mostNamed = 3
	var sizes []float64
	var oversized []string
	for _, r := range s.rows {
		if !math.IsNaN(r.Size) {
			sizes = append(sizes, r.Size)
		}
		if power.Oversized(r.Size, r.SizeMCSE, r.Alpha) && !slices.Contains(oversized, r.Test) {
			oversized = append(oversized, r.Test)
		}
	}
	if sizes == nil || s.column.isLevel || s.Kind != kindTable && oversized == nil {
		return ""
	}
	note := "Size under h0: " + chart.Fixed(slices.Min(sizes), 3)
	if slices.Max(sizes) > slices.Min(sizes) {
		note += " to " + chart.Fixed(slices.Max(sizes), 3)
	}
	switch {
	case oversized == nil:
		return note + "."
	case len(oversized) > mostNamed:
		return note + ", which overstates the power of " + prose.Count(len(oversized), "test") + "."
	default:
		return note + ", which overstates the power of " + prose.List(oversized, "and") + "."
	}
}

// traitsNote says if any of the rows' powers hold only for fixed traits.
func traitsNote(rows []row) string {
	if slices.ContainsFunc(rows, func(r row) bool { return r.Traits == model.FixedTraits && !math.IsNaN(r.Power) }) {
		return power.FixedTraitsNote
	}
	return ""
}
