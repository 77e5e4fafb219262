package netfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// ReadLabels reads the blocks of a block model from a column of a nodes file.
// It returns the distinct values in order, and each node's index among them.
// The default column is the only attribute, or else "block". The file must hold
// exactly the given nodes; if nodes is nil, its own are taken, sorted by name.
func ReadLabels(path string, nodes *Nodes, column string) (labels []int32, levels []string, err error) {
	own, err := readNodesFile(path, nodes)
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

// ReadNodes reads a nodes file, which must hold exactly the given nodes. If those are nil, it takes its own, in order.
func ReadNodes(path string, nodes *Nodes) (*Nodes, error) {
	own, err := readNodesFile(path, nodes)
	if err != nil || nodes == nil {
		return own, err
	}
	places, err := own.placesAmong(nodes)
	if err != nil {
		return nil, err
	}
	matched := *nodes
	matched.source, matched.attributes = own.source, own.movedAttributes(places, nodes.Len())
	return &matched, nil
}

func readNodesFile(path string, known *Nodes) (*Nodes, error) {
	all, err := readFile(path, table.Sheet{Usual: "nodes"}, func(s *table.Source) (map[string]*Nodes, error) { return readNodes(s, known, "") })
	return all[""], err
}

// readNodeGroups reads the draft's nodes file, if it has one, as [readNodes] does.
func (d *draft) readNodeGroups(by string) (map[string]*Nodes, error) {
	if d.options.Nodes == "" {
		return nil, nil
	}
	sheet := table.Sheet{Name: d.options.NodesSheet, Usual: "nodes", Option: "NodesSheet"}
	return readFile(d.options.Nodes, sheet, func(s *table.Source) (map[string]*Nodes, error) { return readNodes(s, d.nodes, by) })
}

// readNodes returns the nodes that have each value of the column by, or all under "" if there is no such
// column. The nodes known from the network, if any, help to tell the file's header and its column of names.
func readNodes(s *table.Source, known *Nodes, by string) (map[string]*Nodes, error) {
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
	names, group, parts := nameColumn(t, rows, width, known), columnNamed(t, by), map[string][]table.Row{"": rows}
	if group >= 0 {
		clear(parts)
		for _, row := range rows {
			parts[groupName(row.Cell(group))] = append(parts[groupName(row.Cell(group))], row)
		}
	}
	all := map[string]*Nodes{}
	for _, value := range slices.Sorted(maps.Keys(parts)) {
		if group >= 0 && value == "" {
			return nil, t.Errorf(parts[""][0].Line, "the node has no %s: fill it in", prose.Quote(by))
		}
		if all[value], err = nodesOfRows(t, parts[value], width, names); err != nil {
			return nil, err
		}
	}
	return all, nil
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
	if isTotal(last.Cell(names)) {
		return nil, t.Errorf(last.Line, totalRow)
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

// modeColumn names the attribute of a nodes file that says "row" or "column".
const modeColumn = "mode"

// Space returns the space of the nodes, given its kind and any rows. Without
// those, a bipartite one needs an attribute that says "row" for the first nodes and "column" for the rest.
func (n *Nodes) Space(known network.Space) (network.Space, error) {
	known.Nodes = n.Len()
	if known.Kind != network.Bipartite || known.Rows > 0 {
		return known, nil
	}
	for _, a := range n.attributes {
		isRow := func(cell placedText) bool { return strings.EqualFold(cell.text, rowMode) }
		known.Rows = slices.IndexFunc(a.cells, func(cell placedText) bool { return !isRow(cell) })
		if known.Rows > 0 && !slices.ContainsFunc(a.cells[known.Rows:], func(cell placedText) bool { return !strings.EqualFold(cell.text, columnMode) }) {
			return known, nil
		}
	}
	return known, n.source.Errorf(0, "the modes are not known: list the rows first, and add a column %s that says %s or %s", modeColumn, rowMode, columnMode)
}

const totalRow = "this looks like a row of totals, not a node: remove it"

func isTotal(name string) bool { return strings.EqualFold(strings.TrimSuffix(name, ":"), "total") }
