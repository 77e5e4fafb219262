package motif

import (
	"context"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/network"
)

// sparse sums over the pairs without visiting them: first as if none were an
// edge, a node and a block at a time, and then correcting each edge.
type sparse struct {
	wedges
	blockTotals []float64 // k: row totals summed over a block
	blockShifts []float64 // k × k: shifts summed over a block
	blockCommon []float64 // k: one node's common neighbours summed over a block
}

func (w *sparse) addPairs(ctx context.Context, s *sums, b *blocks, g *network.Graph) error {
	cycles, err := w.walk(ctx, g)
	if err != nil {
		return err
	}
	w.blockTotals, w.blockShifts = buffer.Zeroed(w.blockTotals, b.k), buffer.Zeroed(w.blockShifts, b.k*b.k)
	for i, a := range b.labels {
		w.blockTotals[a] += b.totals[i]
		kernel.Axpy(1, b.row(b.shifts, i), b.row(w.blockShifts, int(a)))
	}
	// The squares of the common neighbours sum to 4·cycles + Σ C(degree, 2). The
	// last term, huge at a hub, is left out of both squares and squaredStars.
	s.squares, s.squaredStars = 4*cycles, 0
	for i := range b.labels {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		w.findBlockCommon(b, i)
		w.addAsNonEdges(s, b, i)
		w.correctEdges(s, b, i)
	}
	return nil
}

func (w *sparse) findBlockCommon(b *blocks, i int) {
	w.blockCommon = buffer.Zeroed(w.blockCommon, b.k)
	common, neighbours := w.blockCommon, w.lists[i].all(w.neighbours)
	for _, j := range neighbours {
		links := b.row(b.links, int(j))
		if len(links) >= 8 {
			kernel.Axpy(1, links, common)
		} else {
			for c, count := range links {
				common[c] += count
			}
		}
	}
	common[b.labels[i]] -= float64(len(neighbours))
}

// addAsNonEdges adds node i's share of the sums, as if every entry of its row
// were −p and the square had no term for edges.
func (w *sparse) addAsNonEdges(s *sums, b *blocks, i int) {
	a, total, degree := int(b.labels[i]), b.totals[i], float64(w.lists[i].size)
	shifts, links := b.row(b.shifts, i), b.row(b.links, i)
	var closed, pendant, paths, squares float64
	var excess, excessSquared, excessOnEdges float64 // of (Y − p)² over Y
	for c, p := range b.row(b.probs, a) {
		count, totals, backShifts := b.sizes[c], w.blockTotals[c], w.blockShifts[c*b.k+a]
		if c == a {
			count, totals, backShifts = count-1, totals-total, backShifts-shifts[a]
		}
		square := w.blockCommon[c] + count*shifts[c] + backShifts
		closed -= p * square
		pendant -= p * square * (total + 2*p)
		paths -= p * (total + p) * (totals + count*p)
		squares += shifts[c] * (square + w.blockCommon[c])

		absent, present := p*p, p*(p-2)
		excessOnEdges += links[c] * present
		excess += links[c]*present + (count-links[c])*absent
		excessSquared += links[c]*present*present + (count-links[c])*absent*absent
	}
	s.closed += closed / 2
	s.pendant += pendant
	s.paths += paths / 2
	s.squares += squares
	s.squaredStars += degree*excess - excessOnEdges + (excess*excess-excessSquared)/2
}

// correctEdges adds what addAsNonEdges missed on node i's edges to lower nodes.
func (w *sparse) correctEdges(s *sums, b *blocks, i int) {
	a, near := b.labels[i], b.totals[i]
	probs, shifts, common := b.row(b.probs, int(a)), b.row(b.shifts, i), w.lists[i].below(w.common)
	var closed, pendant, paths, squares float64
	for k, j := range w.lists[i].below(w.neighbours) {
		c, far := b.labels[j], b.totals[j]
		p, q := probs[c], 1-probs[c]
		square, extra := float64(common[k])+shifts[c]+b.shifts[int(j)*b.k+int(a)], b.within(a)+b.within(c)
		rest := near + far - 4*q
		closed += square + q*extra
		pendant += square*(rest+4*p) + q*extra*rest
		paths += q*(near-q)*(far-q) + p*(near+p)*(far+p)
		squares += extra * (2*square + extra)
	}
	s.closed += closed
	s.pendant += pendant
	s.paths += paths
	s.squares += squares
}
