// Package sparse multiplies vectors by a graph's adjacency matrix.
package sparse

import (
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// Matrix holds the rows in order of their length, so that the processor can foresee where each ends.
// The zero value is ready for [Matrix.Set].
type Matrix struct {
	order   []int32 // the rows
	starts  []int   // where each length starts in order
	columns []int32
	weights []float64 // empty if all are 1
}

// Set makes m the adjacency matrix of g, reusing its memory.
func (m *Matrix) Set(g *network.Graph) {
	adjacency := g.Adjacency()
	m.order, m.starts = buffer.Resized(m.order, g.N()), buffer.Resized(m.starts, int(slices.Max(g.Degrees()))+2)
	kernel.SortByClass(g.Degrees(), m.order, m.starts)
	m.columns, m.weights = m.columns[:0], m.weights[:0]
	for _, i := range m.order {
		m.columns = append(m.columns, adjacency.Of(int(i))...)
	}
}

// WeighByBlocks gives each edge the weight of its ends' labels, from a k × k matrix.
func (m *Matrix) WeighByBlocks(labels []int32, weights []float64, k int) {
	m.weights = buffer.Resized(m.weights, len(m.columns))
	at := 0
	for length := range len(m.starts) - 1 {
		for _, i := range m.rows(length) {
			row := weights[int(labels[i])*k:][:k]
			for range length {
				m.weights[at] = row[labels[m.columns[at]]]
				at++
			}
		}
	}
}

func (m *Matrix) rows(length int) []int32 { return m.order[m.starts[length]:m.starts[length+1]] }

// Multiply sets dst to the product with x. Without weights it rounds alike on every processor.
func (m *Matrix) Multiply(dst, x []float64) {
	at := 0
	for length := range len(m.starts) - 1 {
		rows := m.rows(length)
		if len(m.weights) == 0 {
			sumRows(dst, x, rows, m.columns[at:], length)
		} else {
			sumWeightedRows(dst, x, rows, m.columns[at:], m.weights[at:], length)
		}
		at += length * len(rows)
	}
}

func sumRows(dst, x []float64, rows, columns []int32, length int) {
	for k, i := range rows {
		dst[i] = kernel.SumAt(x, columns[k*length:][:length])
	}
}

func sumWeightedRows(dst, x []float64, rows, columns []int32, weights []float64, length int) {
	for k, i := range rows {
		row, factors := columns[k*length:][:length], weights[k*length:][:length]
		sum := 0.0
		for c, j := range row {
			sum += factors[c] * x[j]
		}
		dst[i] = sum
	}
}
