package sampler

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// maxBatch is how many random numbers, or candidate pairs, are handled at a time.
const maxBatch = 256

// A ceiling is a probability, at or above those of some pairs, with which each becomes a candidate.
type ceiling struct {
	p      float64
	stride float64 // turns the logarithm of a uniform number into a gap between candidates
}

func ceilingAt(p float64) ceiling { return ceiling{p, 1 / min(kernel.Log1pOf(-p), -0x1p-1000)} }

// bounds hold the probabilities of some pairs.
type bounds struct {
	ceiling
	floor float64
}

// skipper is the part that all sparse methods share. It finds candidates, and
// collects those that are sure to be edges and those in doubt.
type skipper struct {
	r       *replicate
	exact   func(pairs []network.Edge, dst []float64) // the probabilities of doubtful pairs
	order   []int32                                   // the graph's node for each of the method's; nil if the same
	degrees []int32                                   // by the method's numbers, in which nearby pairs share the cache
	renamed []network.Edge

	batch, used    int
	logs, uniforms [maxBatch]float64
	positions      [maxBatch]int

	// Between flushes these hold up to two batches.
	sureCount, doubtCount int
	sure, doubtful        [2 * maxBatch]network.Edge
	levels                [2 * maxBatch]float64 // a doubtful pair is an edge if its probability is above this
	probs                 [2 * maxBatch]float64
}

// newSkipper sizes the batches by how many numbers a replicate takes.
func newSkipper(expected float64) *skipper {
	return &skipper{batch: int(min(maxBatch, expected/2+16)) &^ 15}
}

func (s *skipper) start(r *replicate) {
	s.r, s.used, r.edges = r, s.batch, r.edges[:0]
	if s.order == nil {
		s.degrees = r.degrees
	} else {
		s.degrees = buffer.Zeroed(s.degrees, len(s.order))
	}
}

// A run walks through the positions from 0 to size, under one ceiling.
type run struct {
	next, size int
	stride     float64
}

// candidates returns the run's next few candidates, each with a uniform number,
// and leaves room to collect them. The run is over when next reaches size.
func (s *skipper) candidates(r *run) (positions []int, uniforms []float64) {
	if s.sureCount+s.doubtCount >= maxBatch {
		s.flush()
	}
	if s.used == s.batch {
		s.r.lanes.Uniforms(s.logs[:s.batch])
		s.r.lanes.Uniforms(s.uniforms[:s.batch])
		kernel.Log(s.logs[:s.batch], s.logs[:s.batch])
		s.used = 0
	}
	logs, first := s.logs[s.used:s.batch], s.used
	positions = s.positions[:len(logs)]
	next, size, limit, stride := r.next, r.size, float64(r.size), r.stride
	for k, log := range logs {
		gap := log * stride
		next += int(gap)
		if !(gap < limit) || next >= size { // only a small gap converts exactly
			s.used, r.next = first+k+1, size
			return positions[:k], s.uniforms[first : first+k]
		}
		positions[k] = next
		next++
	}
	s.used, r.next = s.batch, next
	return positions, s.uniforms[first:s.batch]
}

// squeeze takes candidates that sit just past the sure ones, and keeps as sure those below the floor.
func (s *skipper) squeeze(pairs []network.Edge, uniforms []float64, b bounds) {
	if b.floor == b.p {
		s.sureCount += len(pairs)
		return
	}
	sure, doubts, uniforms := s.sureCount, s.doubtCount, uniforms[:len(pairs)]
	for k, pair := range pairs {
		level := uniforms[k] * b.p
		s.sure[sure], s.doubtful[doubts], s.levels[doubts] = pair, pair, level
		below := kernel.Bit(level < b.floor)
		sure, doubts = sure+below, doubts+1-below
	}
	s.sureCount, s.doubtCount = sure, doubts
}

// flush settles the doubtful pairs, and adds all edges to the replicate.
func (s *skipper) flush() {
	total := s.sureCount
	if doubtful := s.doubtful[:s.doubtCount]; len(doubtful) > 0 {
		s.renamed = s.appendRenamed(s.renamed[:0], doubtful)
		s.exact(s.renamed, s.probs[:len(doubtful)])
		for k, e := range doubtful {
			s.sure[total] = e
			total += kernel.Bit(s.levels[k] < s.probs[k])
		}
	}
	degrees := s.degrees
	for _, e := range s.sure[:total] {
		degrees[e.From]++
		degrees[e.To]++
	}
	if s.r.keepEdges {
		s.r.edges = s.appendRenamed(s.r.edges, s.sure[:total])
	}
	s.sureCount, s.doubtCount = 0, 0
}

// appendRenamed appends pairs under the graph's own numbers for their nodes.
func (s *skipper) appendRenamed(dst, pairs []network.Edge) []network.Edge {
	dst = append(dst, pairs...)
	if added := dst[len(dst)-len(pairs):]; s.order != nil {
		for k, e := range added {
			added[k] = network.Edge{From: s.order[e.From], To: s.order[e.To]}
		}
	}
	return dst
}

func (s *skipper) finish(ctx context.Context) error {
	s.flush()
	degrees := s.r.degrees
	for k, i := range s.order {
		degrees[i] = s.degrees[k]
	}
	if s.r.keepEdges {
		s.r.Graph.SetEdges(degrees, s.r.edges)
	}
	return ctx.Err()
}
