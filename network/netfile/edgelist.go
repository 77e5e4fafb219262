package netfile

import (
	"cmp"
	"slices"
	"strings"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// rowsPerStride is how many rows are sampled before the distance between them doubles.
const rowsPerStride = 1 << 12

// edgeList reads a table with a row for each edge.
type edgeList struct {
	*draft
	table *table.Table
	head  []table.Row // the first rows below the header

	from, to, weight int  // columns; weight is -1 if there is none
	named            bool // the header or an option names the ends
	dictionaries     bool // the third field is networkx's dictionary of attributes
	width            int
	rows             int
}

func (d *draft) parseEdgeList(t *table.Table, size declaredSize) error {
	options := d.options
	d.format, d.undeclared = "edge list", true
	l := &edgeList{draft: d, table: t, weight: -1}
	top := t.Head[:min(1, len(t.Head))]
	findEdgesHeader(t, options)
	l.head, l.width = t.Head, t.Width()
	if err := cmp.Or(l.chooseColumns(), size.declareNodes(d)); err != nil {
		return err
	}
	l.findGroups()
	doubted := l.width > 2 && options.Columns == nil && !size.numbered && !l.dictionaries && !namesEnds(t.Header) && !namesColumn(t, options.By)
	var sample []table.Row // from all over the table, as the first rows of a sorted one say little
	for t.Next() {
		if err := l.readRow(); err != nil {
			return err
		}
		stride := 1 << (len(sample) / rowsPerStride)
		if doubted && l.rows&(stride-1) == 0 {
			sample = append(sample, t.Row())
		}
	}
	if t.Err() != nil || l.rows == 0 {
		return cmp.Or(t.Err(), size.check(l))
	}
	return cmp.Or(size.check(l), l.checkEnds(sample), l.checkFirstRow(top[0]), l.checkZeros(), l.checkGroups(), l.checkSides(size))
}

func (l *edgeList) chooseColumns() error {
	t := l.table
	if l.options.Columns != nil {
		return l.takeColumns(l.options.Columns)
	}
	l.from, l.to, l.named = endColumns(t)
	by := columnNamed(t, l.options.By)
	if !l.named && by >= 0 && by <= l.to {
		l.from, l.to = l.from+kernel.Bit(by <= l.from), l.to+1
	}
	if t.Header != nil && (l.width < 2 || l.width == 2 && slices.ContainsFunc(t.Header, isWeight)) {
		return t.Errorf(0, "an edge list needs two ends, but there is only one column of nodes in %s", prose.QuoteAll(t.Header))
	}
	l.dictionaries = len(t.Head) > 0 && strings.HasPrefix(t.Head[0].Cell(2), "{")
	if l.dictionaries {
		return nil
	}
	l.weight = slices.IndexFunc(t.Header, isWeight)
	var ignored []string
	for c := range l.width {
		name := t.Heading(c)
		weighs := weightWord.MatchString(plain(name)) && (len(t.Head) < 3 || !countsUp(column(t.Head, c))) || c == l.to+1 && !isName(name)
		switch {
		case c == l.from || c == l.to || c == l.weight || c == by:
		case l.weight < 0 && weighs && holdsNumbers(t.Head, c):
			l.weight = c
		case c >= len(t.Header) || name != "":
			ignored = append(ignored, columnName(t, c))
		}
	}
	if len(ignored) > 0 {
		t.Noticef(0, "took the ends from %s and ignored %s; %s chooses others", l.endNames(), prose.QuoteAll(ignored), l.options.spell(option.Set("Columns", "FROM,TO[,WEIGHT]")))
	}
	return nil
}

func (l *edgeList) endNames() string {
	return prose.QuoteAll([]string{columnName(l.table, l.from), columnName(l.table, l.to)})
}

func (l *edgeList) takeColumns(chosen []string) (err error) {
	if len(chosen) < 2 || len(chosen) > 3 {
		return option.Errorf("%s takes two ends and optionally a weight, not %s", option.Named("Columns"), prose.Count(len(chosen), "column"))
	}
	l.named = true
	columns := []*int{&l.from, &l.to, &l.weight}
	for k, name := range chosen {
		if *columns[k], err = chooseColumn(l.table, name); err != nil {
			return err
		}
	}
	if l.from == l.to {
		return l.At(0, option.Errorf("%s names the same column for both ends", option.Named("Columns")))
	}
	return nil
}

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
	if l.groups != nil {
		if err := l.groups.start(t); err != nil {
			return err
		}
	}
	switch {
	case l.dictionaries:
		return l.addEntry(e, dictionaryWeight(t.Field(2)), t.Line)
	case l.weight >= 0:
		return l.At(t.Line, l.addWeighted(e, t.Field(l.weight)))
	}
	l.add(e)
	return nil
}

// dictionaryWeight returns the weight in text such as {'weight': np.int64(2)}, if there is one.
func dictionaryWeight(text []byte) []byte {
	values := make([]keyValue, 0, 4)
	for entry := range strings.SplitSeq(strings.Trim(string(text), "{}"), ", ") {
		key, value, _ := strings.Cut(entry, ": ")
		value = value[strings.IndexByte(value, '(')+1:]
		values = append(values, keyValue{strings.Trim(key, `'"`), strings.Trim(value, `'")`)})
	}
	return weightAmong(values)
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
