package power

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"sync"

	"simstudy/gof"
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

func (p *Plan) keyOf(truth, h0 string, test gof.Test) Key {
	text := fmt.Appendf(nil, "record %d sampler %d seed %d truth %q h0 %q test %q rows %d",
		recordVersion, sampler.Version, p.Seed, truth, h0, test.Key(), len(test.Rows()))
	if p.RenewsDraws && sharesDraws(test) {
		text = append(text, " renewed"...)
	}
	digest := sha256.Sum256(text)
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
