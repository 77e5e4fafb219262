package model

import (
	"context"
	"sync"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// plain is every built-in model but the graphons.
type plain struct {
	n       int
	key     string
	lateKey func() string // stands in for a key that is costly, and may never be asked for
	density float64
	form    Form
}

func (m *plain) N() int           { return m.n }
func (m *plain) Density() float64 { return m.density }
func (m *plain) Form() Form       { return m.form }

func (m *plain) Key() string {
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
func Fixed(p Probabilities) Model { return FixedIn(network.Space{Nodes: p.N()}, p, 0) }

// FixedIn is [Fixed] for any space, with any [Adjust.Reciprocity].
func FixedIn(space network.Space, p Probabilities, reciprocity float64) Model {
	n, a := p.N(), Adjust{Kind: space.Kind, Rows: space.Rows, Reciprocity: reciprocity}
	m := a.masked(&plain{n: n, form: Form{Probabilities: known(p)}})
	b := BlocksWithin(p)
	if b != nil {
		m.lateKey = sync.OnceValue(func() string {
			return a.key("blocks", n, "labels="+digest(b.Labels), "probs="+digest(b.Probs...))
		})
		m.form.Blocks, m.form.Blockwise = len(b.Probs), true
		m.form.PlainBlocks = plainBlocksOf(b.Probs, nil)
		m.form.Labels = func() []int32 { return b.Labels }
		if space.Kind == network.Undirected {
			m.density, _ = blockTotalsOf(b.Sizes()).meanAndPeak(b.Probs, 2*Pairs(n))
		} else {
			m.density = kernel.Dot(pairLaw(space, b))
		}
		return m
	}
	eachRow := func(visit func(row []float64)) {
		_ = EachRow(context.Background(), Within(space, p), func(_ int, row []float64) { visit(row) }) // only ctx can fail it
	}
	eachRow(func(row []float64) { m.density += kernel.Sum(row) / float64(space.Dyads()) })
	m.lateKey = sync.OnceValue(func() string {
		var hashes []rune
		eachRow(func(row []float64) { hashes = append(hashes, []rune(digest(row))...) })
		return a.key("fixed", n, "p="+digest(hashes))
	})
	return m
}
