package main

import (
	"math"

	"simstudy/internal/kernel/_generate/neon"
)

// neonScanner emits the scan of a tile for one graph. Its pointers move down a row at a time.
type neonScanner struct {
	neonLanes
	counts       [4]neon.V // hits in each column
	bitOfByte    neon.V
	low, high    neon.R
	offsets      neon.R
	rowDegrees   neon.R
	hits         neon.R
	masks, rows  neon.R // the queue of rows that have ties
	row, queued  neon.R
	first, other neon.R // scratch
	degree       neon.R
}

func scanNEON() {
	neon.Begin("scanVector")
	s := neonScanner{
		neonLanes: loadNEONLanes("state0"), bitOfByte: neon.Repeat(0x8040201008040201),
		low: neon.Argument("low"), high: neon.Argument("high"), offsets: neon.Argument("offsets"),
		rowDegrees: neon.Argument("rowDegrees0"), hits: neon.Argument("out0"), masks: neon.NewR(), rows: neon.NewR(),
		row: neon.Zero(), queued: neon.Zero(), first: neon.NewR(), other: neon.NewR(), degree: neon.NewR(),
	}
	neon.Emit("ADD $%d, %s, %s", tieMasksOffset, s.hits, s.masks)
	neon.Emit("ADD $%d, %s, %s", tieRowsOffset-tieMasksOffset, s.masks, s.rows)
	for part := range s.counts {
		s.counts[part] = neon.Repeat(0)
	}
	diagonal, rest := neon.Argument("diagonal"), neon.Argument("rows")
	neon.Emit("SUB %s, %s", diagonal, rest)
	neon.While("diagonal", diagonal, 1, func() { s.scanRow(true) })
	neon.While("rows", rest, 1, func() { s.scanRow(false) })
	s.save()
	s.addCounts(neon.Argument("columnDegrees0"))
	neon.Emit("MOVD %s, %s", s.queued, neon.Result())
	neon.End()
}

func (s neonScanner) scanRow(diagonal bool) {
	neon.Emit("MOVWU.P 4(%s), %s", s.offsets, s.other)
	neon.Emit("ADD %s, %s, %s", s.other, s.low, s.first)
	neon.Emit("ADD %s, %s", s.high, s.other)
	var below, notAbove [4]neon.V
	for part, random := range s.step() {
		below[part] = neon.CMGT8.Of(neon.Load(s.first, 16*part), random)
		notAbove[part] = neon.CMGE8.Of(neon.Load(s.other, 16*part), random)
		if diagonal {
			valid := s.validColumns(part)
			neon.AND.Into(below[part], below[part], valid)
			neon.AND.Into(notAbove[part], notAbove[part], valid)
		}
		neon.SUB8.Into(s.counts[part], s.counts[part], below[part])
	}
	s.record(neon.ADDP8.Of(s.nibbles(below), s.nibbles(notAbove)))
}

// validColumns marks those of 16 columns that are at most the row.
func (s neonScanner) validColumns(part int) neon.V {
	start, row := uint64(16*part)*(math.MaxUint64/255), neon.NewV()
	neon.Emit("VDUP %s, V%d.B16", s.row, row)
	return neon.CMGE8.Of(row, neon.Constant(start+0x0706050403020100, start+0x0f0e0d0c0b0a0908))
}

// nibbles packs 64 marks into 16 bytes, of which each pair adds up to a byte of their bits.
func (s neonScanner) nibbles(marks [4]neon.V) neon.V {
	for _, v := range marks {
		neon.AND.Into(v, v, s.bitOfByte)
	}
	return neon.ADDP8.Of(neon.ADDP8.Of(marks[0], marks[1]), neon.ADDP8.Of(marks[2], marks[3]))
}

// record takes the bits of the hits, and then those of the hits and ties. It queues the row if it has ties, without branching.
func (s neonScanner) record(bits neon.V) {
	hits, ties := s.first, s.other
	neon.Emit("VMOV V%d.D[0], %s", bits, hits)
	neon.Emit("VMOV V%d.D[1], %s", bits, ties)
	neon.Emit("MOVD.P %s, 8(%s)", hits, s.hits)
	neon.Emit("BICS %s, %s", hits, ties)
	neon.Emit("MOVD %s, (%s)(%s<<3)", ties, s.masks, s.queued)
	neon.Emit("MOVD %s, (%s)(%s<<3)", s.row, s.rows, s.queued)
	neon.Emit("CINC NE, %s, %s", s.queued, s.queued)

	neon.Emit("VCNT V%d.B8, V%d.B8", bits, bits)
	neon.Emit("VUADDLV V%d.B8, V%d", bits, bits)
	neon.Emit("VMOV V%d.D[0], %s", bits, hits)
	neon.Emit("MOVWU (%s), %s", s.rowDegrees, s.degree)
	neon.Emit("ADD %s, %s", hits, s.degree)
	neon.Emit("MOVW.P %s, 4(%s)", s.degree, s.rowDegrees)
	neon.Advance(s.row, 1)
}

// addCounts widens the columns' counts, and adds them to their degrees.
func (s neonScanner) addCounts(degrees neon.R) {
	const spaces = 0xffffff00ffffff00 // a table look-up gives 0 for these bytes
	for column := 0; column < 64; column += 4 {
		first := uint64(column % 16)
		wide := neon.TBL8.Of(s.counts[column/16], neon.Constant(spaces|first|(first+1)<<32, spaces|(first+2)|(first+3)<<32))
		neon.Store(neon.ADD32.Of(neon.Load(degrees, 4*column), wide), degrees, 4*column)
	}
}

// productsNEON gets twice each product's top half from the multiplication, and halves it in narrowing.
func productsNEON() {
	neon.Begin("productsVector")
	low, high, weights := neon.Argument("low"), neon.Argument("high"), neon.NewR()
	rowWeights, classes, columns := neon.Argument("rowWeights"), neon.Argument("classes"), neon.Argument("columns")
	ones, signs := neon.Repeat(0x0001000100010001), neon.Repeat(0x8080808080808080)
	thresholds := func(row, first, second neon.V) neon.V {
		levels := neon.UQSHRN16.Of(neon.SQDMULH16.Of(row, first))
		neon.UQSHRNHigh16.Into(levels, neon.SQDMULH16.Of(row, second))
		return neon.EOR.Of(levels, signs)
	}
	neon.While("row", neon.Argument("rows"), 1, func() {
		neon.Emit("MOVWU.P 4(%s), %s", classes, weights)
		neon.Emit("ADD %s<<7, %s, %s", weights, columns, weights)
		row := neon.NewV()
		neon.Emit("VLD1R.P 2(%s), [V%d.H8]", rowWeights, row)
		nextRow := neon.ADD16.Of(row, ones)
		for part := range 4 {
			first, second := neon.Load(weights, 16*part), neon.Load(weights, 64+16*part)
			neon.Store(thresholds(row, first, second), low, 16*part)
			neon.Store(thresholds(nextRow, neon.ADD16.Of(first, ones), neon.ADD16.Of(second, ones)), high, 16*part)
		}
		neon.Advance(low, 64)
		neon.Advance(high, 64)
	})
	neon.End()
}
