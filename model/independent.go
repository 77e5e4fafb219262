package model

import (
	"context"
	"errors"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// independent is every built-in model with independent edges.
type independent struct {
	n          int
	key        string
	density    float64
	shape      Shape
	build      func(ctx context.Context) (Probabilities, error)
	labels     func() []int32    // if shape.Blocks > 0
	covariates func() Covariates // if the model is logistic, apart from scale and keep
	columns    int               // how many covariates
	scaled     bool
}

func (m *independent) N() int           { return m.n }
func (m *independent) Key() string      { return m.key }
func (m *independent) Density() float64 { return m.density }

func (m *independent) Probabilities(ctx context.Context) (Probabilities, error) { return m.build(ctx) }

// Shape is what is known of a model's probabilities before its set-up.
type Shape struct {
	Blocks    int     // the number of blocks, or 0 if nodes have no labels
	Blockwise bool    // probabilities depend on the labels alone, as in [Blocks]
	Kept      float64 // the share of pairs that Keep leaves
}

// ShapeOf returns the shape of m.
func ShapeOf(m Model) Shape {
	switch m := m.(type) {
	case *independent:
		return m.shape
	case *Graphon:
		return Shape{Blocks: len(m.proportions), Blockwise: m.phi == nil && m.degree == nil, Kept: 1}
	default:
		return Shape{Kept: 1}
	}
}

// BlockCount returns the number of blocks of m, or 0 if its nodes have no labels.
func BlockCount(m Model) int { return ShapeOf(m).Blocks }

// Labels returns the nodes' blocks, or nil unless m fixes them.
func Labels(m Model) []int32 {
	if m, ok := m.(*independent); ok && m.labels != nil {
		return m.labels()
	}
	return nil
}

// CovariateCount returns the number of covariates of m, or why it is not logistic.
func CovariateCount(m Model) (int, error) {
	switch m, ok := m.(*independent); {
	case !ok || m.covariates == nil:
		return 0, errors.New("the model is not logistic")
	case m.scaled || m.shape.Kept != 1:
		return 0, errors.New("with scale or keep the model is no longer logistic")
	default:
		return m.columns, nil
	}
}

// CovariatesOf returns the covariates of a logistic model. It takes O(n) time.
func CovariatesOf(m Model) (Covariates, error) {
	if _, err := CovariateCount(m); err != nil {
		return nil, err
	}
	return m.(*independent).covariates(), nil
}

// Fixed returns the model with the given probabilities, such as those of a fit.
// It takes O(n²) time, or O(n) for [*Blocks].
func Fixed(p Probabilities) Independent {
	n := p.N()
	m := &independent{n: n, shape: Shape{Kept: 1}, build: func(context.Context) (Probabilities, error) { return p, nil }}
	if b, ok := p.(*Blocks); ok {
		m.key = Adjust{}.key("blocks", n, "labels="+digest(b.Labels), "probs="+digest(b.Probs...))
		m.shape.Blocks, m.shape.Blockwise, m.labels = len(b.Probs), true, func() []int32 { return b.Labels }
		m.density, _ = blockTotalsOf(b.Sizes()).meanAndPeak(b.Probs, 2*Pairs(n))
		return m
	}
	var hashes []rune
	_ = EachRow(context.Background(), p, func(_ int, row []float64) { // only ctx can fail it
		m.density += kernel.Sum(row) / Pairs(n)
		hashes = append(hashes, []rune(digest(row))...)
	})
	m.key = Adjust{}.key("fixed", n, "p="+digest(hashes))
	return m
}

// Prepared returns m with its set-up already done, given its probabilities.
func Prepared(m Independent, p Probabilities) Independent {
	prepared := &independent{n: m.N(), key: m.Key(), density: m.Density(), shape: ShapeOf(m)}
	if m, ok := m.(*independent); ok {
		*prepared = *m
	}
	prepared.build = func(context.Context) (Probabilities, error) { return p, nil }
	return prepared
}

// Pairs returns the number of pairs among n nodes.
func Pairs(n int) float64 { return float64(n * (n - 1) / 2) }

// pairIndex numbers the pairs row by row along the lower triangle.
func pairIndex(i, j int) int { return max(i, j)*(max(i, j)-1)/2 + min(i, j) }

// triangle is a symmetric matrix with a zero diagonal, stored by pairIndex.
type triangle []float64

func (t triangle) row(i int, dst []float64) {
	copy(dst, t[pairIndex(i, 0):pairIndex(i, 0)+i])
	if i < len(dst) {
		dst[i] = 0
	}
	for j := i + 1; j < len(dst); j++ {
		dst[j] = t[pairIndex(j, i)]
	}
}

func (t triangle) pairs(pairs []network.Edge, dst []float64) {
	for k, e := range pairs {
		dst[k] = t[pairIndex(int(e.From), int(e.To))]
	}
}
