package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"simstudy/design"
	"simstudy/internal/prose"
	"simstudy/power"
)

// The most rows that a page holds, so that it opens at once whatever the study's size.
const (
	maxSummaryRows = 20_000
	maxListedRows  = 1000
)

// overview is what both the index and a study's own page say of it.
type overview struct {
	Name, Description string
	Partial           bool
	Cells             int
	Tests             []string
	Replicates        string
	Levels, Theory    check
	UndefinedCount    int
	TraitsNote        string
}

// check is a [finding] as a page shows it.
type check struct {
	Comparisons, Flagged int
	Quantities           string // that were compared
	Table                table
}

// studyPage fills study.html.
type studyPage struct {
	overview
	Program, Design, Methods string
	Files                    []string // of the tables
	Seed                     uint64
	Sampler                  int
	Words                    []design.Statement
	Figures                  []picture
	Summary                  table
	Undefined                table
}

func (s *study) overview(levels, theory finding) overview {
	o := overview{
		Name: cmp.Or(s.Name, "Study"), Description: s.design.Description, Partial: s.Partial,
		Tests: s.dimensions[s.test].labels, Replicates: replicateRange(s.rows),
		Levels: s.check(levels, "nominal"), Theory: s.check(theory, "theory"), TraitsNote: traitsNote(s.rows),
	}
	for k, r := range s.rows {
		if k == 0 || r.Cell != s.rows[k-1].Cell {
			o.Cells++
		}
	}
	for _, u := range s.Undefined {
		o.UndefinedCount += u.Count
	}
	return o
}

func (s *study) page(figures []picture) studyPage {
	levels, theory := s.checkLevels(), s.checkTheory()
	p := studyPage{
		overview: s.overview(levels, theory),
		Program:  s.Program, Design: s.Design, Seed: s.Seed, Sampler: s.Sampler,
		Figures: figures, Summary: s.summaryTable(levels, theory), Undefined: s.undefinedTable(),
	}
	if s.design.Axes != nil {
		p.Words = s.design.Words()
	}
	p.Methods = s.methods(p.Words)
	return p
}

// subjectHeadings returns the columns that say which cell and test a row is about, and then more.
func (d *dataset) subjectHeadings(more ...heading) []heading {
	var headings []heading
	for _, dim := range d.dimensions[:d.alpha] {
		headings = append(headings, dim.heading())
	}
	return append(headings, more...)
}

func (dim dimension) heading() heading {
	const mostChoices = 200
	h := heading{Name: dim.name, Text: dim.text}
	for level := 0; level < len(dim.labels) && len(dim.labels) > 1 && len(dim.labels) <= mostChoices; level++ {
		c := choice{dim.labels[level], dim.labels[level]}
		if !dim.text {
			c.Entry = significant(dim.values[level], 6)
		}
		h.Choices = append(h.Choices, c)
	}
	return h
}

func (d *dataset) subjectEntries(values []float64, test string, more ...string) []string {
	entries := make([]string, 0, len(values)+1+len(more))
	for k, v := range values {
		entries = append(entries, significant(v, 6))
		if d.dimensions[k].text {
			entries[k] = d.Texts.Spell(d.Axes[k], v)
		}
	}
	return append(append(entries, test), more...)
}

func (d *dataset) check(f finding, expected string) check {
	t := table{
		Name: expected,
		Headings: d.subjectHeadings(
			heading{Name: "alpha"}, heading{Name: "quantity", Text: true}, heading{Name: "simulated"}, heading{Name: expected},
			heading{Name: "p", Help: "The chance of so large a gap from Monte Carlo error alone"},
		),
		Omitted: max(0, len(f.flagged)-maxListedRows),
	}
	for _, c := range f.flagged[:len(f.flagged)-t.Omitted] {
		t.Rows = append(t.Rows, d.subjectEntries(c.Values, c.Test, significant(c.Alpha, 6), c.quantity,
			significant(c.simulated, 4), significant(c.expected, 4), significant(c.p, 2)))
	}
	return check{f.comparisons, len(f.flagged), prose.List(f.quantities, "and"), t}
}

func (d *dataset) undefinedTable() table {
	t := table{
		Name:     "undefined",
		Headings: d.subjectHeadings(heading{Name: "count"}, heading{Name: "replicate", Help: "The first such graph, for simstudy sample --replicate"}, heading{Name: "reason", Text: true}),
		Omitted:  max(0, len(d.Undefined)-maxListedRows),
	}
	for _, u := range d.Undefined[:len(d.Undefined)-t.Omitted] {
		t.Rows = append(t.Rows, d.subjectEntries(u.Values, u.Test, strconv.Itoa(u.Count), decimals(u.First, 0), u.Reason))
	}
	return t
}

