package netfile

import (
	"slices"

	"simstudy/internal/prose"
	"simstudy/network"
	"simstudy/option"
)

// twoModes refuses a network whose edges join nodes of two kinds. The sign,
// a format for the arguments, is what shows it.
func (d *draft) twoModes(line, rows, columns int, sign string, args ...any) error {
	return d.Errorf(line, "this is a two-mode network of %d + %d nodes, which cannot be tested: %w", rows, columns, option.Errorf(sign, args...))
}

// checkSides recognises an edge list that declares two modes, or whose header has
// a different noun for each column while the columns have their own names or numbers.
func (l *edgeList) checkSides(size declaredSize) error {
	if !size.twoMode && (l.named || l.rows < 10 || l.table.Header == nil || areDefaultNames(l.table.Header[l.from:])) {
		return nil
	}
	rows, rowsGapless := l.side(func(e network.Edge) int32 { return e.From })
	columns, columnsGapless := l.side(func(e network.Edge) int32 { return e.To })
	smaller, larger := min(rows, columns), max(rows, columns)
	switch {
	case size.twoMode:
		return l.twoModes(1, max(rows, wholeNumber(size.nodes)), max(columns, wholeNumber(size.columns)), `it is declared "bip"`)
	case smaller > 1 && (rows+columns == l.nodes.Len() || rowsGapless && columnsGapless && larger == l.nodes.Len() && 5*smaller < 4*larger):
		return l.twoModes(0, rows, columns, "%s each have their own names or numbers; if they are nodes of one kind, give %s", l.endNames(), l.withColumns("", l.from, l.to).Option)
	}
	return nil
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

// checkModeAttribute recognises the attribute by which networkx and igraph mark two modes.
func (d *draft) checkModeAttribute() error {
	for _, name := range []string{"bipartite", "type"} {
		a, err := d.nodes.Attribute(name)
		if err != nil || len(d.edges) == 0 {
			continue
		}
		labels, levels, err := a.Levels()
		within := func(e network.Edge) bool { return labels[e.From] == labels[e.To] }
		if err == nil && len(levels) == 2 && !isName(levels[0]) && !slices.ContainsFunc(d.edges, within) {
			rows := len(slices.DeleteFunc(labels, func(label int32) bool { return label > 0 }))
			return d.twoModes(0, rows, d.nodes.Len()-rows, "the attribute %s says so", prose.Quote(a.Name))
		}
	}
	return nil
}

// checkMatrixModes recognises an incidence matrix: one that is oblong, or whose
// rows and columns have different names. The user may vouch for a square one.
func (d *draft) checkMatrixModes(m matrixLayout, line int, vouched bool) error {
	rows := d.nodes.Len()
	named := m.rowNames == 1 && m.names != nil
	mismatch := m.firstMismatch(d.nodes.names)
	madeUp := named && (areDefaultNames(m.names) || countsUp(d.nodes.names))
	// Row numbers beside names explain a difference, but two sets of numbers may be two modes.
	explained := madeUp && (isName(m.names[0]) || isName(d.nodes.Name(0)) || m.firstCells().symmetric)
	switch {
	case rows != m.size && named && mismatch < 0 && !madeUp:
		return m.checkSquare(d.Source, line, rows)
	case rows != m.size:
		return d.twoModes(line, rows, m.size, "the matrix is not square; if it should be, it is truncated, and if it lists edges, give %s", option.Set("Columns", "FROM,TO"))
	case mismatch >= 0 && !vouched && !explained:
		return d.twoModes(0, rows, m.size, "rows and columns have different names, such as %s and %s; if they are the same nodes in the same order, give %s",
			prose.Quote(d.nodes.Name(mismatch)), prose.Quote(m.names[mismatch]), asMatrix.Option)
	}
	return nil
}
