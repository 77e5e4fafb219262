package netfile

import (
	"cmp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// ReadMatrix reads a square matrix of numbers, with or without names for its
// rows and columns. Cells on the diagonal that are not numbers are taken as 0.
func ReadMatrix(path string) ([][]float64, error) { return ReadMatrixOf(network.Undirected, path) }

// ReadMatrixOf is [ReadMatrix] for a kind of graph. That of a bipartite one need not be square.
func ReadMatrixOf(kind network.Kind, path string) ([][]float64, error) {
	return readFile(path, table.Sheet{Usual: "matrix"}, func(s *table.Source) ([][]float64, error) {
		t, err := table.New(s, 0)
		if err != nil {
			return nil, err
		}
		rows, _, err := layOutMatrix(t).readNumbers(t, kind)
		return rows, err
	})
}

// readNumbers returns the matrix, and its rows as nodes.
func (m matrixLayout) readNumbers(t *table.Table, kind network.Kind) (rows [][]float64, nodes *Nodes, err error) {
	var numbers table.Numbers
	nodes, err = m.read(t, func(i, j int, cell []byte) error {
		if j == 0 {
			rows = append(rows, nil)
		}
		value, err := numbers.Parse(string(cell), t.Line)
		if err != nil && (i != j || kind == network.Bipartite) {
			return err
		}
		rows[i] = append(rows[i], value)
		return nil
	})
	if err == nil && kind != network.Bipartite {
		err = m.checkSquare(t.Source, t.Line, len(rows))
	}
	return rows, nodes, cmp.Or(err, t.At(numbers.Check()))
}

// matrixLayout says where a table holds a matrix.
type matrixLayout struct {
	size     int         // the number of columns
	names    []string    // of the columns, if any
	rowNames int         // 1 if the first column names the rows, or else 0
	body     []table.Row // the first rows of numbers
}

// layOutMatrix finds the layout that a table has if it is a matrix.
func layOutMatrix(t *table.Table) matrixLayout {
	m := matrixLayout{names: t.Header, body: t.Head}
	if len(t.Head) == 0 {
		return m
	}
	if t.Header == nil && len(t.Head) > 1 && namesMatrixColumns(t) {
		m.names, m.body = t.Head[0].Cells, t.Head[1:]
	}
	width := t.Width()
	if m.names != nil && width > len(m.names) {
		m.names = append([]string{""}, m.names...) // R leaves out the corner
	}
	labels := column(m.body, 0)
	worded := slices.ContainsFunc(labels[min(1, len(labels)-1):], isName)
	cornered := len(m.names) > 1 && (m.names[0] == "" || isName(m.names[0]) && table.IsNumber(m.names[1]) || len(labels) > 1 && startsWith(m.names[1:], labels))
	numbered := areIDs(labels) && (t.Complete && len(labels) == width-1 || len(labels) != width && !areIDs(column(m.body, 1)) && (!t.Complete || m.names != nil))
	if worded || cornered || numbered {
		m.rowNames = 1
	}
	m.size = width - m.rowNames
	if m.names != nil {
		m.names = slices.Clone(m.names[m.rowNames:min(width, len(m.names))])
	}
	return m
}

// namesMatrixColumns reports whether the first of several rows is a matrix's header.
// A wrong answer about a row of numbers leaves the matrix oblong, and so is found.
func namesMatrixColumns(t *table.Table) bool {
	first, second, labels := t.Head[0].Cells, t.Head[1], column(t.Head[1:], 0)
	switch {
	case slices.ContainsFunc(first[1:], isName), isName(first[0]) && !isName(labels[0]):
		return true
	case len(first) < len(second.Cells):
		return startsWith(first, labels) || areIDs(first) && areIDs(labels)
	case first[0] == "":
		// The corner may also be a gap on the diagonal, and then the second row has one too.
		return second.Cell(0) != "" && second.Cell(1) != "" || areIDs(first[1:]) && (countsUp(first[1:]) || !areIDs(second.Cells[min(2, len(second.Cells)):]))
	case t.Complete:
		return areIDs(first) && len(labels) == len(first)
	}
	return areIDs(first) && !areIDs(second.Cells)
}

func startsWith(cells, start []string) bool {
	return len(start) <= len(cells) && slices.Equal(cells[:len(start)], start)
}

// areIDs reports whether cells are three or more different whole numbers.
func areIDs(cells []string) bool {
	return len(cells) > 2 && areDistinct(cells) && !slices.ContainsFunc(cells, func(cell string) bool { return wholeNumber(cell) < 0 })
}

func areDistinct(cells []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells)
}

// areDefaultNames reports whether names are only those that R and pandas make up.
func areDefaultNames(names []string) bool {
	return slices.Contains([]string{"V1", "X1", "X0"}, names[0]) || countsUp(names)
}

// firstMismatch returns the first row that lacks the name of its column, or -1. R may have respelt that.
func (m matrixLayout) firstMismatch(rows []string) int {
	bare := func(name string) string { return strings.TrimPrefix(plain(string(canonical([]byte(name)))), "x") }
	for i := range min(len(rows), len(m.names)) {
		if bare(rows[i]) != bare(m.names[i]) {
			return i
		}
	}
	return -1
}

// isName reports whether a cell is neither a number nor a gap.
func isName(cell string) bool { return isText(cell) && !isGap(cell) }

func isGap(cell string) bool { return table.IsMissing(cell) || cell == "-" || cell == "." }

// read passes each cell to visit, row by row, and returns the rows as nodes.
func (m matrixLayout) read(t *table.Table, visit func(i, j int, cell []byte) error) (*Nodes, error) {
	if m.size < 1 {
		return nil, t.Errorf(0, "the file holds no matrix")
	}
	t.Head = m.body
	nodes, i := &Nodes{source: t.Source}, 0
	for ; t.Next(); i++ {
		cells := t.Fields[m.rowNames:]
		if len(cells) < m.size || slices.ContainsFunc(cells[m.size:], func(cell []byte) bool { return len(cell) > 0 }) {
			return nil, t.Errorf(t.Line, "the row has %s, but the matrix has %d columns", prose.Count(len(cells), "value"), m.size)
		}
		if err := m.nameRow(t, nodes, i); err != nil {
			return nil, err
		}
		for j, cell := range cells[:m.size] {
			if err := visit(i, j, cell); err != nil {
				return nil, t.Errorf(t.Line, "column %d: %w", m.rowNames+j+1, err)
			}
		}
	}
	if nodes.Len() != i {
		nodes = &Nodes{source: t.Source, numbered: i}
	}
	return nodes, t.Err()
}

func (m matrixLayout) checkSquare(s *table.Source, line, rows int) error {
	if rows == m.size {
		return nil
	}
	return s.Errorf(line, "the matrix has %s but %s: it is truncated, or not square", prose.Count(m.size, "column"), prose.Count(rows, "row"))
}

func (m matrixLayout) nameRow(t *table.Table, nodes *Nodes, i int) error {
	switch {
	case m.rowNames == 1:
		name := string(t.Fields[0])
		if i < len(m.names) && m.names[i] != name && slices.Contains(m.names, name) && !countsUp(m.names) {
			return t.Errorf(t.Line, "row %d is %s but column %d is %s: put rows and columns in the same order", i+1, prose.Quote(name), i+1, prose.Quote(m.names[i]))
		}
		return nodes.declare(name, t.Line)
	case i < len(m.names) && m.names[0] != "V1" && !countsUp(m.names):
		return nodes.declare(m.names[i], t.Line)
	}
	return nil
}
