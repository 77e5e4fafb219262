package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"simstudy/design"
	"simstudy/internal/kernel"
	"simstudy/power"
	"simstudy/report/internal/chart"
)

// The most sheets that one figure may take.
const (
	maxRequestedSheets = 24
	maxSuggestedSheets = 6
)

// figure is a sheet with the name of its files.
type figure struct {
	sheet
	name string
	note string
}

// requests returns the figures that the design lists or, without any, those that suit the results.
func (d *dataset) requests(listed []design.Figure) []request {
	var requests []request
	for _, f := range listed {
		requests = append(requests, request{Figure: f, maxSheets: maxRequestedSheets})
	}
	if requests != nil {
		return requests
	}
	suggest := func(f design.Figure, sheets int, keep func(row) bool) {
		if slices.ContainsFunc(d.rows, keep) {
			requests = append(requests, request{f, keep, true, sheets})
		}
	}
	tested := d.testsWith(func(r row) bool {
		return !math.IsNaN(r.Power) || !math.IsNaN(r.TheoryPower) || r.Undefined == r.Replicates
	})
	described := d.testsWith(func(r row) bool { return !tested(r) && r.SD > 0 })
	oneCell := !slices.ContainsFunc(d.dimensions[:d.test], func(dim dimension) bool { return len(dim.values) > 1 })

	distinct := func(r row) bool { return tested(r) && !d.repeatsOneMotif(r.Test) }
	suggest(design.Figure{Kind: kindPower}, maxSuggestedSheets, distinct)
	suggest(design.Figure{Kind: kindQQ}, 2, func(r row) bool { return tested(r) && (r.UnderNull || oneCell) && !math.IsNaN(r.KS) })
	suggest(design.Figure{Kind: kindLine, Y: "accuracy"}, 2, d.accuracyRows())
	n := d.find("n")
	if n != none && len(d.dimensions[n].values) > 1 {
		suggest(design.Figure{Kind: kindRate}, 2, described)
	}
	suggest(design.Figure{Kind: kindHistogram}, 1, described)
	if len(d.dimensions[d.test].labels) > 2 {
		suggest(design.Figure{Kind: kindCorrelation}, 1, d.testsWith(func(r row) bool { return r.SD > 0 }))
	}
	return requests
}

// repeatsOneMotif reports whether a row is the χ² of a single motif, which rejects just when that motif does.
func (d *dataset) repeatsOneMotif(name string) bool {
	family, isSum := strings.CutSuffix(name, ":chi2")
	rows := 0
	for _, other := range d.dimensions[d.test].labels {
		rows += kernel.Bit(power.NamesRow(family, other))
	}
	return isSum && rows == 2
}

// testsWith returns a filter for all rows of the tests that have a row that passes.
func (d *dataset) testsWith(passes func(row) bool) func(row) bool {
	found := make([]bool, len(d.dimensions[d.test].labels))
	for _, r := range d.rows {
		found[r.levels[d.test]] = found[r.levels[d.test]] || passes(r)
	}
	return func(r row) bool { return found[r.levels[d.test]] }
}

// accuracyRows keeps the first row of each test that recovers labels, as its rows share one fit.
func (d *dataset) accuracyRows() func(row) bool {
	first := map[string]string{}
	return d.testsWith(func(r row) bool {
		family, _, _ := strings.Cut(r.Test, ":")
		if math.IsNaN(r.Accuracy) {
			return false
		}
		first[family] = cmp.Or(first[family], r.Test)
		return first[family] == r.Test
	})
}

// figures resolves the requests into sheets, and names them.
func (d *dataset) figures(requests []request) ([]figure, error) {
	taken := map[string]bool{} // in lower case, as some file systems compare them
	for _, r := range requests {
		taken[strings.ToLower(r.Name)] = true
	}
	var figures []figure
	for k, r := range requests {
		v, err := d.newView(r)
		if err != nil {
			return nil, fmt.Errorf("figure %d: %w", k+1, err)
		}
		sheets, note := v.sheets()
		for number, s := range sheets {
			stem := cmp.Or(r.Name, v.defaultName())
			if len(sheets) > 1 {
				stem = fmt.Sprintf("%s-%0*d", stem, len(whole(len(sheets))), number+1)
			}
			name := stem
			for repeat := 2; name != r.Name && taken[strings.ToLower(name)]; repeat++ {
				name = fmt.Sprintf("%s_%d", stem, repeat)
			}
			taken[strings.ToLower(name)] = true
			figures = append(figures, figure{s, name, note})
		}
	}
	return figures, nil
}

func (v *view) defaultName() string {
	switch v.Kind {
	case kindLine:
		return v.column.name
	case kindRate, kindTable:
		return v.column.name + "-" + v.Kind
	default:
		return v.Kind
	}
}

func (v *view) defaultTitle() string {
	switch {
	case v.Kind == kindQQ || v.Kind == kindHistogram:
		return "The law of z against its limit"
	case v.Kind == kindROC:
		return "Power against size"
	case v.Kind == kindCorrelation:
		return "Correlations between the statistics"
	case v.Kind == kindTable || v.acrossText():
		return v.column.label
	default:
		return v.column.label + " against " + v.dimensions[v.x].symbol()
	}
}

// draw lays the figure out.
func (f figure) draw(details *details) *chart.Drawing {
	c := &chart.Figure{Title: cmp.Or(f.Title, f.defaultTitle()), Subtitle: f.subtitle(), Width: float64(f.Width), Height: float64(f.Height)}
	switch f.Kind {
	case kindQQ:
		f.drawQQ(c, details)
	case kindROC:
		f.drawROC(c, details)
	case kindHistogram:
		f.drawHistograms(c, details)
	case kindCorrelation:
		f.drawCorrelations(c, details)
	case kindTable:
		f.drawTable(c)
	default:
		f.drawCurves(c)
	}
	c.Note = strings.Join([]string{c.Note, f.powerNote(), replicatesNote(f.rows), f.note}, " ")
	if f.Partial {
		c.Title += " (partial results)"
	}
	return c.Draw()
}

// replicatesNote says how many replicates lie behind some rows.
func replicatesNote(rows []row) string {
	if len(rows) == 0 {
		return ""
	}
	note := replicateRange(rows) + " replicates a cell."
	if slices.ContainsFunc(rows, func(r row) bool { return r.Undefined > 0 }) {
		note += " Those whose statistic is undefined are left out."
	}
	return note
}

func replicateRange(rows []row) string {
	fewest, most := math.MaxInt, 0
	for _, r := range rows {
		fewest, most = min(fewest, r.Replicates), max(most, r.Replicates)
	}
	if fewest >= most {
		return whole(most)
	}
	return whole(fewest) + " to " + whole(most)
}
