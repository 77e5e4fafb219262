package motif

import (
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// blocks holds a graph Y against block probabilities p. Off the diagonal, the
// square of Y − p at nodes i and j, in blocks a and b, is
//
//	common neighbours + shift(i)[b] + shift(j)[a] + Y_ij·(p_aa + p_bb).
type blocks struct {
	k      int
	labels []int32
	sizes  []float64
	probs  []float64 // k × k
	paths  []float64 // k × k: the square of p, off the diagonal

	weighted []float64 // scratch for one row of it

	links  []float64 // n × k: each node's neighbours in each block
	shifts []float64 // n × k
	totals []float64 // of the rows of Y − p
	masks  []uint64  // the members of each block, as a row of bits
}

// row returns row i of a matrix with a column for each block.
func (b *blocks) row(matrix []float64, i int) []float64 { return matrix[i*b.k:][:b.k] }

// within returns the probability of an edge inside block a.
func (b *blocks) within(a int32) float64 { return b.probs[int(a)*(b.k+1)] }

// others returns the number of nodes in block c, apart from one in block a.
func (b *blocks) others(a, c int) float64 {
	if a == c {
		return b.sizes[c] - 1
	}
	return b.sizes[c]
}

func (b *blocks) setProbabilities(p *model.Blocks) {
	b.k, b.labels = len(p.Probs), p.Labels
	b.sizes, b.probs = buffer.Zeroed(b.sizes, b.k), b.probs[:0]
	for _, label := range p.Labels {
		b.sizes[label]++
	}
	for _, row := range p.Probs {
		b.probs = append(b.probs, row...)
	}
}

// findPaths squares the probabilities. Nothing is subtracted, so that two nodes
// without a path between them get exactly 0.
func (b *blocks) findPaths() {
	b.paths = buffer.Zeroed(b.paths, b.k*b.k)
	b.weighted = buffer.Resized(b.weighted, b.k)
	for a := range b.k {
		from := b.row(b.probs, a)
		kernel.Mul(b.weighted, b.sizes, from)
		b.weighted[a] = b.others(a, a) * from[a]
		for c := range a + 1 {
			whole := b.weighted[c]
			b.weighted[c] = (b.others(a, c) - 1) * from[c]
			sum := kernel.Dot(b.weighted, b.row(b.probs, c))
			b.paths[a*b.k+c], b.paths[c*b.k+a], b.weighted[c] = sum, sum, whole
		}
	}
}

// positiveValues sums the product of the probabilities over the copies of each motif, in O(k³).
func (b *blocks) positiveValues() Values {
	var s sums
	b.findPaths()
	b.totals = buffer.Zeroed(b.totals, b.k)
	largest := 0.0
	for a, size := range b.sizes {
		if size == 0 {
			continue
		}
		var plain, squared stars
		for c, p := range b.row(b.probs, a) {
			plain, squared = plain.withMany(p, b.others(a, c)), squared.withMany(p*p, b.others(a, c))
		}
		s.stars.add(plain, size)
		s.squaredStars += size * squared.two
		b.totals[a], largest = plain.one, max(largest, plain.one)
	}
	for a, size := range b.sizes {
		for c := range b.k {
			var pair kernel.PairSums
			pair.Add(b.row(b.probs, a)[c:c+1], b.row(b.paths, a)[c:], b.totals[c:], b.totals[a])
			s.addPairs(&pair, size*b.others(a, c)/2)
		}
	}
	return s.positiveValues(largest)
}

// findLinks counts each node's neighbours in each block, from the cheapest view of the graph.
func (b *blocks) findLinks(g *network.Graph) {
	n := g.N()
	b.links = buffer.Zeroed(b.links, n*b.k)
	switch {
	case b.k == 1:
		for i, degree := range g.Degrees() {
			b.links[i] = float64(degree)
		}
	case float64(n)*float64(b.k)*float64(n/64+1) < 8*float64(g.EdgeCount()):
		b.findLinksInBits(g.Bits())
	default:
		for _, e := range g.Edges() {
			b.links[int(e.From)*b.k+int(b.labels[e.To])]++
			b.links[int(e.To)*b.k+int(b.labels[e.From])]++
		}
	}
}

func (b *blocks) findLinksInBits(y network.Bits) {
	b.masks = buffer.Zeroed(b.masks, b.k*y.Stride)
	for j, label := range b.labels {
		b.masks[int(label)*y.Stride+j/64] |= 1 << (j % 64)
	}
	for i := range y.N {
		row, links := y.Row(i), b.row(b.links, i)
		for c := range links {
			links[c] = float64(kernel.CountCommon(row, b.masks[c*y.Stride:]))
		}
	}
}

// starSums returns the sums along the rows of Y − p, and keeps their totals.
func (b *blocks) starSums(g *network.Graph) sums {
	var s sums
	b.totals = buffer.Zeroed(b.totals, g.N())
	for i, degree := range g.Degrees() {
		a := int(b.labels[i])
		probs, links := b.row(b.probs, a), b.row(b.links, i)
		// The powers of fewer than four edges would have to cancel, and would
		// swamp those of the small entries: such edges are taken apart.
		apart := degree < 4
		var row powers
		for c, p := range probs {
			row = row.withMany(-p, b.others(a, c)-links[c])
			if !apart {
				row = row.withMany(1-p, links[c])
			}
		}
		plain := starsOfPowers(row)
		for c := 0; apart && c < b.k; c++ {
			if links[c] > 0 {
				plain, row = plain.withMany(1-probs[c], links[c]), row.withMany(1-probs[c], links[c])
			}
		}
		s.stars.add(plain, 1)
		s.squaredStars += (row.second*row.second - row.fourth) / 2
		b.totals[i] = plain.one
	}
	s.stars.one = 2 * float64(g.EdgeCount()) // again, with far fewer roundings
	for a, size := range b.sizes {
		s.stars.one -= size * (kernel.Dot(b.row(b.probs, a), b.sizes) - b.within(int32(a)))
	}
	return s
}

func (b *blocks) findShifts() {
	b.findPaths()
	b.shifts = buffer.Zeroed(b.shifts, len(b.links))
	for i, a := range b.labels {
		shift := b.row(b.shifts, i)
		for c, paths := range b.row(b.paths, int(a)) {
			shift[c] = paths / 2
		}
		for c, links := range b.row(b.links, i) {
			if links > 0 {
				kernel.Axpy(-links, b.row(b.probs, c), shift)
			}
		}
	}
}
