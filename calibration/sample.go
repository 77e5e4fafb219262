package calibration

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/stat"

	"simstudy/stream"
)

// Sample holds the scores of graphs simulated under the null, against which an observed
// graph is ranked. It is safe for concurrent use.
//
// The observed graph and the draws are treated alike, and ties count against
// rejection, so p-values hold their level whenever the graphs are exchangeable.
// A graph on which a row is undefined takes no part in that row.
type Sample struct {
	size   int
	draws  []rankedDraw   // those with a defined row, by their smallest p-value
	sorted [][]float64    // each row's scores, ascending
	slack  float64        // one more graph moves no draw's p-value by this much
	order  func() [][]int // for each row, the numbers of its draws, the most extreme first

	scales           []scale
	moments          [][2]float64
	includesObserved bool // in the scales
}

// rankedDraw is a draw as ranked among the draws alone.
type rankedDraw struct {
	scores   []float64
	atLeast  []float64 // for each row, how many draws are at least as extreme
	smallest float64   // of its p-values
}

// NewSample takes the measured scores of each draw, which it keeps. A draw without a graph has nil.
func NewSample(draws [][]float64, rows int) *Sample {
	s := &Sample{size: len(draws), sorted: make([][]float64, rows)}
	s.order = sync.OnceValue(func() [][]int { return orderByRow(draws, rows) })
	for _, draw := range draws {
		for row, x := range draw {
			if !math.IsNaN(x) {
				s.sorted[row] = append(s.sorted[row], x)
			}
		}
	}
	for _, values := range s.sorted {
		slices.Sort(values)
		if len(values) > 0 {
			s.slack = max(s.slack, 1/float64(len(values)))
		}
	}
	for _, draw := range draws {
		if AnyDefined(draw) {
			s.draws = append(s.draws, s.rank(draw))
		}
	}
	slices.SortFunc(s.draws, func(a, b rankedDraw) int { return cmp.Compare(a.smallest, b.smallest) })
	return s
}

// Size returns the number of graphs that were simulated.
func (s *Sample) Size() int { return s.size }

// Defined returns the number of them that have a score in any row.
func (s *Sample) Defined() int { return len(s.draws) }

// Has reports whether any of them has a score in a row.
func (s *Sample) Has(row int) bool { return len(s.sorted[row]) > 0 }

func (s *Sample) rank(scores []float64) rankedDraw {
	d := rankedDraw{scores, make([]float64, len(scores)), 1}
	for row, x := range scores {
		if !math.IsNaN(x) {
			d.atLeast[row] = s.countAtLeast(row, x)
			d.smallest = min(d.smallest, d.atLeast[row]/float64(len(s.sorted[row])))
		}
	}
	return d
}

// leadOf returns how far a graph lies beyond all the draws in any row, in their standard deviations.
func (s *Sample) leadOf(observed []float64) (lead float64) {
	for row, scores := range s.sorted {
		spread := stat.StdDev(scores, nil)
		if spread > 0 && !math.IsNaN(observed[row]) {
			lead = max(lead, (observed[row]-scores[len(scores)-1])/spread)
		}
	}
	return lead
}

// AnyDefined reports whether a graph has a score in any row.
func AnyDefined(scores []float64) bool {
	return slices.ContainsFunc(scores, func(x float64) bool { return !math.IsNaN(x) })
}

func (s *Sample) countAtLeast(row int, x float64) float64 {
	below, _ := slices.BinarySearch(s.sorted[row], x)
	return float64(len(s.sorted[row]) - below)
}

// PValues returns, for each row, the share of the graphs that are at least as
// extreme as the observed one, itself included.
func (s *Sample) PValues(observed []float64) []float64 {
	p := make([]float64, len(observed))
	for row, x := range observed {
		p[row] = math.NaN()
		if !math.IsNaN(x) {
			p[row] = (1 + s.countAtLeast(row, x)) / float64(1+len(s.sorted[row]))
		}
	}
	return p
}

// Overall returns the share of the graphs whose smallest p-value is at most the
// observed graph's. Every row has a most extreme graph, so ties are common: the
// second smallest p-value breaks them, and so on.
func (s *Sample) Overall(observed []float64) float64 {
	if !AnyDefined(observed) {
		return math.NaN()
	}
	own := s.PValues(observed)
	for row, p := range own {
		if math.IsNaN(p) {
			own[row] = 1
		}
	}
	slices.Sort(own)
	// Only the draws whose smallest p-value is near need ranking again.
	below := func(p float64) int {
		return sort.Search(len(s.draws), func(i int) bool { return s.draws[i].smallest >= p })
	}
	from, to := below(own[0]-s.slack), below(own[0]+s.slack)
	atMost, rival := 1+from, make([]float64, len(own))
	for _, draw := range s.draws[from:to] {
		s.pValuesOfDraw(rival, draw, observed)
		slices.Sort(rival)
		if slices.Compare(rival, own) <= 0 {
			atMost++
		}
	}
	return float64(atMost) / float64(1+len(s.draws))
}

// pValuesOfDraw ranks a draw among the others and the observed graph. An undefined row gets 1.
func (s *Sample) pValuesOfDraw(p []float64, draw rankedDraw, observed []float64) {
	for row, x := range draw.scores {
		atLeast, graphs := draw.atLeast[row], float64(len(s.sorted[row]))
		if observed[row] >= x {
			atLeast++
		}
		if !math.IsNaN(observed[row]) {
			graphs++
		}
		p[row] = 1
		if !math.IsNaN(x) {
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

// Witness numbers, from 1, a random one of the draws that are as extreme as a graph
// in its most extreme row. It takes the graph's scores and p-values.
func (s *Sample) Witness(observed, pValues []float64, key stream.Key) int {
	row := slices.Index(pValues, Smallest(pValues))
	if row < 0 || len(s.sorted[row]) == 0 {
		return 0
	}
	beyond := max(1, uint64(s.countAtLeast(row, observed[row])))
	return 1 + s.order()[row][key.At(0)%beyond]
}

// Smallest returns the smallest of some p-values, passing over NaN.
func Smallest(pValues []float64) float64 {
	smallest := 1.0
	for _, p := range pValues {
		if p < smallest {
			smallest = p
		}
	}
	return smallest
}
