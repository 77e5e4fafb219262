package report

import (
	"embed"
	"html/template"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/report/internal/chart"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"whole": whole, "count": prose.Count}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

func render(w io.Writer, page string, data any) error {
	return templates().ExecuteTemplate(w, page, data)
}

// picture is a figure inside a page.
type picture struct {
	Name     string // of its files
	HasFiles bool   // or else the page makes one
	Width    int    // in points
	SVG      template.HTML
}

func newPicture(name string, d *chart.Drawing) picture {
	var svg strings.Builder
	_ = d.SVG(&svg) // a builder cannot fail
	// The drawing escapes its own text.
	return picture{Name: name, Width: int(d.Width()), SVG: template.HTML(svg.String())}
}

// table is a table inside a page. A script sorts, filters and pages the rows.
type table struct {
	Headings []heading
	Rows     [][]string
	Name     string // of its download, without the extension
	Omitted  int    // rows too many for the page
}

// heading names a column of a [table].
type heading struct {
	Name, Help string
	Text       bool     // not numeric
	Key        bool     // it stays in view on a narrow screen
	Choices    []choice // by which the rows can be filtered
}

// A choice is an entry of a column, and how figures write it.
type choice struct{ Entry, Label string }

// HasHelp reports whether any column is explained.
func (t table) HasHelp() bool {
	return slices.ContainsFunc(t.Headings, func(h heading) bool { return h.Help != "" })
}

// plainTable takes a row of headings, and then the rest.
func plainTable(name string, rows [][]string) table {
	t := table{Name: name, Rows: rows[1:]}
	for _, title := range rows[0] {
		t.Headings = append(t.Headings, heading{Name: title, Text: true})
	}
	return t
}

// pageRows is the number of a table's rows that show at a time.
const pageRows = 25

// First returns the rows that show before any script runs.
func (t table) First() [][]string { return t.Rows[:min(len(t.Rows), pageRows)] }

// Rest returns the rows that only the script shows.
func (t table) Rest() [][]string { return t.Rows[len(t.First()):] }

// withoutBlankColumns removes the columns that no row has an entry in.
func (t table) withoutBlankColumns() table {
	for column := range slices.Backward(t.Headings) {
		if len(t.Rows) == 0 || slices.ContainsFunc(t.Rows, func(row []string) bool { return row[column] != "" }) {
			continue
		}
		t.Headings = slices.Delete(t.Headings, column, column+1)
		for k, row := range t.Rows {
			t.Rows[k] = slices.Delete(row, column, column+1)
		}
	}
	return t
}

// significant writes a number for a table, in a form that programs read too. NaN is blank.
func significant(v float64, digits int) string {
	size := math.Abs(v)
	if math.IsNaN(v) {
		return ""
	} else if size >= math.Pow10(digits-1) && size < 1e15 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', digits, 64)
}

// decimals is [significant] for a fixed number of decimals.
func decimals(v float64, places int) string {
	if math.IsNaN(v) {
		return ""
	}
	return decimal.Fixed(v, places)
}
