package netfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

var (
	asMatrix = table.Reading{Option: option.Set("Format", "matrix"), If: "it is an adjacency matrix"}
	asEdges  = table.Reading{Option: option.Set("Format", "edges"), If: "each row is an edge"}
	noHeader = table.Reading{Option: option.Set("Header", "no"), If: "the first row is an edge"}
)

func withHeader(condition string) table.Reading {
	return table.Reading{Option: option.Set("Header", "yes"), If: condition}
}

var shellWord = regexp.MustCompile(`^[\w.]+$`)

// withColumns returns the reading from these columns. It gives a number for a name that would need quotes.
func (l *edgeList) withColumns(condition string, columns ...int) table.Reading {
	var names []string
	for _, c := range columns {
		name := l.table.Heading(c)
		if !shellWord.MatchString(name) {
			name = strconv.Itoa(c + 1)
		}
		names = append(names, name)
	}
	return table.Reading{Option: option.Set("Columns", strings.Join(names, ",")), If: condition}
}

// checkFirstRow refuses a table whose first row may or may not be an edge.
func (l *edgeList) checkFirstRow(top table.Row) error {
	t, first := l.table, l.head[0]
	if l.options.Header != nil || l.nodes.numbered > 0 || t.IsParquet() {
		return nil
	}
	if top.Line == first.Line {
		declared, counts := l.countedNodes(first)
		switch {
		case counts:
			skipped := withHeader("it does")
			skipped.With = option.Set("N", strconv.Itoa(declared))
			return t.Unclear(first.Line, "the first row may count the nodes and edges", skipped, noHeader)
		case !namesEnds(t.Header) && l.options.Nodes == "" && l.options.Pairs == "" && len(l.edges) > 1 && l.standsAlone(first):
			return t.Unclear(first.Line, "the first row may be a header or an edge", withHeader("it names the columns"), noHeader)
		}
		return nil
	}
	a, b := t.Heading(l.from), t.Heading(l.to)
	from, to := l.nodes.find([]byte(a)), l.nodes.find([]byte(b))
	if from >= 0 && to >= 0 && isName(a) && (namesEnds(t.Header) || !holdsNumbers(l.head, 2)) {
		cause := fmt.Sprintf("the header's %s and %s are also nodes", prose.Quote(a), prose.Quote(b))
		return t.Unclear(l.nodes.line(int(from)), cause, withHeader("they are (but remove a repeated header)"), noHeader)
	}
	return nil
}

// countedNodes reports whether a row holds the number of edges below it, listed
// once or twice, and a number n that is no less than any node's.
func (l *edgeList) countedNodes(row table.Row) (n int, ok bool) {
	var numbers []int
	for _, cell := range row.Cells[:min(len(row.Cells), 3)] {
		numbers = append(numbers, wholeNumber(cell))
	}
	k := slices.IndexFunc(numbers, func(m int) bool { return m == l.rows-1 || 2*m == l.rows-1 })
	if k < 0 || l.rows < 5 || len(numbers) < 2 || numbers[0] == numbers[1] && l.nodes.find([]byte("0")) < 0 { // a harmless loop
		return 0, false
	}
	m := numbers[k]
	n = slices.Max(slices.Delete(numbers, k, k+1))
	larger := func(name string) bool { return wholeNumber(name) > n && wholeNumber(name) != m }
	return n, n+2 >= l.nodes.Len() && !slices.ContainsFunc(l.nodes.names, larger)
}

// standsAlone reports whether the first row has names that no other row has, and
// that could be a header.
func (l *edgeList) standsAlone(row table.Row) bool {
	a, b := row.Cell(l.from), row.Cell(l.to)
	recurs := func(node int32) bool {
		return slices.ContainsFunc(l.edges[1:], func(e network.Edge) bool { return e.From == node || e.To == node })
	}
	// The first row's nodes are the first two.
	if a == "0" && countsUp(row.Cells) && !l.table.IsSpaced() { // as are pandas's default names
		return !recurs(0) && (l.width > 2 || l.rows > l.nodes.Len()+1 || !recurs(1) && l.nodes.find([]byte("2")) < 0)
	}
	numbered := strings.ContainsAny(a, "0123456789") && strings.ContainsAny(b, "0123456789")
	lettered := len(a+b) == 2 && len(l.head[len(l.head)-1].Cell(l.from)) == 1 && !slices.Contains([]string{"ij", "uv", "xy"}, a+b)
	return !numbered && !lettered && !slices.ContainsFunc(row.Cells, table.IsNumber) && !recurs(0) && !recurs(1)
}

// checkZeros refuses a table in which 0 may or may not mean that there is no edge.
// It plainly does under the name of a weight, and in a nameless column of
// amounts or of all pairs.
func (l *edgeList) checkZeros() error {
	if l.options.Columns != nil {
		return nil
	}
	n, doubtful := l.nodes.Len(), -1
	allPairs := slices.Contains([]int{n * (n - 1) / 2, n * (n + 1) / 2, n * (n - 1), n * n}, l.rows)
	nameless := l.weight >= 0 && !isName(l.table.Heading(l.weight))
	if nameless && l.zero > 0 && !allPairs && !profileOf(l.head, l.weight).amount {
		doubtful = l.weight
	}
	for c := rowNameColumns(l.table); c < l.width && allPairs && l.weight < 0 && n > 3; c++ {
		cells := column(l.head, c)
		if c != l.from && c != l.to && holdsNumbers(l.head, c) && !countsUp(cells) && slices.ContainsFunc(cells, isZero) {
			doubtful = c
		}
	}
	if doubtful < 0 {
		return nil
	}
	return l.table.Unclear(0, fmt.Sprintf("it is unclear what 0 means in column %d", doubtful+1),
		l.withColumns("it means no edge", l.from, l.to, doubtful), l.withColumns("every row is an edge", l.from, l.to))
}

func isZero(cell string) bool {
	value, ok := table.Value(cell)
	return ok && value == 0
}
