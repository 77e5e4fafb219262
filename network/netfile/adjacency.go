package netfile

import (
	"fmt"
	"math"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

const adjacencyMatrix = "adjacency matrix"

// holdsMatrix tells an adjacency matrix from an edge list.
func holdsMatrix(t *table.Table) (bool, error) {
	m := layOutMatrix(t)
	if m.size < 2 || namesEnds(t.Header) || len(t.Head) == 0 || namesEnds(t.Head[0].Cells) {
		return false, nil
	}
	cells, numeric := m.firstCells()
	square := t.Complete && len(cells) == m.size
	labelled := m.rowNames == 1 && len(m.names) > 1 && len(m.body) > 1 && slices.Equal(column(m.body[:2], 0), m.names[:2])
	switch {
	case labelled && (m.size > 3 || numeric && square && (m.size > 2 || cells.isHollow())):
		return true, nil
	case !numeric:
		return false, nil
	case m.size > 2 && len(cells) > 1 && cells.all(func(i, j int) bool { return i == j || cells[i][j] == 0 || cells[i][j] == 1 }):
		return m.size > 3 || len(cells) > 2 || cells[0][0] == 0 && cells[1][1] == 0, nil
	case m.size > 8 && (len(cells) <= m.size || cells.isHollow()):
		return true, nil
	case !square:
		// Perhaps a matrix that has lost its last rows.
		return m.size > 3 && len(cells) > 1 && cells.isHollow() && cells.isSymmetric(), nil
	case cells.isHollow() && cells.isSymmetric():
		return true, nil
	case !cells.all(func(i, j int) bool { return j > 1 || cells[i][j] == math.Trunc(cells[i][j]) }):
		return true, nil
	case m.size > 2 && (cells.isHollow() || cells.isSymmetric() || m.size > 4):
		return false, t.Errorf(0, "these %d rows of %d numbers may be an adjacency matrix or an edge list: give --input matrix or --input edges", m.size, m.size)
	}
	return false, nil
}

// grid is the first rows of what may be a matrix.
type grid [][]float64

// firstCells returns the values of the rows read ahead, up to any short one,
// and whether they are all numbers.
func (m matrixLayout) firstCells() (grid, bool) {
	var cells grid
	for i, row := range m.body {
		if len(row.Cells) < m.rowNames+m.size {
			return cells, i > 1
		}
		values := make([]float64, m.size)
		for j := range values {
			cell := row.Cells[m.rowNames+j]
			if !isMatrixCell(cell) {
				return nil, false
			}
			if !isGap(cell) {
				values[j], _ = table.Value(cell)
			}
		}
		cells = append(cells, values)
	}
	return cells, true
}

func (g grid) all(holds func(i, j int) bool) bool {
	for i, row := range g {
		for j := range row {
			if !holds(i, j) {
				return false
			}
		}
	}
	return true
}

func (g grid) isHollow() bool {
	return g.all(func(i, j int) bool { return i != j || g[i][j] == 0 })
}

func (g grid) isSymmetric() bool {
	return g.all(func(i, j int) bool { return j >= i || i >= len(g[j]) || g[i][j] == g[j][i] })
}

func (d *draft) parseAdjacency(t *table.Table) (err error) {
	d.format, d.matrix = adjacencyMatrix, true
	blanks := 0
	layout := layOutMatrix(t)
	d.nodes, err = layout.read(t, func(i, j int, cell []byte) error {
		switch {
		case len(cell) == 1 && cell[0] == '0', i == j && isGap(string(cell)):
		case len(cell) == 0:
			blanks++
		case isGap(string(cell)):
			return fmt.Errorf("the value is missing (%s): write 0 for no edge", prose.Quote(cell))
		default:
			return d.addWeighted(network.Edge{From: int32(i), To: int32(j)}, cell)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if blanks > 0 {
		d.Noticef(0, "took %s as 0", prose.Count(blanks, "empty cell"))
	}
	if names := layout.names; layout.rowNames == 1 && len(names) > 0 && names[0] != "V1" && !countsUp(names) && plain(names[0]) != plain(d.nodes.Name(0)) && names[0] != "X"+d.nodes.Name(0) {
		d.Noticef(0, "rows and columns have different names (%s, %s), but were taken as the same nodes", prose.Quote(d.nodes.Name(0)), prose.Quote(names[0]))
	}
	return nil
}
