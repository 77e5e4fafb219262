package model

import (
	"context"
	"fmt"

	"simstudy/network"
	"simstudy/stream"
)

func (a Adjust) maskKey() string { return fmt.Sprint(numbers("keep", *a.Keep), " seed=", a.Seed) }

// masked applies Keep to m, and returns it.
func (a Adjust) masked(m *independent) Model {
	keep, whole := orOne(a.Keep), m.build
	m.shape.Kept = keep
	if keep == 1 {
		return m
	}
	m.density *= keep
	m.shape.Blockwise = false
	key := stream.New(a.Seed, "keep")
	m.build = func(ctx context.Context) (Probabilities, error) {
		p, err := whole(ctx)
		return &mask{whole: p, key: key, limit: uint64(keep * 0x1p64)}, err
	}
	return m
}

// mask zeroes the pairs whose word in a stream reaches a limit.
type mask struct {
	whole Probabilities
	key   stream.Key
	limit uint64
}

func (m *mask) N() int { return m.whole.N() }

func (m *mask) drops(i, j int) bool { return m.key.At(uint64(pairIndex(i, j))) >= m.limit }

func (m *mask) Row(i int, dst []float64) {
	m.whole.Row(i, dst)
	for j, p := range dst {
		dst[j] = [2]float64{p, 0}[bit(m.drops(i, j))] // a branch would be mispredicted
	}
}

func (m *mask) Pairs(pairs []network.Edge, dst []float64) {
	m.whole.Pairs(pairs, dst)
	for k, e := range pairs {
		dst[k] = [2]float64{dst[k], 0}[bit(m.drops(int(e.From), int(e.To)))]
	}
}

func bit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
