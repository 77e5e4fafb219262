package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"simstudy/design"
	"simstudy/power"
	"simstudy/report/internal/chart"
)

// dimension is something that the rows of the summary differ by: an axis, the test or alpha.
type dimension struct {
	name   string
	values []float64 // of its levels, ascending; nil for the test
	labels []string
	text   bool   // its levels have no order
	title  string // in place of its name
}

// row is a row of the summary, with its level in each dimension.
type row struct {
	*power.Summary
	levels []int
}

// dataset is a study's summary, arranged for slicing.
type dataset struct {
	*power.Tables
	dimensions  []dimension // the axes, then test and alpha
	test, alpha int         // their places in dimensions
	rows        []row
}

// subject identifies a test in a cell.
type subject struct {
	cell int
	test string
}

func subjectOf(s power.Subject) subject { return subject{s.Cell, s.Test} }

func newDataset(tables *power.Tables) *dataset {
	axes := len(tables.Axes)
	d := &dataset{Tables: tables, test: axes, alpha: axes + 1, rows: make([]row, len(tables.Summary))}
	for k := range d.rows {
		d.rows[k] = row{Summary: &tables.Summary[k], levels: make([]int, axes+2)}
	}
	for k, axis := range tables.Axes {
		d.addNumeric(axis, func(r row) float64 { return r.Values[k] })
		dim := &d.dimensions[k]
		dim.text = tables.Texts[axis] != nil
		for level := 0; level < len(dim.values) && dim.text; level++ {
			dim.labels[level] = tables.Texts.Spell(axis, dim.values[level])
		}
	}
	tests, levels := dimension{name: design.ByTest, text: true}, map[string]int{}
	for _, r := range d.rows {
		if _, seen := levels[r.Test]; !seen {
			levels[r.Test] = len(tests.labels)
			tests.labels = append(tests.labels, r.Test)
		}
		r.levels[d.test] = levels[r.Test]
	}
	d.dimensions = append(d.dimensions, tests)
	d.addNumeric(design.ByAlpha, func(r row) float64 { return r.Alpha })

	return d
}

func (d *dataset) addNumeric(name string, value func(row) float64) {
	values := make([]float64, len(d.rows))
	for k, r := range d.rows {
		values[k] = value(r)
	}
	slices.Sort(values)
	values = slices.CompactFunc(values, func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) })
	for _, r := range d.rows {
		r.levels[len(d.dimensions)], _ = slices.BinarySearch(values, value(r))
	}
	d.dimensions = append(d.dimensions, dimension{name: name, values: values, labels: levelLabels(values)})
}

// relabelled returns the dataset with other words for some dimensions and levels of text.
func (d *dataset) relabelled(words map[string]string) *dataset {
	copied := *d
	copied.dimensions = slices.Clone(d.dimensions)
	for k := range copied.dimensions {
		dim := &copied.dimensions[k]
		dim.title, dim.labels = words[dim.name], slices.Clone(dim.labels)
		for level, label := range dim.labels {
			family, member, isPart := strings.Cut(label, ":")
			if isPart && words[family] != "" {
				label = words[family] + ":" + member
			}
			dim.labels[level] = cmp.Or(words[dim.labels[level]], label)
		}
	}
	return &copied
}

// find returns the place of a dimension, or none.
func (d *dataset) find(name string) int {
	return slices.IndexFunc(d.dimensions, func(dim dimension) bool { return dim.name == name })
}

// levelLabels writes values as briefly as tells them apart. A grid such as
// 10^−2.5, 10^−2, … is written that way.
func levelLabels(values []float64) []string {
	labels := make([]string, len(values))
	if irrationalPowersOfTen(values) {
		for k, v := range values {
			labels[k] = "10^" + chart.Number(math.Round(4*math.Log10(v))/4, 4)
		}
		return labels
	}
	for digits := 4; ; digits++ {
		for k, v := range values {
			labels[k] = chart.Number(v, digits)
		}
		if digits == 17 || len(slices.Compact(slices.Clone(labels))) == len(labels) {
			return labels
		}
	}
}

// irrationalPowersOfTen reports whether all values are 10^(k/4), and not all are whole powers.
func irrationalPowersOfTen(values []float64) bool {
	fractional := false
	for _, v := range values {
		quarters := 4 * math.Log10(v)
		if !(math.Abs(quarters-math.Round(quarters)) < 1e-9) {
			return false
		}
		fractional = fractional || int(math.Round(quarters))%4 != 0
	}
	return fractional
}

var greekNames = [...]string{
	"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu",
	"xi", "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
}

// symbol returns the dimension's name, as a Greek letter if it spells one.
func (dim dimension) symbol() string {
	if dim.title != "" {
		return dim.title
	}
	k := slices.Index(greekNames[:], dim.name)
	if k >= 0 {
		return string('α' + rune(k))
	}
	if dim.name == "eps" {
		return "ε"
	}
	return dim.name
}

// describe names a level, as in "β = 0.5".
func (dim dimension) describe(level int) string {
	if dim.text {
		return dim.labels[level]
	}
	return dim.symbol() + "\u00a0=\u00a0" + dim.labels[level]
}

// geometric reports whether ascending values are spread more evenly by their logarithms.
func geometric(values []float64) bool {
	last := len(values) - 1
	if last < 1 || !(values[0] > 0) || values[last] < 5*values[0] {
		return false
	}
	if last == 1 {
		return values[1] >= 10*values[0]
	}
	var linear, logarithmic float64 // the widest gaps, as shares of the range
	for k := range last {
		linear = max(linear, (values[k+1]-values[k])/(values[last]-values[0]))
		logarithmic = max(logarithmic, math.Log(values[k+1]/values[k])/math.Log(values[last]/values[0]))
	}
	return logarithmic < linear
}

// spread picks at most count of the items, evenly and with both ends. One alone is the last.
func spread[T any](items []T, count int) []T {
	if len(items) <= count {
		return items
	}
	if count == 1 {
		return items[len(items)-1:]
	}
	picked := make([]T, count)
	for k := range picked {
		picked[k] = items[(k*(len(items)-1)+(count-1)/2)/(count-1)]
	}
	return picked
}