// summaryColumn is a column of the page's summary.
type summaryColumn struct {
	name, help string
	entry      func(r row) string
}

func summaryColumns() []summaryColumn {
	return []summaryColumn{
		{"alpha", "The nominal level", func(r row) string { return significant(r.Alpha, 6) }},
		{"power", "The share of graphs rejected, of those on which the statistic has a value", func(r row) string { return decimals(r.Power, powerPlaces(r)) }},
		{"power_lo", "The lower end of a 95% interval for the power", func(r row) string { return decimals(r.PowerLo, powerPlaces(r)) }},
		{"power_hi", "Its upper end", func(r row) string { return decimals(r.PowerHi, powerPlaces(r)) }},
		{"power_mcse", "The Monte Carlo standard error of the power; blank at 0 and 1, where only the interval tells", func(r row) string { return errorOfRate(r.PowerMCSE, r) }},
		{"size", "The same test's rejection rate on graphs from h0", func(r row) string { return decimals(r.Size, powerPlaces(r)) }},
		{"size_mcse", "Its Monte Carlo standard error", func(r row) string { return errorOfRate(r.SizeMCSE, r) }},
		{"theory_power", "The asymptotic power", func(r row) string { return decimals(r.TheoryPower, powerPlaces(r)) }},
		{"replicates", "Graphs drawn", func(r row) string { return strconv.Itoa(r.Replicates) }},
		{"undefined", "Graphs on which the statistic has no value", func(r row) string { return blankZero(r.Undefined) }},
		{"mean", "Of the statistic, as simulated", func(r row) string { return significant(r.Mean, 4) }},
		{"mean_mcse", "Its Monte Carlo standard error", func(r row) string { return significant(r.SD/math.Sqrt(defined(r.Summary)), 2) }},
		{"theory_mean", "Exact, under the truth", func(r row) string { return significant(r.TheoryMean, 4) }},
		{"sd", "Of the statistic, as simulated", func(r row) string { return significant(r.SD, 4) }},
		{"sd_mcse", "Its Monte Carlo standard error", func(r row) string { return significant(r.SDMCSE, 2) }},
		{"theory_sd", "Exact, under the truth", func(r row) string { return significant(r.TheorySD, 4) }},
		{"z_mean", "Mean of the standardised statistic", func(r row) string { return decimals(r.ZMean, 2) }},
		{"z_sd", "Its standard deviation", func(r row) string { return decimals(r.ZSD, 2) }},
		{"ks", "Kolmogorov distance from z to its limit law", func(r row) string { return decimals(r.KS, 3) }},
		{"p_l1", "L1 distance of the p-values from uniform", func(r row) string { return decimals(r.PL1, 3) }},
		{"accuracy", "Mean share of labels recovered", func(r row) string { return decimals(r.Accuracy, 3) }},
	}
}

func errorOfRate(standardError float64, r row) string {
	if standardError == 0 {
		return ""
	}
	return decimals(max(standardError, math.Pow10(-powerPlaces(r))), powerPlaces(r))
}

func blankZero(count int) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

// powerPlaces returns as many decimals as the replicates can resolve.
func powerPlaces(r row) int { return max(3, int(math.Log10(float64(max(1, r.Replicates))))-1) }

// summaryTable lists the summary, flagged rows first if not all fit.
func (d *dataset) summaryTable(findings ...finding) table {
	flags := map[*power.Summary][]string{}
	for _, f := range findings {
		for _, c := range f.flagged {
			flags[c.Summary] = append(flags[c.Summary], c.quantity)
		}
	}
	rows := d.rows
	if len(rows) > maxSummaryRows {
		rows = slices.Clone(rows)
		slices.SortStableFunc(rows, func(a, b row) int { return min(1, len(flags[b.Summary])) - min(1, len(flags[a.Summary])) })
		rows = rows[:maxSummaryRows]
	}
	columns := slices.Insert(summaryColumns(), 0, summaryColumn{"flag", "What is off, beyond Monte Carlo error", func(r row) string {
		return strings.Join(flags[r.Summary], ", ")
	}})
	t := table{Headings: d.subjectHeadings(), Name: "summary", Omitted: len(d.rows) - len(rows)}
	for _, c := range columns {
		t.Headings = append(t.Headings, heading{Name: power.ColumnName(c.name, d.Axes), Help: c.help, Text: c.name == "flag", Key: c.name == "power"})
		if c.name == "alpha" {
			t.Headings[len(t.Headings)-1].Choices = d.dimensions[d.alpha].heading().Choices
		}
	}
	entries := make([]string, len(columns))
	for _, r := range rows {
		for k, c := range columns {
			entries[k] = c.entry(r)
		}
		t.Rows = append(t.Rows, d.subjectEntries(r.Values, r.Test, entries...))
	}
	return t.withoutBlankColumns()
}
