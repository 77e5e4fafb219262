package gof

import (
	"math"
	"slices"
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
	draws   [][]float64 // the extremities of each draw that has any
	atLeast [][]float64 // for each of those, how many draws are at least as extreme
	sorted  [][]float64 // each row's extremities, ascending
}

func newReference(draws [][]float64, rows int) *reference {
	r := &reference{sorted: make([][]float64, rows)}
	for _, draw := range draws {
		if !anyDefined(draw) {
			continue
		}
		r.draws = append(r.draws, draw)
		for row, x := range draw {
			if !math.IsNaN(x) {
				r.sorted[row] = append(r.sorted[row], x)
			}
		}
	}
	for _, values := range r.sorted {
		slices.Sort(values)
	}
	for _, draw := range r.draws {
		counts := make([]float64, rows)
		for row, x := range draw {
			counts[row] = r.countAtLeast(row, x)
		}
		r.atLeast = append(r.atLeast, counts)
	}
	return r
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
	atMost, rival := 1, make([]float64, len(own))
	for draw := range r.draws {
		r.pValuesOfDraw(rival, draw, observed)
		smallest := slices.Min(rival)
		if smallest == own[0] {
			slices.Sort(rival)
		}
		if smallest < own[0] || smallest == own[0] && slices.Compare(rival, own) <= 0 {
			atMost++
		}
	}
	return float64(atMost) / float64(1+len(r.draws))
}

// pValuesOfDraw ranks a draw among the others and the observed graph. An undefined row gets 1.
func (r *reference) pValuesOfDraw(p []float64, draw int, observed []float64) {
	for row, x := range r.draws[draw] {
		atLeast, graphs := r.atLeast[draw][row], float64(len(r.sorted[row]))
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
