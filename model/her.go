package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network"
)

// HER is the heterogeneous Erdős–Rényi model: each pair has its own probability.
type HER struct {
	P *Matrix
	Adjust
}

// New returns the model on n nodes, which must be the size of the matrix.
func (m HER) New(n int) (Model, error) {
	if err := m.check(n); err != nil {
		return nil, err
	}
	if m.P == nil {
		return nil, paramError("p", "the matrix is missing")
	}
	if m.P.space != m.space(n) {
		return nil, paramError("p", "the matrix fixes the graph at %v, but it has %v", m.P.space, m.space(n))
	}
	s, err := m.apply(unscaled{key: "p", mean: m.P.mean, peak: m.P.peak, law: func() (values, shares []float64) {
		return m.P.values, slices.Repeat([]float64{1 / float64(m.P.space.Dyads())}, len(m.P.values))
	}})
	if err != nil {
		return nil, err
	}
	scaled := *m.P
	scaled.factor = s.factor
	return m.masked(&plain{
		n: n, key: m.key("her", n, "p="+m.P.hash), density: s.density,
		form: Form{Probabilities: known(&scaled), PlainBlocks: kernel.Bit(m.P.flat)},
	}), nil
}

// Matrix is a stored matrix of probabilities.
type Matrix struct {
	space      network.Space
	n          int
	values     triangle
	factor     float64
	mean, peak float64
	flat       bool // all are equal
	hash       string
}

// NewMatrix returns a copy of a symmetric matrix of probabilities, whose diagonal it ignores.
func NewMatrix(rows [][]float64) (*Matrix, error) {
	if len(rows) < 2 {
		return nil, fmt.Errorf("the matrix has %s, and needs at least 2", prose.Count(len(rows), "row"))
	}
	if err := checkSymmetric(rows); err != nil {
		return nil, err
	}
	m := &Matrix{space: network.Space{Nodes: len(rows)}, n: len(rows), factor: 1, values: make(triangle, 0, network.PairIndex(len(rows), 0))}
	for i, row := range rows {
		if j := slices.IndexFunc(row[:i], func(p float64) bool { return !isProbability(p) }); j >= 0 {
			return nil, fmt.Errorf("row %d, column %d is %g, which is not between 0 and 1", i+1, j+1, row[j])
		}
		m.values = append(m.values, row[:i]...)
	}
	m.mean, m.peak, m.hash = kernel.Sum(m.values)/Pairs(m.n), slices.Max(m.values), digest(m.values)
	m.flat = slices.Min(m.values) == m.peak
	return m, nil
}

// NewMatrixOf is [NewMatrix] for any kind of graph. A row is a sender, or one of the rows of a bipartite graph.
func NewMatrixOf(kind network.Kind, rows [][]float64) (*Matrix, error) {
	if kind == network.Undirected {
		return NewMatrix(rows)
	}
	if len(rows) == 0 || checkSidesOf(rows, kind) != nil {
		return nil, errors.New("the matrix must be square for a directed graph, and have rows of one length for any")
	}
	space, whole := network.SpaceOn(len(rows)+len(rows[0]), kind, len(rows)), bothWays(rows)
	for i := 0; i < len(rows) && kind == network.Directed; i++ {
		whole[i][space.Nodes+i], whole[space.Nodes+i][i] = 0, 0
	}
	m, err := NewMatrix(whole)
	if err != nil {
		return nil, errors.New("a value is not between 0 and 1")
	}
	m.space, m.mean = space, kernel.Sum(m.values)/float64(space.Dyads())
	m.flat = near(m.mean, m.peak, roundingGap)
	return m, nil
}

func checkSymmetric(rows [][]float64) error {
	for i, row := range rows {
		if len(row) != len(rows) {
			return fmt.Errorf("row %d has %s, but there are %d rows; the matrix must be square", i+1, prose.Count(len(row), "value"), len(rows))
		}
		for j, value := range row[:i] {
			if !(math.Abs(value-rows[j][i]) <= 1e-9*math.Abs(value)) {
				return fmt.Errorf("row %d, column %d is %g but row %d, column %d is %g; the matrix must be symmetric",
					i+1, j+1, value, j+1, i+1, rows[j][i])
			}
		}
	}
	return nil
}

// N implements [Probabilities].
func (m *Matrix) N() int { return m.n }

// Row implements [Probabilities].
func (m *Matrix) Row(i int, dst []float64) {
	m.values.row(i, dst)
	rescale(dst, m.factor)
}

// Pairs implements [Probabilities].
func (m *Matrix) Pairs(pairs []network.Edge, dst []float64) {
	m.values.pairs(pairs, dst)
	rescale(dst[:len(pairs)], m.factor)
}

// rescale multiplies probabilities by a factor that passed the model's checks,
// so that only rounding can take one past 1.
func rescale(p []float64, factor float64) {
	if factor != 1 {
		kernel.Affine(p, p, factor, 0)
	}
	if factor > 1 {
		capAtOne(p)
	}
}

func capAtOne(p []float64) {
	for i := range p {
		if p[i] > 1 {
			p[i] = 1
		}
	}
}
