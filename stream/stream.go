// Package stream names independent random streams.
//
// Streams form a tree. A study's seed and a description give a root; numbered
// and named children give one stream to each replicate, fit and bootstrap draw.
// What a stream yields thus never depends on which other streams are used.
package stream

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Key identifies one stream.
type Key struct{ hi, lo uint64 }

// golden is the odd increment of SplitMix64, 2⁶⁴ over the golden ratio.
const golden = 0x9e3779b97f4a7c15

// New returns the root stream of a seed and a description of its use.
func New(seed uint64, description string) Key {
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), description...))
	return Key{binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])}
}

// Child returns the i-th stream under k.
func (k Key) Child(i uint64) Key {
	hi := mix(k.hi + (i+1)*golden)
	lo := mix(k.lo ^ hi)
	return Key{mix(hi + lo), lo}
}

// Named returns the stream under k that serves the named purpose.
func (k Key) Named(purpose string) Key {
	for i := range len(purpose) {
		k = k.Child(^uint64(purpose[i]) - 1) // numbers that no count reaches
	}
	return k
}

// At returns word i of the stream, in constant time.
func (k Key) At(i uint64) uint64 { return mix((k.lo + i*golden) ^ k.hi) }

// Uniform returns word i of the stream as a multiple of 2⁻⁵³ in [0, 1).
func (k Key) Uniform(i uint64) float64 { return float64(int64(k.At(i)>>11)) * 0x1p-53 }

// Rand returns a new generator at the start of the stream.
func (k Key) Rand() *rand.Rand { return rand.New(rand.NewPCG(k.hi, k.lo)) }

// mix is the output function of SplitMix64, a bijection on 64-bit words.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
