package netfile

import (
	"cmp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// ReadLabels reads the blocks of a block model from a column of a nodes file.
// It returns the distinct values in order, and each node's index among them.
// The default column is the only attribute, or else "block". The file must hold
// exactly the given nodes; if nodes is nil, its own are taken, sorted by name.
func ReadLabels(path string, nodes *Nodes, column string) (labels []int32, levels []string, err error) {
	own, err := readFile(path, table.Sheet{Usual: "nodes"}, func(s *table.Source) (*Nodes, error) { return readNodes(s, nodes) })
	if err != nil {
		return nil, nil, err
	}
	if column == "" && len(own.attributes) == 1 {
		column = own.attributes[0].Name
	}
	attribute, err := own.Attribute(cmp.Or(column, "block"))
	if err != nil {
		return nil, nil, err
	}
	if labels, levels, err = attribute.Levels(); err != nil {
		return nil, nil, err
	}
	places, err := own.placesAmong(nodes)
	if err != nil {
		return nil, nil, err
	}
	if nodes != nil && own.Len() > nodes.Len() {
		return nil, nil, own.source.Errorf(0, "a node is listed twice, in different letter case: remove one")
	}
	return moved(labels, places, len(labels)), levels, nil
}

// readNodes reads a nodes file. The nodes known from the network, if any, help
// to tell its header and the column of names.
func readNodes(s *table.Source, known *Nodes) (*Nodes, error) {
	if known == nil {
		known = new(Nodes)
	}
	t, err := table.New(s, nodesSeparator(s))
	if err != nil {
		return nil, err
	}
	findNodesHeader(t, known)
	var rows []table.Row
	width := t.Width()
	for t.Next() {
		if t.IsSpaced() && len(t.Fields) != width {
			return nil, t.Errorf(t.Line, "the row has %s, not %d: put quotes around values with spaces, and NA for missing ones", prose.Count(len(t.Fields), "field"), width)
		}
		rows = append(rows, t.Row())
	}
	if t.Err() != nil {
		return nil, t.Err()
	}
	if len(rows) == 0 {
		return nil, t.Errorf(0, "the file lists no nodes")
	}
	return nodesOfRows(t, rows, width, nameColumn(t, rows, width, known))
}

// nodesSeparator keeps a plain list of names from being split at their spaces.
func nodesSeparator(s *table.Source) byte {
	first, rest, _ := strings.Cut(strings.TrimSpace(s.Start), "\n")
	if nodeWord.MatchString(plain(first)) && !strings.ContainsAny(first, ",;\t|") && !strings.Contains(rest, `" "`) && len(strings.Fields(first)) == 1 {
		return '\t'
	}
	return 0
}

func findNodesHeader(t *table.Table, known *Nodes) {
	isKnown := func(cell string) bool { return known.find([]byte(cell)) >= 0 }
	isHeader := func(names []string) bool {
		return columnLike(names, nodeWord) >= 0 && !isKnown(names[0]) && !table.IsNumber(names[0])
	}
	seekHeader(t, isHeader)
	if t.Header != nil || len(t.Head) == 0 {
		return
	}
	first, rest := t.Head[0], t.Head[1:]
	recurs := false
	for c, cell := range first.Cells {
		recurs = recurs || cell != "" && slices.Contains(column(rest, c), cell)
	}
	comment := commentHeader(t, isHeader)
	switch {
	case comment != nil && (isHeader(comment) || isKnown(first.Cell(0)) || table.IsNumber(first.Cell(0))):
		t.Header = comment
	case isKnown(first.Cell(0)):
	case firstRowDiffers(t.Head):
		t.TakeHeader()
	case recurs || slices.ContainsFunc(first.Cells, table.IsNumber):
	case t.Width() > 1:
		t.TakeHeader()
		t.Noticef(first.Line, "took the first row as a header, not as a node %s", prose.Quote(first.Cell(0)))
	default:
		t.Noticef(first.Line, "took %s as a node without edges; if it is a header, rename it \"id\"", prose.Quote(first.Cell(0)))
	}
}

// nameColumn returns the column that names the nodes: of the likely ones, the
// first that holds most of the known names.
func nameColumn(t *table.Table, rows []table.Row, width int, known *Nodes) int {
	rank := func(c int) int {
		name := plain(t.Heading(c))
		switch {
		case t.Header == nil:
			return 2
		case strings.HasSuffix(name, "id") && nodeWord.MatchString(name):
			return 0
		case nodeWord.MatchString(name):
			return 1
		case c == 0 && indexWord.MatchString(name) && countsUp(column(rows, 0)):
			return 3 // perhaps only the numbers of the rows
		default:
			return 2
		}
	}
	columns := indices[int](width)
	slices.SortStableFunc(columns, func(a, b int) int { return rank(a) - rank(b) })
	best, most := columns[0], 0
	for _, c := range columns {
		found := map[int32]bool{}
		for _, row := range rows {
			found[known.find([]byte(row.Cell(c)))] = true
		}
		delete(found, -1)
		if len(found) > most {
			best, most = c, len(found)
		}
		if most == known.Len() {
			break
		}
	}
	if best > 0 && rank(best) > 0 {
		t.Noticef(0, "took the nodes' names from %s", prose.Quote(columnName(t, best)))
	}
	return best
}

func nodesOfRows(t *table.Table, rows []table.Row, width, names int) (*Nodes, error) {
	nodes := &Nodes{source: t.Source}
	last := rows[len(rows)-1]
	if strings.EqualFold(strings.TrimSuffix(last.Cell(names), ":"), "total") {
		return nil, t.Errorf(last.Line, "this looks like a row of totals, not a node: remove it")
	}
	for _, row := range rows {
		if err := nodes.declare(row.Cell(names), row.Line); err != nil {
			return nil, err
		}
	}
	for c := range width {
		if c == names || c < len(t.Header) && t.Header[c] == "" {
			continue
		}
		attribute := nodes.addAttribute(columnName(t, c))
		for i, row := range rows {
			attribute.set(i, row.Cell(c), row.Line)
		}
	}
	return nodes, nil
}
