package fit

import (
	"cmp"
	"context"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

// offerSplits offers, for each block of a fit, a candidate with that block cut in two.
func (s *search) offerSplits(ctx context.Context, from *variational) error {
	k := from.Blocks
	members := make([][]int32, k)
	for i := range from.nodes() {
		label := from.label(i)
		members[label] = append(members[label], int32(i))
	}
	for block, nodes := range members {
		if len(nodes) < 2 {
			continue
		}
		v := s.candidate(k + 1)
		for i := range from.nodes() {
			copy(v.of(i), from.of(i))
		}
		for m, score := range s.splitter.scores(s.graph.Adjacency(), nodes, s.nextKey()) {
			shares := v.of(int(nodes[m]))
			if score > 0 {
				shares[block], shares[k] = 0, shares[block]
			}
		}
		if err := s.offer(ctx, v); err != nil {
			return err
		}
	}
	return s.judge(ctx)
}

// splitter finds the direction in which the nodes of a block differ most.
type splitter struct{ rows, columns []float64 }

// powerSteps is few, so that repeated tries cut a block in different ways.
const powerSteps = 8

// scores returns roughly the first principal component of the nodes' rows of
// the adjacency matrix, by power iteration. It is valid until the next call.
func (s *splitter) scores(adjacency network.Adjacency, nodes []int32, key stream.Key) []float64 {
	s.rows = buffer.Zeroed(s.rows, len(nodes))
	for m := range s.rows {
		s.rows[m] = key.Uniform(uint64(m))
	}
	centre := func() { kernel.Affine(s.rows, s.rows, 1, -kernel.Sum(s.rows)/float64(len(nodes))) }
	centre()
	for range powerSteps {
		s.columns = buffer.Zeroed(s.columns, len(adjacency.Starts)-1)
		for m, i := range nodes {
			for _, j := range adjacency.Of(int(i)) {
				s.columns[j] += s.rows[m]
			}
		}
		for m, i := range nodes {
			s.rows[m] = kernel.SumAt(s.columns, adjacency.Of(int(i)))
		}
		centre()
	}
	return s.rows
}

// offerMerges offers the candidates that join the pairs of blocks most alike.
func (s *search) offerMerges(ctx context.Context, from *variational) error {
	type merge struct {
		a, b int // a < b
		gain float64
	}
	var merges []merge
	for b := range from.Blocks {
		for a := range b {
			merges = append(merges, merge{a, b, from.mergeGain(a, b)})
		}
	}
	slices.SortStableFunc(merges, func(x, y merge) int { return cmp.Compare(y.gain, x.gain) })
	for _, m := range merges[:min(mergesOffered, len(merges))] {
		v := s.candidate(from.Blocks - 1)
		for i := range from.nodes() {
			shares, joined := from.of(i), v.of(i)
			copy(joined, shares[:m.b])
			copy(joined[m.b:], shares[m.b+1:])
			joined[m.a] += shares[m.b]
		}
		if err := s.offer(ctx, v); err != nil {
			return err
		}
	}
	return s.judge(ctx)
}

// mergeGain returns the change in the expected log-likelihood when blocks a and b are joined.
func (v *variational) mergeGain(a, b int) float64 {
	pooling := func(x, y counts) float64 { return x.plus(y).logLikelihood() - x.logLikelihood() - y.logLikelihood() }
	sizeA, sizeB := v.sizes()[a], v.sizes()[b]
	gain := xLogY(sizeA+sizeB, sizeA+sizeB) - xLogY(sizeA, sizeA) - xLogY(sizeB, sizeB)
	gain += pooling(v.between(a, a), v.between(b, b)) + pooling(v.between(a, a).plus(v.between(b, b)), v.between(a, b))
	for c := range v.Blocks {
		if c != a && c != b {
			gain += pooling(v.between(a, c), v.between(b, c))
		}
	}
	return gain
}
