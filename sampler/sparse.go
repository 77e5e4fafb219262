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

	drawsLoops bool // its candidates may join the two vertices of a directed graph's node

	batch, used    int
	logs, uniforms [maxBatch + kernel.Padding]float64
	positions      [maxBatch + kernel.Padding]float64

	// Between flushes these hold up to two batches.
	sureCount, doubtCount int
	sure, doubtful        [2*maxBatch + kernel.Padding]network.Edge
	levels                [2*maxBatch + kernel.Padding]float64 // a doubtful pair is an edge if its probability is above this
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
func (s *skipper) candidates(r *run) (positions, uniforms []float64) {
	if s.sureCount+s.doubtCount >= maxBatch {
		s.flush()
	}
	if s.used == s.batch {
		s.r.lanes.Uniforms(s.logs[:s.batch])
		s.r.lanes.Uniforms(s.uniforms[:s.batch])
		kernel.Log(s.logs[:s.batch], s.logs[:s.batch])
		s.used = 0
	}
	first := s.used
	count := kernel.Skip(s.positions[:], s.logs[first:s.batch], r.stride, float64(r.next-1), float64(r.size))
	s.used += count
	if s.used < s.batch { // the next number took the run past its end
		s.used++
		r.next = r.size
	} else {
		r.next = int(s.positions[count-1]) + 1
	}
	return s.positions[:count], s.uniforms[first : first+count]
}

// squeeze takes candidates that sit just past the sure ones, and keeps as sure those below the floor.
func (s *skipper) squeeze(pairs []network.Edge, uniforms []float64, b bounds) {
	if b.floor == b.p {
		s.sureCount += len(pairs)
		return
	}
	sure := kernel.Split(pairs, s.doubtful[s.doubtCount:], s.levels[s.doubtCount:], uniforms, b.p, b.floor)
	s.sureCount += sure
	s.doubtCount += len(pairs) - sure
}

// flush settles the doubtful pairs, and adds all edges to the replicate.
func (s *skipper) flush() {
	total := s.sureCount
	if s.doubtCount > 0 {
		doubtful := s.doubtful[:s.doubtCount]
		s.renamed = s.appendRenamed(s.renamed[:0], doubtful)
		s.exact(s.renamed, s.probs[:len(doubtful)])
		for k, e := range doubtful {
			s.sure[total] = e
			total += kernel.Bit(s.levels[k] < s.probs[k])
		}
	}
	if s.drawsLoops {
		total = s.dropLoops(total)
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

// dropLoops takes them out of so many sure edges, and returns how many are left.
func (s *skipper) dropLoops(total int) (kept int) {
	nodes := int32(len(s.degrees) / 2)
	s.renamed = s.appendRenamed(s.renamed[:0], s.sure[:total])
	for k, e := range s.renamed {
		s.sure[kept] = s.sure[k]
		kept += kernel.Bit(e.From-e.To != nodes) & kernel.Bit(e.To-e.From != nodes)
	}
	return kept
}

// appendRenamed appends pairs under the graph's own numbers for their nodes.
func (s *skipper) appendRenamed(dst, pairs []network.Edge) []network.Edge {
	dst = append(dst, pairs...)
	if s.order != nil {
		added := dst[len(dst)-len(pairs):]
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
