package fit

import (
	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/motif"
	"simstudy/network"
)

// movingCounts follows the centred counts while nodes change blocks and the
// block probabilities stay fixed. A move changes one row of A = Y − p. So the node
// is removed from all the sums, the copies through it are counted for any block
// in O(n + k²) time, and it is inserted again.
type movingCounts struct {
	graph  *network.Graph
	labels []int32
	probs  [][]float64
	within []float64 // its diagonal

	// These leave out the removed node.
	nodes    []nodeSums
	sizes    []float64
	links    []float64   // n × k: each node's neighbours in each block
	expected []float64   // k × n: the probabilities from a block, summed over a node's neighbours
	ends     [][]float64 // edges between two blocks, counted from both ends

	// These describe the removed node.
	removed                 int
	adjacent, common        []float64   // 1 for its neighbours; its common neighbours with each node
	onward                  [][]float64 // its paths of two edges, by the blocks that they visit
	tried                   int32       // the block that the fields below are for
	row, product            []float64   // its row x of A, and A·x
	rowSums, probsTimesSums []float64   // x summed over each block, and the probabilities times that
}

// nodeSums are sums over the copies in A that are centred on one node.
type nodeSums struct{ edges, twoStars, threeStars, triangles float64 }

func (m *movingCounts) linksOf(i int) []float64 { return m.links[i*len(m.probs):][:len(m.probs)] }

func (m *movingCounts) expectedOf(b int) []float64 {
	return m.expected[b*len(m.labels):][:len(m.labels)]
}

// reset starts from a fit, which it does not change.
func (m *movingCounts) reset(g *network.Graph, f *BlockFit) {
	n, k := g.N(), f.K()
	m.graph, m.labels, m.probs = g, append(m.labels[:0], f.Labels...), f.Probs
	m.nodes, m.links, m.expected = buffer.Zeroed(m.nodes, n), buffer.Zeroed(m.links, n*k), buffer.Zeroed(m.expected, k*n)
	m.ends, m.onward = squareMatrix(k), squareMatrix(k)
	for _, s := range []*[]float64{&m.within, &m.sizes, &m.rowSums, &m.probsTimesSums} {
		*s = buffer.Zeroed(*s, k)
	}
	for _, s := range []*[]float64{&m.adjacent, &m.common, &m.row, &m.product} {
		*s = buffer.Zeroed(*s, n)
	}
	for a, probs := range m.probs {
		m.within[a] = probs[a]
	}
	for i, a := range m.labels {
		m.sizes[a]++
		links := m.linksOf(i)
		for _, j := range g.Adjacency().Of(i) {
			links[m.labels[j]]++
		}
		kernel.Axpy(1, links, m.ends[a])
		for b, probs := range m.probs {
			m.expectedOf(b)[i] = kernel.Dot(links, probs)
		}
	}
}

// start finds node i's sums. It is needed once for each node, before any is removed.
func (m *movingCounts) start(i int) {
	m.detach(i)
	m.attach(m.labels[i])
}

// remove takes node i out of the graph.
func (m *movingCounts) remove(i int) {
	m.detach(i)
	for j, x := range m.row {
		s := &m.nodes[j]
		s.edges -= x
		s.twoStars -= x * s.edges
		s.threeStars -= x * s.twoStars
		s.triangles -= x * m.product[j]
	}
}

// insert puts the removed node in a block.
func (m *movingCounts) insert(b int32) {
	m.attach(b)
	for j, x := range m.row {
		m.nodes[j] = m.nodes[j].with(x, x*m.product[j])
	}
}

// with returns the sums once the node has another entry x, on these triangles.
func (s nodeSums) with(x, triangles float64) nodeSums {
	return nodeSums{s.edges + x, s.twoStars + x*s.edges, s.threeStars + x*s.twoStars, s.triangles + triangles}
}

// detach takes node i out of the sums by block, and finds its row.
func (m *movingCounts) detach(i int) {
	m.removed, m.tried = i, -1
	m.count(-1)
	clear(m.adjacent)
	for _, row := range m.onward {
		clear(row)
	}
	for _, j := range m.graph.Adjacency().Of(i) {
		m.adjacent[j] = 1
		kernel.Axpy(1, m.linksOf(int(j)), m.onward[m.labels[j]])
	}
	m.findCommon()
	m.findRow(m.labels[i])
}

