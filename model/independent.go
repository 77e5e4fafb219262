package model

import (
	"context"
	"sync"

	"simstudy/internal/kernel"
)

// independent is every built-in model with independent edges.
type independent struct {
	n       int
	key     string
	lateKey func() string // stands in for a key that is costly, and may never be asked for
	density float64
	form    Form
}

func (m *independent) N() int           { return m.n }
func (m *independent) Density() float64 { return m.density }
func (m *independent) Form() Form       { return m.form }

func (m *independent) Key() string {
	if m.lateKey != nil {
		return m.lateKey()
	}
	return m.key
}

// known returns the set-up of a model whose probabilities are at hand.
func known(p Probabilities) func(context.Context) (Probabilities, error) {
	return func(context.Context) (Probabilities, error) { return p, nil }
}

// Fixed returns the model with the given probabilities, such as those of a fit,
// which must not change. It takes O(n²) time, or O(n) for [*Blocks].
func Fixed(p Probabilities) Model {
	n := p.N()
	m := &independent{n: n, form: Form{Probabilities: known(p)}}
	if b := BlocksOf(p); b != nil {
		m.lateKey = sync.OnceValue(func() string {
			return Adjust{}.key("blocks", n, "labels="+digest(b.Labels), "probs="+digest(b.Probs...))
		})
		m.form.Blocks, m.form.Blockwise = len(b.Probs), true
		m.form.PlainBlocks = plainBlocksOf(b.Probs, nil)
		m.form.Labels = func() []int32 { return b.Labels }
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
