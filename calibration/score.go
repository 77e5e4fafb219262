package calibration

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
)

// Score is one row of a test on one graph.
type Score struct {
	Z    float64 // NaN if the row is undefined
	Side Side
	// Curve, if set, is judged in place of Z: as a whole, and on both sides. It is 0 past its end.
	Curve []float64
}

// Side says which values of a score count against the null.
type Side uint8

// The sides.
const (
	High Side = iota
	Low
	FarFromZero
	FarFromMean // of the graphs that it is ranked among
)

// A scale turns one row's scores into numbers that are larger the more they count against the null.
type scale struct {
	mean     float64
	envelope *envelope // if the row has curves
}

// newScale takes the scores of the graphs that are ranked together. It treats them all alike.
func newScale(graphs [][]Score, row int) scale {
	var curves [][]float64
	values := definedZ(graphs, row)
	for _, scores := range graphs {
		if scores != nil && scores[row].Curve != nil {
			curves = append(curves, scores[row].Curve)
		}
	}
	if curves != nil {
		return scale{envelope: newEnvelope(curves)}
	}
	if len(values) == 0 {
		return scale{}
	}
	return scale{mean: stat.Mean(values, nil)}
}

func definedZ(graphs [][]Score, row int) (values []float64) {
	for _, scores := range graphs {
		if scores != nil && !math.IsNaN(scores[row].Z) {
			values = append(values, scores[row].Z)
		}
	}
	return values
}

// measure takes a score, and whether its graph is one of those that the scale was made from.
func (s scale) measure(score Score, member bool) float64 {
	switch {
	case score.Curve != nil && s.envelope != nil:
		return s.envelope.measure(score.Curve, member)
	case score.Side == Low:
		return -score.Z
	case score.Side == FarFromZero:
		return math.Abs(score.Z)
	case score.Side == FarFromMean:
		return math.Abs(score.Z - s.mean)
	default:
		return score.Z
	}
}

// An envelope orders curves by their extreme rank length (Myllymäki and others, 2017): by how
// few curves are as extreme in the cell where that is fewest, then in the next such cell, and so on.
type envelope struct {
	curves [][]float64
	cells  [][]float64 // the values in each, ascending
	ranks  [][]int32   // of each curve, the most extreme first
}

func cellOf(curve []float64, cell int) float64 {
	if cell >= len(curve) {
		return 0
	}
	return curve[cell]
}

func newEnvelope(curves [][]float64) *envelope {
	longest := slices.MaxFunc(curves, func(a, b []float64) int { return len(a) - len(b) })
	e := &envelope{curves: curves, cells: make([][]float64, len(longest))}
	for cell := range e.cells {
		for _, curve := range curves {
			e.cells[cell] = append(e.cells[cell], cellOf(curve, cell))
		}
		slices.Sort(e.cells[cell])
	}
	for _, curve := range curves {
		e.ranks = append(e.ranks, e.ranksOf(curve, 0))
	}
	slices.SortFunc(e.ranks, slices.Compare)
	return e
}

// ranksOf counts in each cell the curves that are as extreme, plus self, and returns the counts in order.
func (e *envelope) ranksOf(curve []float64, self int32) []int32 {
	ranks := make([]int32, 0, len(e.cells))
	for cell, values := range e.cells {
		x := cellOf(curve, cell)
		below, _ := slices.BinarySearch(values, x)
		atMost := sort.Search(len(values), func(k int) bool { return values[k] > x })
		ranks = append(ranks, self+int32(min(atMost, len(values)-below)))
	}
	for _, x := range curve[min(len(curve), len(e.cells)):] {
		if x != 0 {
			ranks = append(ranks, self)
		}
	}
	slices.Sort(ranks)
	return ranks[:len(e.cells)]
}

// measure returns minus the number of members that are at least as extreme, and falls between members for any other curve.
func (e *envelope) measure(curve []float64, member bool) float64 {
	self, between := int32(0), 0.0
	if !member {
		self, between = 1, 0.5
	}
	ranks := e.ranksOf(curve, self)
	asExtreme := sort.Search(len(e.ranks), func(k int) bool { return slices.Compare(e.ranks[k], ranks) > 0 })
	return -float64(asExtreme) - between
}

// Band is where the curves of a row lie, but for those that would be rejected.
type Band struct{ Low, Median, High []float64 }

func (e *envelope) band(alpha float64) *Band {
	size := len(e.cells)
	b := &Band{Low: slices.Repeat([]float64{math.Inf(1)}, size), High: make([]float64, size)}
	for _, values := range e.cells {
		b.Median = append(b.Median, values[len(values)/2])
	}
	for _, curve := range e.curves {
		if -e.measure(curve, true) <= alpha*float64(len(e.curves)) {
			continue
		}
		for cell := range size {
			b.Low[cell], b.High[cell] = min(b.Low[cell], cellOf(curve, cell)), max(b.High[cell], cellOf(curve, cell))
		}
	}
	return b
}

// newScoredSample takes the scores of each draw, or nil for one without a graph. If the sample
// serves one graph, observed has its scores, and the scales then treat it as they do the draws.
func newScoredSample(draws [][]Score, rows int, observed []Score) *Sample {
	scales, graphs := make([]scale, rows), append(slices.Clip(draws), observed)
	moments := make([][2]float64, rows)
	for row := range scales {
		scales[row] = newScale(graphs, row)
		moments[row][0], moments[row][1] = stat.MeanStdDev(definedZ(draws, row), nil)
	}
	measures := make([][]float64, len(draws))
	for k, scores := range draws {
		for row, score := range scores {
			measures[k] = append(measures[k], scales[row].measure(score, true))
		}
	}
	s := NewSample(measures, rows)
	s.scales, s.moments, s.includesObserved = scales, moments, observed != nil
	return s
}

// Measure turns an observed graph's scores into the numbers that the other methods take. It reuses dst.
func (s *Sample) Measure(dst []float64, observed []Score) []float64 {
	dst = dst[:0]
	for row, score := range observed {
		dst = append(dst, s.scales[row].measure(score, s.includesObserved))
	}
	return dst
}

// Moments returns the mean and standard deviation of a row's Z over the draws.
func (s *Sample) Moments(row int) (mean, sd float64) { return s.moments[row][0], s.moments[row][1] }

// Band returns that of a row at a level, or nil if it has no curves.
func (s *Sample) Band(row int, alpha float64) *Band {
	if s.scales[row].envelope == nil {
		return nil
	}
	return s.scales[row].envelope.band(alpha)
}
