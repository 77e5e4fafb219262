package model

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
)

// Preferential is the model of Barabási and Albert (1999). The first Links + 1 nodes are all linked.
// Each later node picks Links different earlier ones, one at a time, in proportion to their degrees to the Power.
type Preferential struct {
	Links int // a Density may stand in for it, as half the mean degree of a large graph
	Power float64
	Adjust
}

// New returns the model on n nodes. A draw takes O(edges) time, times log n unless Power is 1.
func (m Preferential) New(n int) (_ Model, err error) {
	if err := cmp.Or(m.checkUndirected("preferential", n), m.checkDrawn()); err != nil {
		return nil, err
	}
	if m.Links, err = m.countOrDensity("links", m.Links, float64(n-1)/2); err != nil {
		return nil, err
	}
	switch {
	case m.Links < 1 || m.Links >= n:
		return nil, paramError("links", "%d is not from 1 to n − 1", m.Links)
	case !(math.Abs(m.Power) <= 10):
		return nil, paramError("power", "%g is not from −10 to 10", m.Power)
	}
	edges := int(Pairs(m.Links+1)) + (n-m.Links-1)*m.Links
	draw := func(ctx context.Context, random *rand.Rand, sample *Sample) error {
		sample.Edges = slices.Grow(sample.Edges, edges)
		for i := range int32(m.Links + 1) {
			for j := range i {
				sample.Edges = append(sample.Edges, network.Edge{From: i, To: j})
			}
		}
		if m.Power == 1 {
			return m.growByEnds(ctx, n, newDealer(random), sample)
		}
		return m.growByTree(ctx, n, newDealer(random), sample)
	}
	key := fmt.Sprintf("preferential n=%d links=%d %s", n, m.Links, numbers("power", m.Power))
	return m.thinned(&plain{n: n, key: key, density: float64(edges) / Pairs(n), form: Form{Draw: draw, Trusted: true}})
}

// growByEnds picks a random end of a random edge, which finds a node in proportion to its degree.
func (m Preferential) growByEnds(ctx context.Context, n int, d *dealer, sample *Sample) error {
	edges := sample.Edges
	for i := m.Links + 1; i < n && (i%1024 != 0 || ctx.Err() == nil); i++ {
		earlier := len(edges)
		for len(edges) < earlier+m.Links {
			first := len(edges)
			for range earlier + m.Links - first { // all at once, so that their reads of memory overlap
				end := d.below(2 * earlier)
				e := edges[end/2]
				edges = append(edges, network.Edge{From: int32(i), To: e.From ^ (e.From^e.To)&-int32(end&1)})
			}
			picked := edges[first:]
			edges = edges[:first]
			for _, e := range picked {
				if !slices.Contains(edges[earlier:], e) {
					edges = append(edges, e)
				}
			}
		}
	}
	sample.Edges = edges
	return ctx.Err()
}

// A sumTree holds weights in its second half, and above them the sums of pairs.
type sumTree []float64

func (t sumTree) set(node int, weight float64) {
	at := len(t)/2 + node
	for t[at] = weight; at > 1; at /= 2 {
		t[at/2] = t[at] + t[at^1]
	}
}

// pick returns a node in proportion to its weight.
func (t sumTree) pick(uniform float64) int {
	at, rest := 1, float64(uniform*t[1])
	for at < len(t)/2 {
		right := kernel.Bit(rest >= t[2*at]) & kernel.Bit(t[2*at+1] > 0)
		rest -= float64(right) * t[2*at]
		at = 2*at + right
	}
	return at - len(t)/2
}

func (m Preferential) growByTree(ctx context.Context, n int, d *dealer, sample *Sample) error {
	tree, degrees := make(sumTree, 2<<bits.Len(uint(n))), slices.Repeat([]int{m.Links}, n)
	var weights []float64
	enter := func(node int) {
		for len(weights) <= degrees[node] {
			weights = append(weights, kernel.ExpOf(m.Power*kernel.LogOf(float64(len(weights)))))
		}
		tree.set(node, weights[degrees[node]])
	}
	for i := 0; i < n && (i%1024 != 0 || ctx.Err() == nil); i++ {
		earlier := len(sample.Edges)
		for k := 0; k < m.Links && i > m.Links; k++ {
			j := tree.pick(d.uniform())
			tree.set(j, 0)
			sample.Edges = append(sample.Edges, network.Edge{From: int32(i), To: int32(j)})
		}
		for _, e := range sample.Edges[earlier:] {
			degrees[e.To]++
			enter(int(e.To))
		}
		enter(i)
	}
	return ctx.Err()
}
