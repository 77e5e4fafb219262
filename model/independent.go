package model

import (
	"context"

	"simstudy/internal/kernel"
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
