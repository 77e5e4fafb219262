package model

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"simstudy/network"
)

// SmallWorld is the model of Watts and Strogatz (1998). Nodes on a ring are linked to their nearest
// Neighbours, half on each side. Each edge, the shortest first and round the ring, then keeps its first end and, with
// probability Rewire, moves the other to a node that the first is not linked to, all being equally likely.
type SmallWorld struct {
	Neighbours int // even; a Density may stand in for it
	Rewire     float64
	Adjust
}

// New returns the model on n nodes. A draw takes O(edges) time, and O(Neighbours) for each edge that moves.
func (m SmallWorld) New(n int) (_ Model, err error) {
	if err := cmp.Or(m.checkUndirected("smallworld", n), m.checkDrawn()); err != nil {
		return nil, err
	}
	if m.Neighbours, err = m.countOrDensity("neighbours", m.Neighbours, float64(n-1)); err != nil {
		return nil, err
	}
	switch {
	case m.Neighbours%2 != 0 || m.Neighbours < 2 || m.Neighbours >= n:
		return nil, paramError("neighbours", "%d is not an even number from 2 to n − 1", m.Neighbours)
	case !isProbability(m.Rewire):
		return nil, paramError("rewire", "%g is not between 0 and 1", m.Rewire)
	}
	key := fmt.Sprintf("smallworld n=%d neighbours=%d %s", n, m.Neighbours, numbers("rewire", m.Rewire))
	draw := func(ctx context.Context, random *rand.Rand, sample *Sample) error {
		return m.draw(ctx, n, newDealer(random), sample)
	}
	return m.thinned(&plain{n: n, key: key, density: float64(m.Neighbours) / float64(n-1), form: Form{Draw: draw, Trusted: true}})
}

func (m SmallWorld) draw(ctx context.Context, n int, d *dealer, sample *Sample) error {
	half := m.Neighbours / 2
	edges := slices.Grow(sample.Edges, n*half) // each node's own, together
	for i := range n {
		for j := i + 1; j <= i+half; j++ {
			edges = append(edges, network.Edge{From: int32(i), To: int32(j - n*min(1, j/n))})
		}
	}
	sample.Edges = edges
	degrees := slices.Repeat([]int32{int32(m.Neighbours)}, n)
	owns := func(i, j int) bool {
		return slices.Contains(edges[i*half:][:half], network.Edge{From: int32(i), To: int32(j)})
	}
	walk := d.skipper(m.Rewire)
	for step := 0; step < half && m.Rewire > 0 && ctx.Err() == nil; step++ {
		for i, more := walk.next(float64(n)); more; i, more = walk.next(float64(n)) {
			if int(degrees[i]) == n-1 {
				continue
			}
			j := d.below(n)
			for j == i || owns(i, j) || owns(j, i) {
				j = d.below(n)
			}
			degrees[edges[i*half+step].To]--
			degrees[j]++
			edges[i*half+step].To = int32(j)
		}
	}
	return ctx.Err()
}
