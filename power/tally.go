package power

import (
	"cmp"
	"math"
	"slices"
)

// A tally holds the sums over some replicates of a cell.
type tally struct {
	edges moments
	rows  []rowTally
	pairs []comoments // of each row with each later one
}

type rowTally struct {
	theory                         theory
	statistic, z, accuracy, blocks moments
	rejections
	reasons map[string]occurrences
}

// occurrences count the replicates that are undefined for one reason.
type occurrences struct {
	count, first int // the first is numbered from 1
}

// tallyOf returns the sums over some batches, and fills in empty counts of their rejections.
func tallyOf(b *batches, from int, counts []rejections) *tally {
	t := &tally{edges: momentsOf(b.tests[0].edges), rows: make([]rowTally, len(b.rows))}
	compared := make([][]float64, len(b.rows))
	for i, s := range b.rows {
		row := &t.rows[i]
		row.theory = s.theory
		row.statistic, row.z = momentsOf(s.statistic), momentsOf(s.z)
		row.accuracy, row.blocks = momentsOf(s.accuracy), momentsOf(s.blocks)
		row.rejections = counts[i]
		row.count(s)
		row.reasons = s.countReasons(from)
		compared[i] = s.z
		if row.z.count == 0 {
			compared[i] = s.statistic
		}
	}
	for i := range compared {
		for _, other := range compared[i+1:] {
			t.pairs = append(t.pairs, comomentsOf(compared[i], other))
		}
	}
	return t
}

func (s *series) countReasons(from int) map[string]occurrences {
	if len(s.reasons) == 0 {
		return nil
	}
	counts := make([]int, 1+len(s.reasons))
	for _, code := range s.reason {
		counts[int(code)]++
	}
	reasons := map[string]occurrences{}
	for i, reason := range s.reasons {
		if counts[i+1] > 0 {
			reasons[reason] = occurrences{counts[i+1], from + 1 + slices.Index(s.reason, float64(i+1))}
		}
	}
	return reasons
}

// add takes in the tally of the next block.
func (t *tally) add(next *tally) {
	t.edges = t.edges.plus(next.edges)
	for i := range t.pairs {
		t.pairs[i] = t.pairs[i].plus(next.pairs[i])
	}
	for i := range t.rows {
		row, more := &t.rows[i], &next.rows[i]
		row.statistic, row.z = row.statistic.plus(more.statistic), row.z.plus(more.z)
		row.accuracy, row.blocks = row.accuracy.plus(more.accuracy), row.blocks.plus(more.blocks)
		row.add(&more.rejections)
		for reason, later := range more.reasons {
			if row.reasons == nil {
				row.reasons = map[string]occurrences{}
			}
			earlier := row.reasons[reason]
			row.reasons[reason] = occurrences{earlier.count + later.count, cmp.Or(earlier.first, later.first)}
		}
	}
}

// momentsAgree reports whether the tests of h0 itself that have a theoretical power have
// the same exact moments under the truth. That recognises a truth which is h0
// written another way, with a coefficient of 0 say.
func (t *tally) momentsAgree(tests []PlannedTest) bool {
	equal := func(x, y float64) bool { return math.Abs(x-y) <= 1e-11*math.Abs(y) }
	known, rows := false, t.rows
	for _, test := range tests {
		for _, row := range rows[:len(test.Rows)] {
			if th := row.theory; !test.FitsTruth && !test.Underfits && !math.IsNaN(th.Power(0.5)) {
				known = true
				if !equal(th.Truth.Mean, th.Null.Mean) || !equal(th.Truth.SD, th.Null.SD) {
					return false
				}
			}
		}
		rows = rows[len(test.Rows):]
	}
	return known
}

// onlyZeros reports whether the row has p-values of its own, and all are 0.
func (r *rowTally) onlyZeros() bool {
	return r.theory.Law == nil && r.theory.quantiles == nil && r.tested > 0 && r.zeros == r.tested
}

// summary returns the columns of a row's summary that follow from its sums, at the i-th alpha.
func (r *rowTally) summary(i int, alpha float64) Summary {
	power := r.rate(i)
	s := Summary{
		Alpha: alpha, Power: power.value, PowerMCSE: power.standardError, PowerLo: power.lo, PowerHi: power.hi, TheoryPower: r.theory.Power(alpha),
		Mean: r.statistic.average(), SD: r.statistic.sd(), SDMCSE: r.statistic.sdError(),
		TheoryMean: r.theory.Truth.Mean, TheorySD: r.theory.Truth.SD,
		NullMean: r.theory.Null.Mean, NullSD: r.theory.Null.SD,
		ZMean: r.z.average(), ZSD: r.z.sd(), Accuracy: r.accuracy.average(), Blocks: r.blocks.average(),
	}
	for _, o := range r.reasons {
		s.Undefined += o.count
	}
	return s
}
