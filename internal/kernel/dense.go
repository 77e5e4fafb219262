package kernel

import (
	"encoding/binary"
	"math/bits"
)

// A tile of pairs is TileColumns wide, and at most TileRows high so that a
// column's count fits a byte.
const (
	TileColumns = 64
	TileRows    = 255
)

// Threshold is a level from 0 to 255, to compare with a random byte. It is
// stored with its top bit flipped, as AVX2 compares only signed bytes.
type Threshold = byte

// Flip turns a level into a threshold, and back.
func Flip(level byte) byte { return level ^ 0x80 }

// Tile describes the pairs of some rows and 64 columns. A pair whose random
// byte is below its Low threshold is a hit, one whose byte is above its High
// threshold is a miss, and any other is a tie, for the caller to settle.
type Tile struct {
	Low, High []Threshold
	Offsets   []int32 // where each row's 64 thresholds start; not checked
	Diagonal  int     // in the first Diagonal rows, row r has only columns 0 to r
}

// Outcome receives what [Lanes.Scan] finds.
type Outcome struct {
	Hits [TileRows + 1]uint64 // a bit per column

	ties     [TileRows * TileColumns]uint16
	tieMasks [TileRows + 1]uint64
	tieRows  [TileRows + 1]uint16
}

// Scan draws a byte for each pair of the tile. It records the hits in out, and
// adds their number to each row's and column's degree. It returns the ties as
// 64·row + column, in no fixed order.
func (l *Lanes) Scan(t *Tile, rowDegrees []int32, columnDegrees *[TileColumns]int32, out *Outcome) []uint16 {
	rows := len(t.Offsets)
	_, _ = rowDegrees[rows-1], out.Hits[rows]
	if Level == Plain {
		return l.scanPlain(t, rowDegrees, columnDegrees, out)
	}
	var ties int
	if Level == AVX512 {
		ties = scanAVX512(&l.a[0], l.counter, &t.Low[0], &t.High[0], &t.Offsets[0], t.Diagonal, rows,
			&rowDegrees[0], &columnDegrees[0], &out.Hits[0], &out.tieMasks[0], &out.tieRows[0])
	} else {
		ties = scanAVX2(&l.a[0], l.counter, &t.Low[0], &t.High[0], &t.Offsets[0], t.Diagonal, rows,
			&rowDegrees[0], &columnDegrees[0], &out.Hits[0], &out.tieMasks[0], &out.tieRows[0])
	}
	l.counter += uint64(rows)
	return out.ties[:listBits(&out.tieMasks[0], &out.tieRows[0], ties, &out.ties[0])]
}

func (l *Lanes) scanPlain(t *Tile, rowDegrees []int32, columnDegrees *[TileColumns]int32, out *Outcome) []uint16 {
	const ones = 0x0101010101010101
	hits, ties := out.Hits[:len(t.Offsets)], out.ties[:0]
	clear(hits)
	for k := range 8 {
		var random, counts uint64
		a, b, c := l.a[k], l.b[k], l.c[k]
		for r, offset := range t.Offsets {
			random, a, b, c = sfc64(a, b, c, l.counter+uint64(r))
			valid := uint64(ones)
			if r < t.Diagonal {
				valid >>= 8 * min(8, max(0, 8*k+7-r))
			}
			hit := lessBytes(random, binary.LittleEndian.Uint64(t.Low[int(offset)+8*k:])) & valid
			miss := lessBytes(binary.LittleEndian.Uint64(t.High[int(offset)+8*k:]), random)
			counts += hit
			hits[r] |= hit * 0x0102040810204080 >> 56 << (8 * k & 63) // one bit from each byte
			for tie := valid &^ (hit | miss); tie != 0; tie &= tie - 1 {
				ties = append(ties, uint16(TileColumns*r+8*k+bits.TrailingZeros64(tie)/8))
			}
		}
		l.a[k], l.b[k], l.c[k] = a, b, c
		for j := range 8 {
			columnDegrees[8*k+j] += int32(byte(counts >> (8 * j)))
		}
	}
	for r, word := range hits {
		rowDegrees[r] += int32(bits.OnesCount64(word))
	}
	l.counter += uint64(len(hits))
	return ties
}

// lessBytes sets the low bit of each byte in which x is below y, as signed numbers.
func lessBytes(x, y uint64) uint64 {
	const signs = 0x8080808080808080
	noBorrow := (x | signs) - (y &^ signs)
	return (x&^y | ^(x^y)&^noBorrow) >> 7
}

// WeightUnit stands for a weight of 1 in [Products].
const WeightUnit = 4096

// ColumnWeights holds a weight for each column of a tile, in the order that the
// vector units pack them. Weights are rounded down, and at most [WeightUnit].
type ColumnWeights [TileColumns]uint16

// Set sets the weights from their natural order.
func (w *ColumnWeights) Set(weights *[TileColumns]uint16) {
	for j := 0; j < TileColumns; j += 8 {
		*(*[8]uint16)(w[weightSlot(j):]) = [8]uint16(weights[j:])
	}
}

func weightSlot(j int) int { return (j&7 | j>>4<<3 | j&8<<2) & (TileColumns - 1) }

// Products fills 64 low and high thresholds for each row, which bracket 256
// times the product of the row's weight and a column's. Row r takes its column
// weights from columns[classes[r]], which is not checked.
func Products(low, high []Threshold, rowWeights []uint16, classes []int32, columns []ColumnWeights) {
	rows := len(rowWeights)
	_, _, _ = low[TileColumns*rows-1], high[TileColumns*rows-1], classes[rows-1]
	switch Level {
	case AVX512:
		productsAVX512(&low[0], &high[0], &rowWeights[0], &classes[0], &columns[0][0], rows)
	case AVX2:
		productsAVX2(&low[0], &high[0], &rowWeights[0], &classes[0], &columns[0][0], rows)
	default:
		for r, weight := range rowWeights {
			productsPlain(low[TileColumns*r:], high[TileColumns*r:], uint64(weight), &columns[classes[r]])
		}
	}
}

// productsPlain does one row, with two products in each multiplication.
func productsPlain(low, high []Threshold, weight uint64, columns *ColumnWeights) {
	// thresholds takes the products for columns 0 and 2, and for 1 and 3.
	thresholds := func(even, odd uint64) uint32 {
		levels := even>>16&0x000001ff000001ff | odd&0x01ff000001ff0000
		levels -= levels >> 8 & 0x0001000100010001 // 256 becomes 255
		levels = (levels | levels>>8) & 0x0000ffff0000ffff
		return uint32(levels|levels>>16) ^ 0x80808080
	}
	low, high = low[:TileColumns], high[:TileColumns]
	next := (weight + 1) * (1<<32 + 1)
	for j := 0; j < TileColumns; j += 4 {
		c := (*[4]uint16)(columns[weightSlot(j):])
		even, odd := uint64(c[0])|uint64(c[2])<<32, uint64(c[1])|uint64(c[3])<<32
		binary.LittleEndian.PutUint32(low[j:j+4], thresholds(even*weight, odd*weight))
		binary.LittleEndian.PutUint32(high[j:j+4], thresholds(even*(weight+1)+next, odd*(weight+1)+next))
	}
}
