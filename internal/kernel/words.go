package kernel

import (
	"unsafe"

	"simstudy/stream"
)

// Padding is the spare capacity that some kernels ask of a slice, so that they
// can work in whole vectors. They may read it, and overwrite it in a destination.
const Padding = 8

// wholeVectors returns s up to the end of its last vector.
func wholeVectors[T any](s []T) []T { return s[:(len(s)+Padding-1)&^(Padding-1)] }

// keyWords returns a key as the assembly reads it: the high word, then the low.
func keyWords(key *stream.Key) *[2]uint64 { return (*[2]uint64)(unsafe.Pointer(key)) }

// WordsAt sets dst[k] to word first + offsets[k] of a stream. Both slices need
// [Padding], unless their length is a multiple of it.
func WordsAt(dst []uint64, key stream.Key, first uint64, offsets []uint16) {
	dst = dst[:len(offsets)]
	switch {
	case len(dst) == 0:
	case Level == AVX512:
		wordsAtAVX512(&wholeVectors(dst)[0], keyWords(&key), first, &wholeVectors(offsets)[0], len(dst))
	case Level == AVX2:
		wordsAtAVX2(&wholeVectors(dst)[0], keyWords(&key), first, &wholeVectors(offsets)[0], len(dst))
	default:
		for k, offset := range offsets {
			dst[k] = key.At(first + uint64(offset))
		}
	}
}

// WordsBelow sets bit k of dst to whether word first + k of a stream is below a limit.
func WordsBelow(dst []uint64, key stream.Key, first, limit uint64) {
	switch {
	case len(dst) == 0:
	case Level == AVX512:
		wordsBelowAVX512(&dst[0], keyWords(&key), first, limit, 8*len(dst))
	case Level == AVX2:
		wordsBelowAVX2(&dst[0], keyWords(&key), first, limit, 8*len(dst))
	default:
		for w := range dst {
			var below uint64
			for k := range uint64(64) {
				below |= uint64(Bit(key.At(first+64*uint64(w)+k) < limit)) << k
			}
			dst[w] = below
		}
	}
}
