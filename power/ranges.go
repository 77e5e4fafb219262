package power

import (
	"cmp"
	"fmt"
	"slices"
)

// Range is the replicates numbered From+1 to To.
type Range struct{ From, To int }

// Len returns the number of replicates.
func (r Range) Len() int { return max(0, r.To-r.From) }

// String gives the replicates' numbers, as in "501-1000".
func (r Range) String() string {
	if r.Len() == 1 {
		return fmt.Sprint(r.To)
	}
	return fmt.Sprintf("%d-%d", r.From+1, r.To)
}

func (r Range) within(s Range) Range { return Range{max(r.From, s.From), min(r.To, s.To)} }

// ordered sorts ranges in place and drops those that lie inside another, so
// that both their ends increase.
func ordered(ranges []Range) []Range {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To)) })
	kept := ranges[:0]
	for _, r := range ranges {
		if len(kept) == 0 || r.To > kept[len(kept)-1].To {
			kept = append(kept, r)
		}
	}
	return kept
}

// gaps returns the parts of r that the ordered ranges leave out.
func gaps(ranges []Range, r Range) []Range {
	var missing []Range
	for _, held := range ranges {
		if gap := r.within(Range{r.From, held.From}); gap.Len() > 0 {
			missing = append(missing, gap)
		}
		r.From = max(r.From, held.To)
	}
	if r.Len() > 0 {
		missing = append(missing, r)
	}
	return missing
}

// blockSize is the most replicates in a record. Records do not straddle its
// multiples, and sums are taken block by block, whatever the records were.
const blockSize = 1 << 14

// blocks returns the number of blocks in the first count replicates.
func blocks(count int) int { return (count + blockSize - 1) / blockSize }

// block returns the i-th of them.
func block(i, count int) Range { return Range{i * blockSize, min((i+1)*blockSize, count)} }

// A span is a range of replicates that the same tests of a cell lack.
type span struct {
	Range
	tests []int
}

// spansOf merges each test's missing ranges, so that a graph is drawn only once.
func spansOf(missing [][]Range) []span {
	var cuts []int
	for _, ranges := range missing {
		for _, r := range ranges {
			cuts = append(cuts, r.From, r.To)
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var spans []span
	for i := 1; i < len(cuts); i++ {
		s := span{Range: Range{cuts[i-1], cuts[i]}}
		for test, ranges := range missing {
			if r, ok := holding(ranges, s.From); ok && r.To >= s.To {
				s.tests = append(s.tests, test)
			}
		}
		if s.tests != nil {
			spans = append(spans, s)
		}
	}
	return spans
}

// holding returns one of the ordered ranges that holds replicate index+1.
func holding(ranges []Range, index int) (Range, bool) {
	i, _ := slices.BinarySearchFunc(ranges, index+1, func(r Range, to int) int { return cmp.Compare(r.To, to) })
	if i == len(ranges) || ranges[i].From > index {
		return Range{}, false
	}
	return ranges[i], true
}