// attach undoes detach, in block b, and sets the node's own sums.
func (m *movingCounts) attach(b int32) {
	m.findRow(b)
	var own nodeSums
	for j, x := range m.row {
		own = own.with(x, x*m.product[j]/2)
	}
	m.nodes[m.removed], m.labels[m.removed] = own, b
	m.count(1)
}

// count adds the removed node to the sums by block, or takes it away.
func (m *movingCounts) count(sign float64) {
	a, neighbours := m.labels[m.removed], m.graph.Adjacency().Of(m.removed)
	m.sizes[a] += sign
	for b, links := range m.linksOf(m.removed) {
		m.ends[a][b] += sign * links
		m.ends[b][a] += sign * links
		expected, change := m.expectedOf(b), sign*m.probs[b][a]
		for _, j := range neighbours {
			expected[j] += change
		}
	}
	for _, j := range neighbours {
		m.linksOf(int(j))[a] += sign
	}
}

func (m *movingCounts) findCommon() {
	if m.graph.Density() < 1.0/8 { // a word does the work of 64 wedges
		clear(m.common)
		adjacency := m.graph.Adjacency()
		for _, middle := range adjacency.Of(m.removed) {
			for _, j := range adjacency.Of(int(middle)) {
				m.common[j]++
			}
		}
		return
	}
	y := m.graph.Bits()
	own := y.Row(m.removed)
	for j := range m.common {
		m.common[j] = float64(kernel.CountCommon(own, y.Row(j)))
	}
}

// findRow sets row and product for the removed node in block b.
func (m *movingCounts) findRow(b int32) {
	if b == m.tried {
		return
	}
	m.tried = b
	probs := m.probs[b]
	for c, links := range m.linksOf(m.removed) {
		m.rowSums[c] = links - m.sizes[c]*probs[c]
	}
	for c := range m.probsTimesSums {
		m.probsTimesSums[c] = kernel.Dot(m.probs[c], m.rowSums)
	}
	n, probsTimesSums, within := len(m.labels), m.probsTimesSums[:len(probs)], m.within[:len(probs)]
	row, product, adjacent, common, expected := m.row[:n], m.product[:n], m.adjacent[:n], m.common[:n], m.expectedOf(int(b))[:n]
	for j, c := range m.labels {
		x := adjacent[j] - probs[c]
		row[j], product[j] = x, common[j]-expected[j]-probsTimesSums[c]+within[c]*x
	}
	m.row[m.removed], m.product[m.removed] = 0, 0
}

// through returns the centred counts over the copies through the removed node if it
// is in block b, up to terms that are the same for every block.
func (m *movingCounts) through(b int32) motif.Values {
	m.findRow(b)
	var own nodeSums
	var twoStars, threeStars, fourStars, cycles, paths, paws float64
	nodes, product := m.nodes[:len(m.row)], m.product[:len(m.row)]
	for j, x := range m.row {
		s, closing := &nodes[j], product[j]
		squares := s.edges*s.edges - 2*s.twoStars // of the entries of row j
		twoStars += x * s.edges
		threeStars += x * s.twoStars
		fourStars += x * (s.threeStars + own.threeStars)
		cycles += closing*closing - x*x*squares
		paths += closing*s.edges - x*(squares+x*s.edges)
		paws += x * (s.triangles + closing*(s.edges-x))
		own = own.with(x, x*closing/2)
	}
	return motif.Values{
		motif.Edge:      own.edges,
		motif.TwoStar:   own.twoStars + twoStars,
		motif.ThreeStar: own.threeStars + threeStars,
		motif.FourStar:  fourStars,
		motif.Triangle:  own.triangles,
		motif.FourCycle: cycles / 2,
		motif.ThreePath: paths + twoStars*own.edges - 2*own.triangles,
		motif.Paw:       paws + own.edges*own.triangles - m.doubledTriangles(b),
	}
}

// doubledTriangles returns Σ x_j·A_jl²·x_l for the row last found, in block b, less
// the term for the graph's own triangles. It uses A² = p² + Y·(1 − 2p), entry by entry.
func (m *movingCounts) doubledTriangles(b int32) (sum float64) {
	from, links := m.probs[b], m.linksOf(m.removed)
	for c, probs := range m.probs {
		for d, p := range probs {
			sum += p*p*m.rowSums[c]*m.rowSums[d] + (1-2*p)*from[d]*(m.ends[c][d]*from[c]-2*m.onward[c][d])
		}
		sum -= probs[c] * probs[c] * (links[c]*(1-2*from[c]) + m.sizes[c]*from[c]*from[c]) // j = l
	}
	return sum
}
