package fit

import (
	"context"
	"math"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
	"simstudy/stream"
)

// maxLloydSteps ends a run of k-means that still moves a few points about.
const maxLloydSteps = 30

// kMeans clusters points by Lloyd's algorithm, from the seeds of k-means++.
type kMeans struct {
	points     []float64 // one axis after another
	n, axes    int
	norms      []float64 // each point's squared length
	centres    []float64 // one centre after another
	sizes      []float64
	labels     []int32
	previous   []int32
	nearest    []float64 // each point's squared distance to its centre
	challenger []float64 // and to the centre being tried
}

// cluster sets the labels by the best of several runs.
func (m *kMeans) cluster(ctx context.Context, labels []int32, points []float64, k, starts int, key stream.Key) error {
	n := len(labels)
	m.points, m.n, m.axes = points, n, len(points)/n
	m.centres, m.sizes = buffer.Zeroed(m.centres, k*m.axes), buffer.Zeroed(m.sizes, k)
	m.labels, m.previous = buffer.Zeroed(m.labels, n), buffer.Zeroed(m.previous, n)
	m.norms, m.nearest, m.challenger = buffer.Zeroed(m.norms, n), buffer.Zeroed(m.nearest, n), buffer.Zeroed(m.challenger, n)
	for axis := range m.axes {
		kernel.Mul(m.challenger, m.axis(axis), m.axis(axis))
		kernel.Axpy(1, m.challenger, m.norms)
	}
	best := math.Inf(1)
	for start := range starts {
		m.seed(key.Child(uint64(start)))
		for step, moved := 0, true; moved && step < maxLloydSteps; step++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			m.recentre()
			moved = m.assign()
		}
		spread := kernel.Sum(m.nearest)
		if spread < best {
			best = spread
			copy(labels, m.labels)
		}
	}
	return nil
}

func (m *kMeans) axis(a int) []float64   { return m.points[a*m.n : (a+1)*m.n] }
func (m *kMeans) centre(c int) []float64 { return m.centres[c*m.axes : (c+1)*m.axes] }

// seed puts each centre on a point, drawn in proportion to its squared distance
// from the centres before it.
func (m *kMeans) seed(key stream.Key) {
	for c := range m.sizes {
		point := int(key.Uniform(0) * float64(m.n))
		if c > 0 {
			rest := key.Uniform(uint64(c)) * kernel.Sum(m.nearest)
			for point = 0; point < m.n-1 && rest >= m.nearest[point]; point++ {
				rest -= m.nearest[point]
			}
		}
		for a := range m.axes {
			m.centre(c)[a] = m.axis(a)[point]
		}
		m.attract(c)
	}
}

// assign gives each point to its nearest centre, and reports whether any moved.
func (m *kMeans) assign() bool {
	m.labels, m.previous = m.previous, m.labels
	for c := range m.sizes {
		m.attract(c)
	}
	return !slices.Equal(m.labels, m.previous)
}

// attract gives centre c the points that are nearer to it than to the centres before it.
func (m *kMeans) attract(c int) {
	centre, distances := m.centre(c), m.challenger
	copy(distances, m.norms)
	for a, x := range centre {
		kernel.Axpy(-2*x, m.axis(a), distances)
	}
	offset, nearest, labels := kernel.Dot(centre, centre), m.nearest[:len(distances)], m.labels[:len(distances)]
	for i, d := range distances {
		d += offset
		if c == 0 || d < nearest[i] {
			nearest[i], labels[i] = d, int32(c)
		}
	}
}

// recentre moves each centre to the mean of its points, or to the origin if it has none.
func (m *kMeans) recentre() {
	clear(m.centres)
	clear(m.sizes)
	for i, c := range m.labels {
		m.sizes[c]++
		centre := m.centre(int(c))
		for a := range centre {
			centre[a] += m.points[a*m.n+i]
		}
	}
	for i := range m.centres {
		m.centres[i] /= max(1, m.sizes[i/m.axes])
	}
}
