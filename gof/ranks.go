package gof

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"simstudy/stream"
)

// extremity orients z so that larger values count more against h0. It is NaN
// for a row that is undefined or has no tail. Values that differ only by
// rounding, as those of isomorphic graphs may, become ties.
func extremity(r Result, tail Tail) float64 {
	const grid = 1 << 30
	z := math.Round(r.Z*grid) / grid
	switch {
	case r.Reason != "" || tail == NoTail:
		return math.NaN()
	case tail == Lower:
		return -z
	case tail == Both:
		return math.Abs(z)
	default:
		return z
	}
}

// reference is a sample of graphs simulated under h0, against which an observed
// graph is ranked. It is safe for concurrent use.
//
// The observed graph and the draws are treated alike, and ties count against
// rejection, so p-values hold their level whenever the graphs are exchangeable.
// A graph on which a row is undefined takes no part in that row.
type reference struct {
	draws  []rankedDraw   // those with a defined row, by their smallest p-value
	sorted [][]float64    // each row's extremities, ascending
	slack  float64        // one more graph moves no draw's p-value by this much
	order  func() [][]int // for each row, the numbers of its draws, the most extreme first
}

// rankedDraw is a draw as ranked among the draws alone.
type rankedDraw struct {
	extremities []float64
	atLeast     []float64 // for each row, how many draws are at least as extreme
	smallest    float64   // of its p-values
}

func newReference(draws [][]float64, rows int) *reference {
	r := &reference{sorted: make([][]float64, rows)}
	r.order = sync.OnceValue(func() [][]int { return orderByRow(draws, rows) })
	for _, draw := range draws {
		for row, x := range draw {
			if !math.IsNaN(x) {
				r.sorted[row] = append(r.sorted[row], x)
			}
		}
	}
	for _, values := range r.sorted {
		if slices.Sort(values); len(values) > 0 {
			r.slack = max(r.slack, 1/float64(len(values)))
		}
	}
	for _, draw := range draws {
		if anyDefined(draw) {
			r.draws = append(r.draws, r.rank(draw))
		}
	}
	slices.SortFunc(r.draws, func(a, b rankedDraw) int { return cmp.Compare(a.smallest, b.smallest) })
	return r
}

func (r *reference) rank(extremities []float64) rankedDraw {
	d := rankedDraw{extremities, make([]float64, len(extremities)), 1}
	for row, x := range extremities {
		if !math.IsNaN(x) {
			d.atLeast[row] = r.countAtLeast(row, x)
			d.smallest = min(d.smallest, d.atLeast[row]/float64(len(r.sorted[row])))
		}
	}
	return d
}

func anyDefined(extremities []float64) bool {
	return slices.ContainsFunc(extremities, func(x float64) bool { return !math.IsNaN(x) })
}

func (r *reference) countAtLeast(row int, x float64) float64 {
	below, _ := slices.BinarySearch(r.sorted[row], x)
	return float64(len(r.sorted[row]) - below)
}

// pValues returns, for each row, the share of the graphs that are at least as
// extreme as the observed one, itself included.
func (r *reference) pValues(observed []float64) []float64 {
	p := make([]float64, len(observed))
	for row, x := range observed {
		if p[row] = math.NaN(); !math.IsNaN(x) {
			p[row] = (1 + r.countAtLeast(row, x)) / float64(1+len(r.sorted[row]))
		}
	}
	return p
}

// overall returns the share of the graphs whose smallest p-value is at most the
// observed graph's. Every row has a most extreme graph, so ties are common: the
// second smallest p-value breaks them, and so on.
func (r *reference) overall(observed []float64) float64 {
	if !anyDefined(observed) {
		return math.NaN()
	}
	own := r.pValues(observed)
	for row, p := range own {
		if math.IsNaN(p) {
			own[row] = 1
		}
	}
	slices.Sort(own)
	// Only the draws whose smallest p-value is near need ranking again.
	below := func(p float64) int {
		return sort.Search(len(r.draws), func(i int) bool { return r.draws[i].smallest >= p })
	}
	from, to := below(own[0]-r.slack), below(own[0]+r.slack)
	atMost, rival := 1+from, make([]float64, len(own))
	for _, draw := range r.draws[from:to] {
		r.pValuesOfDraw(rival, draw, observed)
		if slices.Sort(rival); slices.Compare(rival, own) <= 0 {
			atMost++
		}
	}
	return float64(atMost) / float64(1+len(r.draws))
}

// pValuesOfDraw ranks a draw among the others and the observed graph. An undefined row gets 1.
func (r *reference) pValuesOfDraw(p []float64, draw rankedDraw, observed []float64) {
	for row, x := range draw.extremities {
		atLeast, graphs := draw.atLeast[row], float64(len(r.sorted[row]))
		if observed[row] >= x {
			atLeast++
		}
		if !math.IsNaN(observed[row]) {
			graphs++
		}
		if p[row] = 1; !math.IsNaN(x) {
			p[row] = atLeast / graphs
		}
	}
}

func orderByRow(draws [][]float64, rows int) [][]int {
	order := make([][]int, rows)
	for row := range order {
		for k, draw := range draws {
			if draw != nil && !math.IsNaN(draw[row]) {
				order[row] = append(order[row], k)
			}
		}
		slices.SortStableFunc(order[row], func(a, b int) int { return cmp.Compare(draws[b][row], draws[a][row]) })
	}
	return order
}

// witness returns [Result.Witness] for a graph with these extremities and p-values.
func (r *reference) witness(observed, pValues []float64, key stream.Key) int {
	row := slices.Index(pValues, smallestDefined(pValues))
	if row < 0 || len(r.sorted[row]) == 0 {
		return 0
	}
	beyond := max(1, uint64(r.countAtLeast(row, observed[row])))
	return 1 + r.order()[row][key.At(0)%beyond]
}
