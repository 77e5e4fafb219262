package netfile

import (
	"cmp"
	"fmt"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// checkSides reads an edge list that declares two modes as such. It doubts one in which no name stands in both
// columns, and refuses it if its header has a different noun for each while they have their own names or numbers.
func (l *edgeList) checkSides(size declaredSize) error {
	const fewestRows = 10
	if size.twoMode {
		return l.numberAsDeclared(size)
	}
	if l.twoModes || l.options.Graph != network.Undirected || l.rows < fewestRows || size.numbered {
		return nil
	}
	rows, rowsGapless := l.side(func(e network.Edge) int32 { return e.From })
	columns, columnsGapless := l.side(func(e network.Edge) int32 { return e.To })
	smaller, larger := min(rows, columns), max(rows, columns)
	apart := rows+columns == l.nodes.Len()
	nouns := !l.named && l.table.Header != nil && !areDefaultNames(l.table.Header[l.from:])
	switch {
	case smaller < 2:
	case nouns && (apart || rowsGapless && columnsGapless && larger == l.nodes.Len() && 5*smaller < 4*larger):
		cause := fmt.Sprintf("%s each have their own names or numbers, as in a two-mode network of %d + %d nodes", l.endNames(), rows, columns)
		return l.table.Unclear(0, cause, table.Reading{Option: asBipartite, If: "they are nodes of two kinds"}, l.withColumns("they are of one kind", l.from, l.to))
	case apart:
		l.Noticef(0, "no name stands in both columns, so this may be a network of two modes; if it is, give %s", l.options.spell(asBipartite))
	}
	return nil
}

// numberAsDeclared takes each column as numbered from 1, up to any size that the file gives.
func (l *edgeList) numberAsDeclared(size declaredSize) error {
	rows, columns := 0, 0
	for k, e := range l.edges {
		from, to := wholeNumber(l.nodes.Name(int(e.From))), wholeNumber(l.nodes.Name(int(e.To)))
		if min(from, to) < 1 || max(from, to) > maxNodes {
			return l.Errorf(l.nodes.line(int(max(e.From, e.To))), "each mode must be numbered from 1, up to %d", maxNodes)
		}
		l.edges[k], rows, columns = network.Edge{From: int32(from - 1), To: int32(to - 1)}, max(rows, from), max(columns, to)
	}
	if size.nodes != "" {
		rows, columns = wholeNumber(size.nodes), wholeNumber(size.columns)
	}
	if min(rows, columns) < 1 || rows+columns > min(maxNodes, 1_000_000+100*l.rows) {
		return l.Errorf(1, "%d edges cannot stand for %d + %d nodes: correct the numbers", l.rows, rows, columns)
	}
	return l.separateModes(Numbered(rows), Numbered(columns))
}

// side counts the nodes at one end of the edges, and reports whether they are numbered from 0 or 1 without a gap.
func (l *edgeList) side(end func(network.Edge) int32) (size int, gapless bool) {
	seen, numbers := make([]bool, l.nodes.Len()), []int{}
	for _, e := range l.edges {
		if !seen[end(e)] {
			seen[end(e)], numbers = true, append(numbers, wholeNumber(l.nodes.Name(int(end(e)))))
		}
	}
	slices.Sort(numbers)
	size = len(numbers)
	return size, size > 0 && (numbers[0] == 0 || numbers[0] == 1) && numbers[size-1] == numbers[0]+size-1
}

const incidenceMatrix = "incidence matrix"

// findMatrixModes recognises an incidence matrix: one that is oblong, or whose
// rows and columns have different names. The user may vouch for a square one.
func (d *draft) findMatrixModes(m matrixLayout, line int, vouched bool) error {
	rows := d.nodes.Len()
	named := m.rowNames == 1 && m.names != nil
	mismatch := m.firstMismatch(d.nodes.names)
	madeUp := named && (areDefaultNames(m.names) || countsUp(d.nodes.names))
	// Row numbers beside names explain a difference, but two sets of numbers may be two modes.
	explained := madeUp && (isName(m.names[0]) || isName(d.nodes.Name(0)) || m.firstCells().symmetric)
	signs := m.firstCells()
	switch {
	case d.options.Graph == network.Bipartite:
	case rows != m.size && named && mismatch < 0 && !madeUp:
		return m.checkSquare(d.Source, line, rows)
	case rows != m.size && (!named || madeUp) && (signs.hollow || m.size <= 3 && !signs.binary):
		return d.At(line, option.Errorf("the matrix has %d columns but %d rows: it is truncated, or else give %s if it has two modes, or %s if it lists edges",
			m.size, rows, asBipartite, option.Set("Columns", "FROM,TO")))
	case rows != m.size:
	case mismatch < 0 || vouched || explained:
		return nil
	case signs.hollow && signs.symmetric || mismatch > 0:
		return d.At(0, option.Errorf("rows and columns have different names, such as %s and %s: give %s if they are two modes, or %s if they are the same nodes in the same order",
			prose.Quote(d.nodes.Name(mismatch)), prose.Quote(m.names[mismatch]), asBipartite, asMatrix.Option))
	}
	rowNodes, columnNodes, err := m.modes(d.nodes)
	if err != nil {
		return err
	}
	d.format = incidenceMatrix
	return d.separateModes(rowNodes, columnNodes)
}

// modes returns the rows and the columns of a matrix as two sets of nodes, given the rows as they were read.
func (m matrixLayout) modes(read *Nodes) (rows, columns *Nodes, err error) {
	rows, columns = read, Numbered(m.size)
	if m.rowNames == 0 {
		rows = Numbered(read.Len())
	}
	if len(m.names) == m.size {
		columns = &Nodes{source: read.source}
		for _, name := range m.names {
			err = cmp.Or(err, columns.declare(name, 1))
		}
	}
	return rows, columns, err
}
