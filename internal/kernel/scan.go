package kernel

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"simstudy/internal/buffer"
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

// Tile describes the pairs of some rows and 64 columns of the lower triangle. A
// pair whose random byte is below its Low threshold is a hit, one whose byte is
// above its High threshold is a miss, and any other is a tie, for the caller to settle.
type Tile struct {
	Row, Column int // of the first pair; Row is Column + 1, or below all the columns
	Low, High   []Threshold
	Offsets     []int32 // where each row's 64 thresholds start; not checked

	// Upcoming is memory that will be read soon, or nil. A scan asks for
	// [PrefetchBytes] of it for each row to be brought into the cache.
	Upcoming *byte
}

// PrefetchBytes is how much of [Tile.Upcoming] a row covers.
const PrefetchBytes = 16

// OnDiagonal reports whether the tile is the first of its columns.
func (t *Tile) OnDiagonal() bool { return t.Row == t.Column+1 }

// shortRows returns how many of the first rows end at the diagonal: row r then has only columns 0 to r.
func (t *Tile) shortRows() int { return Bit(t.OnDiagonal()) * min(len(t.Offsets), TileColumns-1) }

// upcoming returns an address that is cheap to prefetch, as nil is not.
func (t *Tile) upcoming() *byte {
	if t.Upcoming == nil {
		return &t.Low[0]
	}
	return t.Upcoming
}

// Outcome receives what a scan finds. The assembly relies on the order and sizes of its arrays.
type Outcome struct {
	Hits              [paddedRows]uint64 // for each row, a bit per column
	tieMasks, tieRows [paddedRows]uint64 // of the rows that have ties

	// Ties lists them as 64·row + column, in no fixed order, with [Padding].
	Ties []uint16
}

const paddedRows = TileRows + 1 + Padding

// Scan draws a byte for each pair of the tile, and records the hits and ties in
// out. It adds the hits to the degrees, which need the capacity for all 64 columns.
func (l *Lanes) Scan(t *Tile, degrees []int32, out *Outcome) {
	rows := len(t.Offsets)
	rowDegrees, columnDegrees := t.degrees(degrees)
	var queued int
	switch Level {
	case AVX512:
		queued = scanAVX512(&t.Low[0], &t.High[0], t.upcoming(), &t.Offsets[0], t.shortRows(), rows, l.counter,
			&l.state[0], &rowDegrees[0], &columnDegrees[0], &out.Hits[0])
	case AVX2, NEON:
		queued = scanVector(&t.Low[0], &t.High[0], t.upcoming(), &t.Offsets[0], t.shortRows(), rows, l.counter,
			&l.state[0], &rowDegrees[0], &columnDegrees[0], &out.Hits[0])
	default:
		l.scanPlain(t, rowDegrees, columnDegrees, out)
		return
	}
	l.counter += uint64(rows)
	out.listTies(queued)
}

// ScanTwo is [Lanes.Scan] for two graphs. Each step of a generator waits for the
// one before, so two together take less time where the registers can hold both.
func ScanTwo(t *Tile, first, second *Lanes, firstDegrees, secondDegrees []int32, out *[2]Outcome) {
	if Level != AVX512 || first.counter != second.counter {
		first.Scan(t, firstDegrees, &out[0])
		second.Scan(t, secondDegrees, &out[1])
		return
	}
	rows := len(t.Offsets)
	firstRows, firstColumns := t.degrees(firstDegrees)
	secondRows, secondColumns := t.degrees(secondDegrees)
	firstQueued, secondQueued := scanTwoAVX512(&t.Low[0], &t.High[0], t.upcoming(), &t.Offsets[0], t.shortRows(), rows, first.counter,
		&first.state[0], &firstRows[0], &firstColumns[0], &out[0].Hits[0],
		&second.state[0], &secondRows[0], &secondColumns[0], &out[1].Hits[0])
	first.counter += uint64(rows)
	second.counter += uint64(rows)
	out[0].listTies(firstQueued)
	out[1].listTies(secondQueued)
}

// degrees returns those of the tile's rows and columns.
func (t *Tile) degrees(all []int32) (rows []int32, columns *[TileColumns]int32) {
	if len(t.Offsets) > TileRows {
		panic("kernel: a tile has too many rows")
	}
	return all[t.Row : t.Row+len(t.Offsets)], (*[TileColumns]int32)(all[t.Column : t.Column+TileColumns])
}

// listTies empties the queue of rows into Ties.
func (o *Outcome) listTies(queued int) {
	ties := buffer.Resized(o.Ties, TileColumns*queued+Padding)
	count := 0
	switch Level {
	case AVX512:
		count = listTiesAVX512(&ties[0], &o.Hits[0], queued)
	case AVX2:
		count = listTiesAVX2(&ties[0], &o.Hits[0], queued)
	default:
		for k, mask := range o.tieMasks[:queued] {
			for ; mask != 0; mask &= mask - 1 {
				ties[count] = uint16(TileColumns*int(o.tieRows[k]) + bits.TrailingZeros64(mask))
				count++
			}
		}
	}
	o.Ties = ties[:count]
}

func (l *Lanes) scanPlain(t *Tile, rowDegrees []int32, columnDegrees *[TileColumns]int32, out *Outcome) {
	const ones = 0x0101010101010101
	hits, ties := out.Hits[:len(t.Offsets)], out.Ties[:0]
	clear(hits)
	shortRows := t.shortRows()
	for k := range 8 {
		var random, counts uint64
		a, b, c := l.state[k], l.state[8+k], l.state[16+k]
		for r, offset := range t.Offsets {
			random, a, b, c = sfc64(a, b, c, l.counter+uint64(r))
			valid := uint64(ones)
			if r < shortRows {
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
		l.state[k], l.state[8+k], l.state[16+k] = a, b, c
		for j := range 8 {
			columnDegrees[8*k+j] += int32(byte(counts >> (8 * j)))
		}
	}
	for r, word := range hits {
		rowDegrees[r] += int32(bits.OnesCount64(word))
	}
	l.counter += uint64(len(hits))
	out.Ties = slices.Grow(ties, Padding)
}

// lessBytes sets the low bit of each byte in which x is below y, as signed numbers.
func lessBytes(x, y uint64) uint64 {
	const signs = 0x8080808080808080
	noBorrow := (x | signs) - (y &^ signs)
	return (x&^y | ^(x^y)&^noBorrow) >> 7
}
