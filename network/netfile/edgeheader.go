package netfile

import (
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// headerWord matches words that are likelier in a header than in a node's name.
var headerWord = regexp.MustCompile(`(?i)(^|[ _.])(id|name|node|vertex|from|to|source|target)($|[ _.])`)

// findEdgesHeader takes the header if there is one, and reports whether the
// first row was left as an edge for want of a sign.
func findEdgesHeader(t *table.Table, options Options) (inDoubt bool) {
	if t.Header != nil || len(t.Head) == 0 || options.Header != nil && !*options.Header {
		return false
	}
	seekHeader(t, func(names []string) bool {
		chosen := options.Columns
		return namesEnds(names) || len(chosen) > 1 && !table.IsNumber(chosen[0]) && slices.Contains(names, chosen[0]) && slices.Contains(names, chosen[1])
	})
	if t.Header != nil {
		return false
	}
	first, rest := t.Head[0], t.Head[1:]
	if options.Header == nil && !firstRowDiffers(t.Head) && !namesColumns(first, rest) {
		return true
	}
	t.TakeHeader()
	if options.Header == nil {
		t.Noticef(first.Line, "took %s as a header; give --header no if it is an edge", prose.Quote(strings.Join(first.Cells, ", ")))
	}
	return false
}

// namesColumns reports whether a row of text reads as names of columns, such as
// "gene1, gene2", where the rows below it do not.
func namesColumns(first table.Row, rest []table.Row) bool {
	a, b := first.Cell(0), first.Cell(1)
	below := append(column(rest, 0), column(rest, 1)...)
	switch {
	case len(rest) == 0 || slices.Contains(below, a) || slices.Contains(below, b):
		return false
	case a == "0" && b == "1": // pandas's default names
		return !slices.ContainsFunc(below, table.IsNumber)
	case areTwins(a, b):
		return !slices.ContainsFunc(below, func(name string) bool { return strings.HasPrefix(plain(name), stem(a)) })
	default:
		return (headerWord.MatchString(a) || headerWord.MatchString(b)) && !slices.ContainsFunc(below, headerWord.MatchString)
	}
}

// noticeFirstRow warns when a first row that was taken as an edge is unlike one.
func (l *edgeList) noticeFirstRow(first table.Row, options Options) {
	a, b := first.Cell(l.from), first.Cell(l.to)
	if options.Nodes != "" || len(l.edges) < 2 || l.nodes.numbered > 0 {
		return
	}
	if table.IsNumber(a) && table.IsNumber(b) {
		if wholeNumber(b) == l.rows-1 && l.rows > 4 && wholeNumber(a) >= l.nodes.Len()-2 {
			l.Noticef(first.Line, "took %s %s as an edge, though it may count the nodes and edges; if so, give --header yes", a, b)
		}
		return
	}
	// The first row's nodes are the first two.
	if !slices.ContainsFunc(l.edges[1:], func(e network.Edge) bool { return e.From < 2 || e.To < 2 }) {
		l.Noticef(first.Line, "took %s and %s as an edge, though neither appears again; give --header yes if they are a header", prose.Quote(a), prose.Quote(b))
	}
}
