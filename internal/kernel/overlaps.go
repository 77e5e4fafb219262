package kernel

import (
	"math/bits"
	"sync"

	"simstudy/internal/buffer"
)

// OverlapRows is the number of rows that [Overlaps.Count] takes at once.
const OverlapRows = 4

// Overlaps counts the bits that rows of a bit matrix share with 64 chosen ones,
// its columns: common neighbours, when the matrix is a graph's.
type Overlaps struct {
	words   int
	columns []uint64 // for plain Go: column after column
	nibbles []byte   // for vectors: the first nibble of each column, then the second, and so on
}

// nibbleTables holds, for each byte, the bits that its low and then its high
// nibble share with each of the 16 nibbles.
var nibbleTables = sync.OnceValue(func() *[256][32]byte {
	var tables [256][32]byte
	for b := range tables {
		for nibble := range 16 {
			tables[b][nibble] = byte(bits.OnesCount(uint(b & nibble)))
			tables[b][16+nibble] = byte(bits.OnesCount(uint(b >> 4 & nibble)))
		}
	}
	return &tables
})

// Resize makes the columns this many words long, with unspecified content.
func (o *Overlaps) Resize(words int) {
	o.words = words
	if Level < AVX2 {
		o.columns = buffer.Resized(o.columns, 64*words)
	} else {
		o.nibbles = buffer.Resized(o.nibbles, 1024*words)
	}
}

// SetWord sets word w of column j.
func (o *Overlaps) SetWord(j, w int, word uint64) {
	if Level < AVX2 {
		o.columns[j*o.words+w] = word
		return
	}
	dst := (*[15*64 + 1]byte)(o.nibbles[1024*w+j:])
	low, high := word&0x0f0f0f0f0f0f0f0f, word>>4&0x0f0f0f0f0f0f0f0f
	for k := 0; k < 15*64; k += 256 {
		dst[k], dst[k+64], dst[k+128], dst[k+192] = byte(low), byte(high), byte(low>>8), byte(high>>8)
		low, high = low>>16, high>>16
	}
}

// Count sets dst[r][j] to the number of bits that column j shares with the row
// that starts at rows[r*stride].
func (o *Overlaps) Count(dst *[OverlapRows][64]int32, rows []uint64, stride int) {
	rows = rows[:(OverlapRows-1)*stride+o.words]
	if Level >= AVX2 {
		clear(dst[:])
		overlapsAVX2(&dst[0][0], &rows[0], 8*stride, &o.nibbles[0], &nibbleTables()[0][0], 8*o.words)
		return
	}
	for j := range 64 {
		column := o.columns[j*o.words:][:o.words]
		r0, r1, r2, r3 := rows[:len(column)], rows[stride:][:len(column)], rows[2*stride:][:len(column)], rows[3*stride:][:len(column)]
		var c0, c1, c2, c3 int
		for w, word := range column {
			c0 += bits.OnesCount64(word & r0[w])
			c1 += bits.OnesCount64(word & r1[w])
			c2 += bits.OnesCount64(word & r2[w])
			c3 += bits.OnesCount64(word & r3[w])
		}
		dst[0][j], dst[1][j], dst[2][j], dst[3][j] = int32(c0), int32(c1), int32(c2), int32(c3)
	}
}
