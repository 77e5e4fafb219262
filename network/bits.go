package network

import (
	"math/bits"

	"simstudy/internal/buffer"
	"simstudy/internal/kernel"
)

// Bits is a square matrix of bits. Column j of a row is bit j%64 of its word
// j/64. Rows are padded with zeros to whole words, and there are as many rows
// as padded columns.
type Bits struct {
	N      int
	Stride int // words in a row
	Words  []uint64
}

// Resize makes b an n × n matrix of unspecified content, reusing its memory.
func (b *Bits) Resize(n int) {
	b.N, b.Stride = n, (n+63)/64
	size := 64 * b.Stride * b.Stride
	b.Words = buffer.Resized(b.Words, size)
}

// Row returns the words of row i.
func (b Bits) Row(i int) []uint64 { return b.Words[i*b.Stride : (i+1)*b.Stride] }

// Has reports whether the bit in row i and column j is set.
func (b Bits) Has(i, j int) bool { return b.Words[i*b.Stride+j/64]>>(j%64)&1 != 0 }

func (b Bits) set(i, j int32) { b.Words[int(i)*b.Stride+int(j>>6)] |= 1 << (j & 63) }

// appendLower appends the set bits below the diagonal, in row order.
func (b Bits) appendLower(edges []Edge) []Edge {
	for i := range b.N {
		for w, word := range b.Row(i)[:i/64+1] {
			if w == i/64 {
				word &= 1<<(i%64) - 1
			}
			for ; word != 0; word &= word - 1 {
				edges = append(edges, Edge{int32(i), int32(64*w + bits.TrailingZeros64(word))})
			}
		}
	}
	return edges
}

// mirrorLower copies the lower triangle onto the upper, and clears the padding.
func (b Bits) mirrorLower() {
	clear(b.Words[b.N*b.Stride:])
	for r := range b.Stride {
		for c := range r {
			kernel.Transpose(b.Words[64*c*b.Stride+r:], b.Stride, b.Words[64*r*b.Stride+c:], b.Stride)
		}
		var mirror [64]uint64
		diagonal := b.Words[64*r*b.Stride+r:]
		kernel.Transpose(mirror[:], 1, diagonal, b.Stride)
		for k, word := range &mirror {
			diagonal[k*b.Stride] |= word
		}
	}
}
