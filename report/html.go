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
	Name  string // of its files, if it has any
	Width int    // in points
	SVG   template.HTML
}

func newPicture(name string, d *chart.Drawing) picture {
	var svg strings.Builder
	_ = d.SVG(&svg) // a builder cannot fail
	// The drawing escapes its own text.
	return picture{name, int(d.Width()), template.HTML(svg.String())}
}

// table is a table inside a page. A script sorts, filters and pages the rows.
type table struct {
	Headings []heading
	Rows     [][]string
	Example  string // of a filter
	Omitted  int    // rows too many for the page
}

// heading names a column of a [table].
type heading struct {
	Name, Help string
	Text       bool // not numeric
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
