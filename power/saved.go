package power

import (
	"fmt"

	"simstudy/internal/buffer"
)

// savedCell is what an archive held of one cell when it was asked.
type savedCell struct {
	*PlannedCell
	archive Archive
	ranges  [][]Range // each test's records, ordered
}

func (c *PlannedCell) savedIn(archive Archive) *savedCell {
	s := &savedCell{c, archive, make([][]Range, len(c.Tests))}
	for i, test := range c.Tests {
		s.ranges[i] = ordered(archive.Ranges(test.Key))
	}
	return s
}

// prefix returns how many replicates every test has, from the first and without a gap.
func (s *savedCell) prefix() int {
	count := MaxReplicates
	for _, ranges := range s.ranges {
		if missing := gaps(ranges, Range{0, count}); missing != nil {
			count = missing[0].From
		}
	}
	return count
}

// load fills b with one test's results on a range, whichever records hold them.
func (s *savedCell) load(test int, r Range, b *batch) (err error) {
	b.reset(len(s.Tests[test].Rows), r.Len())
	for at := r.From; at < r.To; {
		held, ok := holding(s.ranges[test], at)
		if !ok {
			return fmt.Errorf("replicate %d is not in the archive", at+1)
		}
		if b.record, err = s.archive.Load(s.Tests[test].Key, held, b.record); err != nil {
			return err
		}
		count := min(held.To, r.To) - at
		if err := b.decode(window{length: held.Len(), skip: at - held.From, count: count, to: at - r.From}); err != nil {
			return err
		}
		at += count
	}
	return nil
}

// loadRows loads, on a range, the tests that hold the cell's rows from first to
// before end, and lists those rows.
func (s *savedCell) loadRows(r Range, first, end int, into *batches) error {
	into.tests, into.rows = buffer.Resized(into.tests, len(s.Tests)), into.rows[:0]
	for test, planned := range s.Tests {
		b, rows := &into.tests[test], len(planned.Rows)
		if first < rows && end > 0 {
			if err := s.load(test, r, b); err != nil {
				return err
			}
			for i := max(first, 0); i < min(end, rows); i++ {
				into.rows = append(into.rows, &b.rows[i])
			}
		}
		first, end = first-rows, end-rows
	}
	return nil
}
