package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// scanner emits Scan. It queues the rows that have ties, without branching.
type scanner struct {
	*lanes
	counts                         []reg.VecVirtual // hits in each column
	low, high, offsets, rowDegrees reg.Register
	hits, tieMasks, tieRows        reg.Register
	row, ties                      reg.GPVirtual
}

func scan(t target) {
	emit.Begin("scan"+t.name, "func(state *uint64, counter uint64, low, high *byte, offsets *int32, diagonal, rows int, "+
		"rowDegrees, columnDegrees *int32, hits, tieMasks *uint64, tieRows *uint16) int")
	s := scanner{
		lanes: loadLanes(t), low: emit.Argument("low"), high: emit.Argument("high"), offsets: emit.Argument("offsets"),
		rowDegrees: emit.Argument("rowDegrees"), hits: emit.Argument("hits"),
		tieMasks: emit.Argument("tieMasks"), tieRows: emit.Argument("tieRows"), row: GP64(), ties: GP64(),
	}
	for range t.parts() {
		s.counts = append(s.counts, t.repeated(0))
	}
	XORQ(s.row, s.row)
	XORQ(s.ties, s.ties)
	s.rows("diagonal", true)
	s.rows("rows", false)
	s.save()
	s.addCounts(Mem{Base: emit.Argument("columnDegrees")})
	VZEROUPPER()
	Store(s.ties, ReturnIndex(0))
	RET()
}

// rows emits the loop over the rows below the named limit.
func (s scanner) rows(limit string, diagonal bool) {
	CMPQ(s.row, emit.Address(limit))
	JGE(LabelRef(limit + "Done"))
	Label(limit + "Loop")
	offset := GP64()
	MOVL(Mem{Base: s.offsets, Index: s.row, Scale: 4}, offset.As32())
	compare := s.compareAVX2
	if s.name == avx512.name {
		compare = s.compareAVX512
	}
	hit, tie := compare(Mem{Base: s.low, Index: offset, Scale: 1}, Mem{Base: s.high, Index: offset, Scale: 1}, diagonal)

	MOVQ(hit, Mem{Base: s.hits, Index: s.row, Scale: 8})
	POPCNTQ(hit, hit)
	ADDL(hit.As32(), Mem{Base: s.rowDegrees, Index: s.row, Scale: 4})
	MOVQ(tie, Mem{Base: s.tieMasks, Index: s.ties, Scale: 8})
	MOVW(s.row.As16(), Mem{Base: s.tieRows, Index: s.ties, Scale: 2})
	countUnlessZero(tie, s.ties)
	INCQ(s.row)
	CMPQ(s.row, emit.Address(limit))
	JLT(LabelRef(limit + "Loop"))
	Label(limit + "Done")
}

func countUnlessZero(x, count Op) {
	CMPQ(x, U8(1))
	SBBQ(I8(-1), count)
}

func (s scanner) compareAVX2(low, high Mem, diagonal bool) (hit, tie reg.GPVirtual) {
	// From byte 63 − row on, this table is zero for just the valid columns.
	var invalid reg.GPVirtual
	if diagonal {
		words := make([]uint64, 16)
		for i := range 8 {
			words[8+i] = math.MaxUint64
		}
		invalid = GP64()
		LEAQ(table("invalid", words...).Offset(63), invalid)
		SUBQ(s.row, invalid)
	}
	var hits, settled [2]reg.VecVirtual
	for part, random := range s.step() {
		hits[part], settled[part] = s.loaded(low.Offset(32*part)), YMM()
		VPCMPGTB(random, hits[part], hits[part])
		VPCMPGTB(high.Offset(32*part), random, settled[part])
		if diagonal {
			outside := s.loaded(Mem{Base: invalid, Disp: 32 * part})
			VPANDN(hits[part], outside, hits[part])
			VPOR(outside, settled[part], settled[part])
		}
		VPSUBB(hits[part], s.counts[part], s.counts[part])
	}
	mask := func(halves [2]reg.VecVirtual) reg.GPVirtual {
		first, second := GP64(), GP64()
		VPMOVMSKB(halves[0], first.As32())
		VPMOVMSKB(halves[1], second.As32())
		SHLQ(U8(32), second)
		ORQ(second, first)
		return first
	}
	hit, tie = mask(hits), mask(settled)
	ORQ(hit, tie)
	NOTQ(tie)
	return hit, tie
}

func (s scanner) compareAVX512(low, high Mem, diagonal bool) (hit, tie reg.GPVirtual) {
	const less, lessOrEqual = U8(1), U8(2)
	random, hits, candidates := s.step()[0], K(), K()
	VPCMPB(less, low, random, hits)
	VPCMPB(lessOrEqual, high, random, candidates)
	if diagonal {
		columns, valid := GP64(), K()
		MOVQ(U32(2), columns)
		SHLXQ(s.row, columns, columns)
		DECQ(columns)
		KMOVQ(columns, valid)
		KANDQ(valid, hits, hits)
		KANDQ(valid, candidates, candidates)
	}
	VPSUBB(s.minusOne, s.counts[0], hits, s.counts[0])
	hit, tie = GP64(), GP64()
	KMOVQ(hits, hit)
	KMOVQ(candidates, tie)
	ANDNQ(tie, hit, tie)
	return hit, tie
}

// addCounts widens the columns' counts, and adds them to their degrees.
func (s scanner) addCounts(degrees Mem) {
	counts := AllocLocal(64)
	for part, v := range s.counts {
		s.load(v, counts.Offset(s.bytes*part))
	}
	for column := 0; column < 64; column += s.bytes / 4 {
		sum := s.vector()
		VPMOVZXBD(counts.Offset(column), sum)
		VPADDD(degrees.Offset(4*column), sum, sum)
		s.load(sum, degrees.Offset(4*column))
	}
}

// listBits lists the set bits of nonzero masks as 64·row + bit. Each round takes
// one bit from every mask and keeps those that have more, which needs no branch.
func listBits() {
	emit.Begin("listBits", "func(masks *uint64, rows *uint16, n int, dst *uint16) int")
	masks, rows, n, dst := emit.Argument("masks"), emit.Argument("rows"), emit.Argument("n"), emit.Argument("dst")
	count, read, kept := GP64(), GP64(), GP64()
	XORQ(count, count)
	Label("round")
	TESTQ(n, n)
	JZ(LabelRef("done"))
	XORQ(read, read)
	XORQ(kept, kept)

	Label("mask")
	mask, row, bit := GP64(), GP64(), GP64()
	MOVQ(Mem{Base: masks, Index: read, Scale: 8}, mask)
	MOVWQZX(Mem{Base: rows, Index: read, Scale: 2}, row)
	TZCNTQ(mask, bit)
	BLSRQ(mask, mask)
	MOVQ(mask, Mem{Base: masks, Index: kept, Scale: 8})
	MOVW(row.As16(), Mem{Base: rows, Index: kept, Scale: 2})
	countUnlessZero(mask, kept)
	SHLQ(U8(6), row)
	ADDQ(bit, row)
	MOVW(row.As16(), Mem{Base: dst, Index: count, Scale: 2})
	INCQ(count)
	INCQ(read)
	CMPQ(read, n)
	JLT(LabelRef("mask"))
	MOVQ(kept, n)
	JMP(LabelRef("round"))

	Label("done")
	Store(count, ReturnIndex(0))
	RET()
}
