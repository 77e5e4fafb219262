package netfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// edgeList reads a table with a row for each edge.
type edgeList struct {
	*draft
	table            *table.Table
	from, to, weight int  // columns; weight is -1 if there is none
	dictionaries     bool // the third field is networkx's dictionary of attributes
	width            int
	rows             int
}

func (d *draft) parseEdgeList(t *table.Table, options Options) error {
	d.format, d.undeclared = "edge list", true
	declaredEdges, err := d.readSizeComment()
	if err != nil {
		return err
	}
	inDoubt := findEdgesHeader(t, options)
	l := &edgeList{draft: d, table: t, width: t.Width()}
	if err := l.chooseColumns(options.Columns); err != nil {
		return err
	}
	var first table.Row
	if inDoubt {
		first = t.Head[0]
	}
	for t.Next() {
		if err := l.readRow(); err != nil {
			return err
		}
	}
	if t.Err() != nil {
		return t.Err()
	}
	if declaredEdges >= 0 && l.rows != declaredEdges {
		return d.Errorf(1, "the file declares %s but has %d: it is truncated, or was edited (then correct this line)", prose.Count(declaredEdges, "edge"), l.rows)
	}
	if inDoubt {
		l.noticeFirstRow(first, options)
	}
	if t.Header != nil && d.nodes.numbered == 0 {
		if i := d.nodes.find([]byte(t.Header[l.from])); i >= 0 && namesEnds(t.Header) && options.Header == nil && d.nodes.find([]byte(t.Header[l.to])) >= 0 {
			return d.Errorf(d.nodes.line(int(i)), "the header's %s and %s are also nodes: remove a repeated header, or give --header yes or --header no", prose.Quote(t.Header[l.from]), prose.Quote(t.Header[l.to]))
		}
	}
	return nil
}

var declaredSize = regexp.MustCompile(`^"?# nodes 1 to (\d+)[,;\t] ?edges (\d+)\b`)

// readSizeComment takes the nodes from the comment that [Write] leaves, and
// returns its number of edges, or -1.
func (d *draft) readSizeComment() (int, error) {
	size := declaredSize.FindStringSubmatch(d.Start)
	if size == nil {
		return -1, nil
	}
	d.undeclared = false
	return wholeNumber(size[2]), d.declareNumbered(size[1], 1)
}

func (l *edgeList) chooseColumns(chosen []string) error {
	t := l.table
	l.from, l.to = endColumns(t)
	l.weight = -1
	if chosen != nil {
		return l.takeColumns(chosen)
	}
	if t.Header != nil && (l.width < 2 || l.width == 2 && slices.ContainsFunc(t.Header, isWeight)) {
		return t.Errorf(0, "an edge list needs two ends, but there is only one column of nodes in %s", prose.QuoteAll(t.Header))
	}
	switch {
	case len(t.Head) > 0 && strings.HasPrefix(t.Head[0].Cell(2), "{"):
		l.dictionaries = true
		return nil
	case t.Header == nil && holdsNumbers(t.Head, 2):
		l.weight = 2
	}
	if t.Header == nil && l.width > 2 && len(t.Head) > 4 && countsUp(column(t.Head, 0)) {
		t.Noticef(0, "took the first column as ends of edges; if it numbers the rows, give --columns 2,3")
	}
	return l.sortOtherColumns()
}

// sortOtherColumns finds the weight among the columns beside the ends, and reports the rest.
func (l *edgeList) sortOtherColumns() error {
	t := l.table
	var ignored []string
	for c := range l.width {
		name := plain(columnName(t, c))
		switch {
		case c == l.from || c == l.to || c == l.weight:
		case l.weight < 0 && (name == "weight" || weightWord.MatchString(name) && holdsNumbers(t.Head, c) && !slices.ContainsFunc(t.Header, isWeight)):
			l.weight = c
		case c >= len(t.Header) || t.Header[c] != "":
			ignored = append(ignored, columnName(t, c))
		}
	}
	if len(ignored) > 0 && !namesEnds(t.Header) && l.endsAreImplausible() {
		return t.Errorf(0, "this is neither a plain edge list nor a plain matrix: give --columns FROM,TO, or --input matrix")
	}
	if len(ignored) > 0 {
		t.Noticef(0, "took the ends from %s and ignored %s; --columns FROM,TO[,WEIGHT] chooses others", prose.QuoteAll([]string{columnName(t, l.from), columnName(t, l.to)}), prose.QuoteAll(ignored))
	}
	return nil
}

// endsAreImplausible reports whether the first rows are mostly loops, or all join 0 and 1.
func (l *edgeList) endsAreImplausible() bool {
	loops, binary := 0, 0
	for _, row := range l.table.Head {
		from, to := row.Cell(l.from), row.Cell(l.to)
		if from == to {
			loops++
		}
		if (from == "0" || from == "1") && (to == "0" || to == "1") {
			binary++
		}
	}
	rows := len(l.table.Head)
	return rows > 2 && (2*loops > rows || binary == rows)
}

func isWeight(name string) bool { return plain(name) == "weight" }

func (l *edgeList) takeColumns(chosen []string) (err error) {
	if len(chosen) < 2 || len(chosen) > 3 {
		return fmt.Errorf("--columns takes two ends and optionally a weight, not %s", prose.Count(len(chosen), "column"))
	}
	columns := []*int{&l.from, &l.to, &l.weight}
	for k, name := range chosen {
		if *columns[k], err = chooseColumn(l.table, name); err != nil {
			return err
		}
	}
	if l.from == l.to {
		return l.Errorf(0, "--columns names the same column for both ends")
	}
	return nil
}

var weightEntry = regexp.MustCompile(`['"]weight['"]: (?:np\.\w+\()?['"]?([^,})'"]+)`)

func (l *edgeList) readRow() (err error) {
	t := l.table
	if len(t.Fields) != l.width {
		if err := l.checkWidth(); err != nil {
			return err
		}
	}
	var e network.Edge
	if l.nodes.numbered > 0 {
		e, err = l.numberedEdge(t.Field(l.from), t.Field(l.to), t.Line)
	} else {
		e, err = l.nodes.ends(t.Field(l.from), t.Field(l.to), t.Line)
	}
	if err != nil {
		return err
	}
	l.rows++
	if l.weight >= 0 {
		err = l.addWeighted(e, t.Field(l.weight))
	} else if entry := l.dictionaryWeight(); entry != nil {
		err = l.addWeighted(e, entry[1])
	} else {
		l.add(e)
	}
	if err != nil {
		return t.Errorf(t.Line, "%w", err)
	}
	return nil
}

func (l *edgeList) dictionaryWeight() [][]byte {
	if !l.dictionaries || len(l.table.Field(2)) <= len("{}") {
		return nil
	}
	return weightEntry.FindSubmatch(l.table.Field(2))
}

// checkWidth refuses a row of unusual length, unless that can only be a gap at
// its end. Names with spaces and lists of neighbours would be misread.
func (l *edgeList) checkWidth() error {
	t := l.table
	extra := slices.ContainsFunc(t.Fields[min(l.width, len(t.Fields)):], func(field []byte) bool { return len(field) > 0 })
	optionalWeight := l.width == 3 && l.weight == 2
	if len(t.Fields) < 2 || !extra && (optionalWeight || !t.IsSpaced() && (t.Header != nil || len(t.Fields) > l.width)) {
		return nil
	}
	return t.Errorf(t.Line, "the row has %d fields where others have %d: list one edge a row, with quotes around names that hold the separator", len(t.Fields), l.width)
}
