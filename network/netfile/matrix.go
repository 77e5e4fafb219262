package netfile

import (
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// ReadMatrix reads a square matrix of numbers, with or without names for its
// rows and columns. Cells on the diagonal that are not numbers are taken as 0.
func ReadMatrix(path string) ([][]float64, error) { return readFile(path, readMatrix) }

func readMatrix(s *table.Source) ([][]float64, error) {
	t, err := table.New(s, 0)
	if err != nil {
		return nil, err
	}
	var rows [][]float64
	var numbers table.Numbers
	_, err = layOutMatrix(t).read(t, func(i, j int, cell []byte) error {
		if j == 0 {
			rows = append(rows, nil)
		}
		value, err := numbers.Parse(string(cell), t.Line)
		if err != nil && i != j {
			return err
		}
		rows[i] = append(rows[i], value)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if line, err := numbers.Check(); err != nil {
		return nil, t.Errorf(line, "%w", err)
	}
	return rows, nil
}

// matrixLayout says where a table holds a square matrix.
type matrixLayout struct {
	size     int
	header   bool        // the first row of the table's head names the columns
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
	width := t.Width()
	if first := t.Head[0].Cells; t.Header == nil && len(t.Head) > 1 {
		isName := func(cell string) bool { return !isMatrixCell(cell) }
		numbered := len(first) > 2 && countsUp(first) && (!t.Complete || len(t.Head) == len(first)+1)
		corner := first[0] == "" && t.Head[1].Cell(0) == t.Head[0].Cell(1) && (t.Head[1].Cell(1) != "" || countsUp(first[1:]))
		if m.header = slices.ContainsFunc(first[1:], isName) || numbered || corner; m.header {
			m.names, m.body = first, t.Head[1:]
		}
	}
	if m.names == nil {
		// A triangle with an empty diagonal leaves its last column empty.
		if t.Complete && len(t.Head) == width+1 && len(t.Head[0].Cells) > width {
			width++
		}
	} else if width = max(width, len(m.body[0].Cells)); width > len(m.names) && t.Width() == width {
		m.names = append([]string{""}, m.names...)
	} else {
		width = t.Width()
	}
	labels := column(m.body, 0)
	if slices.ContainsFunc(labels[min(1, len(labels)-1):], func(cell string) bool { return !isMatrixCell(cell) }) ||
		len(m.names) > 1 && (m.names[0] == "" || len(labels) > 1 && len(labels) < len(m.names) && slices.Equal(labels, m.names[1:len(labels)+1])) {
		m.rowNames = 1
	}
	m.size = width - m.rowNames
	if m.names != nil {
		m.names = slices.Clone(m.names[m.rowNames:min(width, len(m.names))])
	}
	return m
}

func isMatrixCell(cell string) bool {
	_, ok := table.Value(cell)
	return ok || isGap(cell)
}

func isGap(cell string) bool { return table.IsMissing(cell) || cell == "-" || cell == "." }

// read passes each cell to visit, row by row, and returns the nodes.
func (m matrixLayout) read(t *table.Table, visit func(i, j int, cell []byte) error) (*Nodes, error) {
	if m.size < 1 {
		return nil, t.Errorf(0, "the file holds no matrix")
	}
	if m.header {
		t.Head = t.Head[1:]
	}
	nodes, i := &Nodes{source: t.Source}, 0
	for ; t.Next(); i++ {
		if i == m.size {
			return nil, t.Errorf(t.Line, "the matrix has %s but more rows: it must be square", prose.Count(m.size, "column"))
		}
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
	if t.Err() != nil {
		return nil, t.Err()
	}
	if i < m.size {
		return nil, t.Errorf(t.Line, "the matrix has %d columns but ends after %s: it is truncated, or not square", m.size, prose.Count(i, "row"))
	}
	if nodes.Len() == 0 {
		nodes.numbered = m.size
	}
	return nodes, nil
}

func (m matrixLayout) nameRow(t *table.Table, nodes *Nodes, i int) error {
	switch {
	case m.rowNames == 1:
		name := string(t.Fields[0])
		if i < len(m.names) && m.names[i] != name && slices.Contains(m.names, name) && !countsUp(m.names) {
			return t.Errorf(t.Line, "row %d is %s but column %d is %s: put rows and columns in the same order", i+1, prose.Quote(name), i+1, prose.Quote(m.names[i]))
		}
		return nodes.declare(name, t.Line)
	case len(m.names) == m.size && m.names[0] != "V1" && !countsUp(m.names):
		return nodes.declare(m.names[i], t.Line)
	}
	return nil
}
