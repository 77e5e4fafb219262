package netfile

import (
	"fmt"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

const adjacencyMatrix = "adjacency matrix"

// holdsMatrix tells a matrix, square or not, from an edge list.
func holdsMatrix(t *table.Table) (bool, error) {
	m := layOutMatrix(t)
	if m.size < 2 || len(m.body) < 2 || namesEnds(t.Header) || namesEnds(t.Head[0].Cells) || namesEnds(t.CommentRow()) {
		return false, nil
	}
	c := m.firstCells()
	square := t.Complete && len(m.body) == m.size
	named := m.rowNames == 1 && len(m.names) > 1
	labels := column(m.body, 0)
	switch {
	case named && slices.Equal(labels[:2], m.names[:2]) && (m.size > 3 || c.numeric && square && (m.size > 2 || c.hollow)):
		return true, nil
	case c.words == 1 && named && isName(labels[0]) && areDistinct(labels) && m.size > 2 && len(m.body) > 2: // with a typing error
		return true, nil
	case !c.numeric:
		return false, nil
	case named && isName(labels[0]) && areDistinct(labels), square && c.hollow && c.symmetric, square && c.fractions:
		return true, nil
	case m.size == 2:
		return false, nil
	case c.binary || c.totals && len(m.body) <= m.size && m.size > 3:
		return m.size > 3 || len(m.body) > 2 || c.hollow, nil
	case square && (c.hollow || c.symmetric || m.size > 4) && m.size <= 8:
		return false, t.Unclear(0, fmt.Sprintf("these %d rows of %d numbers may be an adjacency matrix or an edge list", m.size, m.size), asMatrix, asEdges)
	}
	return m.size > 8 && (len(m.body) <= m.size || c.hollow) || !square && (c.sparse || m.size > 3 && c.hollow && c.symmetric), nil
}

// cellSigns describes the first rows of what may be a matrix.
type cellSigns struct {
	numeric, hollow, symmetric bool
	binary                     bool // off the diagonal
	fractions                  bool // in the first two columns, which then are no ends
	sparse                     bool // three columns are 0 in a quarter of the rows
	words                      int  // cells that are no numbers
	totals                     bool // the last column is the sum of the others
}

// firstCells looks at the rows read ahead, up to any short one.
func (m matrixLayout) firstCells() cellSigns {
	c := cellSigns{numeric: true, hollow: true, symmetric: true, binary: true, totals: m.size > 2}
	zeros := make([]int, m.size)
	for i, row := range m.body {
		if len(row.Cells) < m.rowNames+m.size {
			return cellSigns{numeric: c.numeric && i > 1, binary: c.binary}
		}
		sum, value := 0.0, 0.0
		for j, cell := range row.Cells[m.rowNames:][:m.size] {
			sum += value
			value, _ = table.Value(cell)
			c.words += kernel.Bit(isName(cell))
			c.numeric = c.words == 0
			c.hollow = c.hollow && (i != j || value == 0)
			c.binary = c.binary && (i == j || value == 0 || value == 1)
			c.fractions = c.fractions || j < 2 && value != math.Trunc(value)
			if j < i && i < m.size {
				mirror, _ := table.Value(m.body[j].Cell(m.rowNames + i))
				c.symmetric = c.symmetric && value == mirror
			}
			if value == 0 {
				zeros[j]++
			}
		}
		c.totals = c.totals && math.Abs(sum-value) <= 1e-6*value
	}
	c.totals = c.totals && !c.binary
	c.sparse = len(m.body) > 3 && len(slices.DeleteFunc(zeros, func(count int) bool { return 4*count < len(m.body) })) > 2
	return c
}

func (d *draft) parseAdjacency(t *table.Table, vouched bool) (err error) {
	d.format, d.matrix = adjacencyMatrix, true
	blanks := 0
	m := layOutMatrix(t)
	d.nodes, err = m.read(t, func(i, j int, cell []byte) error {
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
	if m.firstCells().totals {
		return t.Errorf(0, "the last column holds the totals of the others: remove it, and any row of totals")
	}
	last := d.nodes.Len() - 1
	if last >= 0 && isTotal(d.nodes.Name(last)) {
		return t.Errorf(d.nodes.line(last), totalRow)
	}
	d.noticeCount("took %s as 0", blanks, "empty cell")
	return d.findMatrixModes(m, t.Line, vouched)
}
