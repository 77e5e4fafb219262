package model

import (
	"context"
	"sync"

	"simstudy/internal/kernel"
)

// independent is every built-in model with independent edges.
type independent struct {
	n          int
	key        string
	lateKey    func() string // stands in for a key that is costly, and may never be asked for
	density    float64
	shape      Shape
	build      func(ctx context.Context) (Probabilities, error)
	labels     func() []int32 // if shape.Blocks > 0
	regression *regression    // if the model is logistic, apart from scale and keep
}

// regression describes the covariates of a logistic model.
type regression struct {
	parameters Logistic
	source     string // identifies them, however many columns are taken
	columns    int
	used       int // the columns up to the last that has an effect
	types      int // how many [NodeTypes], or 0
}

func (m *independent) N() int           { return m.n }
func (m *independent) Density() float64 { return m.density }

func (m *independent) Key() string {
	if m.lateKey != nil {
		return m.lateKey()
	}
	return m.key
}

func (m *independent) Probabilities(ctx context.Context) (Probabilities, error) { return m.build(ctx) }

// Fixed returns the model with the given probabilities, such as those of a fit,
// which must not change. It takes O(n²) time, or O(n) for [*Blocks].
func Fixed(p Probabilities) Independent {
	n := p.N()
	m := &independent{n: n, shape: Shape{Kept: 1}, build: func(context.Context) (Probabilities, error) { return p, nil }}
	if b, ok := p.(*Blocks); ok {
		m.lateKey = sync.OnceValue(func() string {
			return Adjust{}.key("blocks", n, "labels="+digest(b.Labels), "probs="+digest(b.Probs...))
		})
		m.shape = Shape{Blocks: len(b.Probs), Blockwise: true, Kept: 1, PlainBlocks: plainBlocksOf(b.Probs, nil)}
		m.labels = func() []int32 { return b.Labels }
		m.density, _ = blockTotalsOf(b.Sizes()).meanAndPeak(b.Probs, 2*Pairs(n))
		return m
	}
	eachRow := func(visit func(row []float64)) {
		_ = EachRow(context.Background(), p, func(_ int, row []float64) { visit(row) }) // only ctx can fail it
	}
	eachRow(func(row []float64) { m.density += kernel.Sum(row) / Pairs(n) })
	m.lateKey = sync.OnceValue(func() string {
		var hashes []rune
		eachRow(func(row []float64) { hashes = append(hashes, []rune(digest(row))...) })
		return Adjust{}.key("fixed", n, "p="+digest(hashes))
	})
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
