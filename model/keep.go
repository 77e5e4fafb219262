package model

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

func (a Adjust) maskKey() string { return fmt.Sprint(numbers("keep", *a.Keep), " seed=", a.Seed) }

// masked applies the space and Keep to m, and returns it.
func (a Adjust) masked(m *plain) *plain {
	m.form.Kind, m.form.Rows, m.form.Reciprocity = a.Kind, a.Rows, a.Reciprocity
	keep, whole := orOne(a.Keep), m.form.Probabilities
	if keep != 1 {
		m.density *= keep
		m.form.keep = &keep
		m.form.Blockwise, m.form.PlainBlocks = false, 0
	}
	if whole == nil {
		return m
	}
	m.form.Probabilities = func(ctx context.Context) (Probabilities, error) {
		p, err := whole(ctx)
		if err != nil {
			return nil, err
		}
		return Within(a.space(m.n), a.mask(p)), nil
	}
	return m
}

// mask applies Keep to probabilities.
func (a Adjust) mask(p Probabilities) Probabilities {
	if orOne(a.Keep) == 1 {
		return p
	}
	return &mask{whole: p, key: stream.New(a.Seed, "keep"), limit: uint64(*a.Keep * 0x1p64)}
}

// mask zeroes the pairs whose word in a stream reaches a limit.
type mask struct {
	whole Probabilities
	key   stream.Key
	limit uint64
}

func (m *mask) N() int { return m.whole.N() }

// apply returns p, or 0 if the pair is dropped. A branch would be mispredicted.
func (m *mask) apply(pair int, p float64) float64 {
	return math.Float64frombits(math.Float64bits(p) & -uint64(kernel.Bit(m.key.At(uint64(pair)) < m.limit)))
}

func (m *mask) Row(i int, dst []float64) {
	if m.limit < thinLimit && len(dst) <= i {
		m.thinRow(i, dst)
		return
	}
	m.whole.Row(i, dst)
	first := network.PairIndex(i, 0)
	for j, p := range dst[:min(i, len(dst))] {
		dst[j] = m.apply(first+j, p)
	}
	for j := i + 1; j < len(dst); j++ {
		dst[j] = m.apply(network.PairIndex(i, j), dst[j])
	}
}

// thinLimit is that of a mask which keeps so few pairs that it pays to find them first.
const thinLimit = 1 << 60

// thinRow fills in a row left of the diagonal.
func (m *mask) thinRow(i int, dst []float64) {
	words := make([]uint64, (len(dst)+63)/64)
	kernel.WordsBelow(words, m.key, uint64(network.PairIndex(i, 0)), m.limit)
	var kept []network.Edge
	for w, word := range words {
		for ; word != 0 && 64*w+bits.TrailingZeros64(word) < len(dst); word &= word - 1 {
			kept = append(kept, network.Edge{From: int32(i), To: int32(64*w + bits.TrailingZeros64(word))})
		}
	}
	values := borrow(len(kept))
	defer values.release()
	m.whole.Pairs(kept, values.values)
	clear(dst)
	for k, e := range kept {
		dst[e.To] = values.values[k]
	}
}

func (m *mask) Pairs(pairs []network.Edge, dst []float64) {
	m.whole.Pairs(pairs, dst)
	for k, e := range pairs {
		dst[k] = m.apply(network.PairIndex(e.From, e.To), dst[k])
	}
}
