package switching

import (
	"math/bits"

	"simstudy/internal/buffer"
)

// pairSet holds pairs of nodes: in a matrix of bits if that is small, and otherwise in a hash table.
type pairSet struct {
	nodes   uint64
	ordered bool
	words   []uint64 // the matrix, or the table's keys, with 0 for none
	shift   int      // turns a hash into a place in the table; 0 for the matrix
	touched uint64   // keeps the compiler from dropping the reads of touch
}

func (s *pairSet) reset(nodes, pairs int, ordered bool) {
	const smallMatrix = 1 << 17 // words
	s.nodes, s.ordered, s.shift = uint64(nodes), ordered, 0
	size, tableBits := nodes*nodes/64+1, bits.Len(uint(3*pairs))
	if size > max(smallMatrix, 2<<tableBits) {
		size, s.shift = 1<<tableBits, 64-tableBits
	}
	s.words = buffer.Zeroed(s.words, size)
}

func (s *pairSet) isMatrix() bool { return s.shift == 0 }

// key is never 0, as no pair is a loop.
func (s *pairSet) key(i, j int32) uint64 {
	swap := (i - j) >> 31 & (i ^ j) // a branch would be mispredicted
	if s.ordered {
		swap = 0
	}
	return uint64(i^swap)*s.nodes + uint64(j^swap)
}

func (s *pairSet) bit(key uint64) uint64 { return s.words[key/64] >> (key % 64) & 1 }

func (s *pairSet) flip(key uint64) { s.words[key/64] ^= 1 << (key % 64) }

func (s *pairSet) home(key uint64) int { return int(key * 0x9e3779b97f4a7c15 >> (s.shift & 63)) }

// touch brings the places of some keys in the table into the cache.
func (s *pairSet) touch(a, b, c, d uint64) {
	s.touched += s.words[s.home(a)] + s.words[s.home(b)] + s.words[s.home(c)] + s.words[s.home(d)]
}

// find returns the place of a key in the table, or the free one where it would go.
func (s *pairSet) find(key uint64) int {
	at := s.home(key)
	for s.words[at] != 0 && s.words[at] != key {
		at = (at + 1) & (len(s.words) - 1)
	}
	return at
}

func (s *pairSet) has(key uint64) bool {
	if s.isMatrix() {
		return s.bit(key) != 0
	}
	return s.words[s.find(key)] != 0
}

// add takes a key that is not there.
func (s *pairSet) add(key uint64) {
	if s.isMatrix() {
		s.flip(key)
		return
	}
	s.words[s.find(key)] = key
}

// remove takes a key that is there. Later keys move back, so that none is cut off from its home.
func (s *pairSet) remove(key uint64) {
	if s.isMatrix() {
		s.flip(key)
		return
	}
	mask, gap := len(s.words)-1, s.find(key)
	for at := (gap + 1) & mask; s.words[at] != 0; at = (at + 1) & mask {
		if (at-s.home(s.words[at]))&mask >= (at-gap)&mask {
			s.words[gap], gap = s.words[at], at
		}
	}
	s.words[gap] = 0
}
