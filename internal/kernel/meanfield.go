package kernel

//go:generate go run -C _generate ./meanfield -out ../meanfield_amd64.s -stubs ../meanfield_amd64.go -pkg kernel

import (
	"math"
	"slices"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel/series"
)

// MeanField is one sweep of the mean-field equations of a block model. Its
// matrices have rows of Width values: Blocks, rounded up to a multiple of 4.
type MeanField struct {
	Blocks, Width int
	// Memberships has a row of block probabilities for each node, then a row of zeros.
	Memberships []float64
	// Neighbours lists, for each node, its neighbours below it and then those above
	// it. Each list is padded to a multiple of 4 with the row of zeros, and ends
	// where Ends says. Neither is checked.
	Neighbours []int32
	Ends       []int
	// Scores has two rows for each block, what a neighbour in it and what any
	// node in it add to the log-probability of each block, and then the priors.
	Scores []float64
	// Sums has two rows for each block a: over the edges, and over all pairs,
	// the probability that the lower end is in a and the upper end in each block.
	// Then comes the sum of the memberships, which a sweep reads too.
	Sums []float64

	scratch []float64
}

// Sweep updates each node's memberships in turn, given all the others, and then Sums.
func (m *MeanField) Sweep() { m.pass(true) }

// Tally brings Sums up to date with the memberships.
func (m *MeanField) Tally() { m.pass(false) }

func (m *MeanField) pass(update bool) {
	nodes, last := len(m.Ends)/2, 2*m.Blocks*m.Width
	_, _, _ = m.Memberships[(nodes+1)*m.Width-1], m.Scores[last+m.Width-1], m.Sums[last+m.Width-1]
	m.scratch = buffer.Resized(m.scratch, 3*m.Width)
	copy(m.scratch, m.Sums[last:last+m.Width])
	clear(m.Sums)
	if vectors := m.Width / 4; Level >= AVX2 && vectors <= len(meanFieldAVX2) && len(m.Neighbours) > 0 {
		meanFieldAVX2[vectors-1](&m.Memberships[0], &m.Neighbours[0], &m.Ends[0], nodes, m.Blocks,
			&m.Scores[0], &m.Sums[0], &m.scratch[0], update)
		return
	}
	m.passPlain(update)
}

// meanFieldAVX2 holds a kernel for each width that fits in the registers.
var meanFieldAVX2 = [...]func(*float64, *int32, *int, int, int, *float64, *float64, *float64, bool){
	meanField4, meanField8, meanField12, meanField16, meanField20, meanField24, meanField28, meanField32,
}

func (m *MeanField) passPlain(update bool) {
	row := func(matrix []float64, r int) []float64 { return matrix[r*m.Width : (r+1)*m.Width] }
	others, below, near := row(m.scratch, 0), row(m.scratch, 1), row(m.scratch, 2)
	seen, start := row(m.Sums, 2*m.Blocks), 0
	for i := range len(m.Ends) / 2 {
		own, middle, end := row(m.Memberships, i), m.Ends[2*i], m.Ends[2*i+1]
		clear(below)
		m.addRows(below, m.Neighbours[start:middle])
		if update {
			copy(near, below)
			m.addRows(near, m.Neighbours[middle:end])
			Axpy(-1, own, others)
			copy(own, row(m.Scores, 2*m.Blocks))
			for a := range m.Blocks {
				Axpy(near[a], row(m.Scores, 2*a), own)
			}
			for a := range m.Blocks {
				Axpy(others[a], row(m.Scores, 2*a+1), own)
			}
			softmax(own)
			Axpy(1, own, others)
		}
		for a := range m.Blocks {
			Axpy(below[a], own, row(m.Sums, 2*a))
			Axpy(seen[a], own, row(m.Sums, 2*a+1))
		}
		Axpy(1, own, seen)
		start = end
	}
}

func (m *MeanField) addRows(sum []float64, nodes []int32) {
	row := func(node int32) []float64 { return m.Memberships[int(node)*m.Width:][:len(sum)] }
	for ; len(nodes) > 0; nodes = nodes[4:] {
		a, b, c, d := row(nodes[0]), row(nodes[1]), row(nodes[2]), row(nodes[3])
		for k := range sum {
			sum[k] += a[k] + b[k] + c[k] + d[k]
		}
	}
}

// softmax turns log-probabilities, known up to a constant, into probabilities.
// They are positive and right to 8 digits, which changes the likelihood bound
// only in the 16th, as it is at its maximum.
func softmax(x []float64) {
	var totals [4]float64
	peak := slices.Max(x)
	for k, score := range x {
		gap := max(score-peak, series.SoftmaxFloor)
		shifted := math.FMA(gap, math.Log2E, series.SoftmaxShift)
		r := math.FMA(series.SoftmaxShift-shifted, math.Ln2, gap)
		sum := series.Softmax[0]
		for _, c := range series.Softmax[1:] {
			sum = math.FMA(sum, r, c)
		}
		x[k] = math.Float64frombits(math.Float64bits(sum) + math.Float64bits(shifted)<<52)
		totals[k%4] += x[k]
	}
	factor := 1 / ((totals[0] + totals[2]) + (totals[1] + totals[3]))
	for k := range x {
		x[k] *= factor
	}
}
