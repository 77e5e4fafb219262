package power

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"sync"

	"simstudy/gof"
	"simstudy/internal/buffer"
	"simstudy/sampler"
)

// Archive keeps finished work as records, each holding one test's results on
// a range of replicates. It must be safe for concurrent use.
type Archive interface {
	// Save keeps a copy of a record.
	Save(key Key, r Range, record []byte) error
	// Ranges lists a key's sound records in a new slice, in any order. They may overlap.
	Ranges(key Key) []Range
	// Load returns the record of one of those ranges, in buffer if that has room.
	Load(key Key, r Range, buffer []byte) ([]byte, error)
}

// Key is a digest of all that determines a test's results in a cell: the seed,
// both models, the test, and the versions of the code.
type Key [16]byte

func keyOf(seed uint64, truth, h0 string, test gof.Test) Key {
	digest := sha256.Sum256(fmt.Appendf(nil, "record %d sampler %d seed %d truth %q h0 %q test %q rows %d",
		recordVersion, sampler.Version, seed, truth, h0, test.Key(), len(test.Rows())))
	return Key(digest[:])
}

// MarshalText implements [encoding.TextMarshaler].
func (k Key) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, k[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Key) UnmarshalText(text []byte) error {
	if len(text) != 2*len(k) {
		return fmt.Errorf("a key has %d digits, not %d", 2*len(k), len(text))
	}
	_, err := hex.Decode(k[:], text)
	return err
}

// NewMemory returns an empty archive in memory. It takes about 30 bytes for
// each replicate of each row.
func NewMemory() Archive { return &memoryArchive{records: map[Key]map[Range][]byte{}} }

type memoryArchive struct {
	mutex   sync.RWMutex
	records map[Key]map[Range][]byte
}

func (m *memoryArchive) Save(key Key, r Range, record []byte) error {
	record = slices.Clone(record)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.records[key] == nil {
		m.records[key] = map[Range][]byte{}
	}
	m.records[key][r] = record
	return nil
}

func (m *memoryArchive) Ranges(key Key) []Range {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return slices.Collect(maps.Keys(m.records[key]))
}

func (m *memoryArchive) Load(key Key, r Range, buffer []byte) ([]byte, error) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	return append(buffer[:0], m.records[key][r]...), nil
}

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
