package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// These follow their twins in rows.go step by step.

// nextBits shifts four bits out of word, and returns them as numbers from a table.
func nextBits(word reg.Register, table Mem) reg.VecVirtual {
	offset, numbers := GP64(), YMM()
	MOVQ(word, offset)
	SHRQ(U8(4), word)
	ANDQ(U8(15), offset)
	SHLQ(U8(5), offset)
	VMOVUPD(table.Idx(offset, 1), numbers)
	return numbers
}

func residuals() {
	emit.Begin("residualsAVX2", "func(row *float64, edges *uint64, table *float64, words int)")
	row, edges, table := pointer("row"), pointer("edges"), pointer("table")
	repeat("word", emit.Argument("words"), func() {
		word := GP64()
		MOVQ(edges, word)
		for step := range 16 {
			entry := nextBits(word, table)
			VSUBPD(row.Offset(32*step), entry, entry)
			VMOVUPD(entry, row.Offset(32*step))
		}
		ADDQ(U8(8), edges.Base)
		ADDQ(U32(512), row.Base)
	})
	emit.End()
}

// gather loads four numbers by their indices, faster than the gather instruction.
func gather(values, indices Mem) reg.VecVirtual {
	all := YMM()
	for k := range 4 {
		index, value := GP64(), YMM()
		MOVLQSX(indices.Offset(4*k), index)
		if k == 0 {
			VBROADCASTSD(values.Idx(index, 8), all)
			continue
		}
		VBROADCASTSD(values.Idx(index, 8), value)
		VBLENDPD(U8(1<<k), value, all, all)
	}
	return all
}

func centre() {
	emit.Begin("centreAVX2", "func(dst, terms *float64, edges uint64, common, labels *int32, shift, table *float64)")
	const array = 64 * 8 // bytes in a field of dst or terms
	dst, terms, word, common := pointer("dst"), pointer("terms"), emit.Argument("edges"), pointer("common")
	labels, shift, table := pointer("labels"), pointer("shift"), pointer("table")
	for step := range 16 {
		edge, entry, square := nextBits(word, table), YMM(), YMM()
		VSUBPD(terms.Offset(32*step), edge, entry)
		VMOVUPD(entry, dst.Offset(32*step))
		VCVTDQ2PD(common.Offset(16*step), square)
		VADDPD(terms.Offset(array+32*step), square, square)
		VADDPD(gather(shift, labels.Offset(16*step)), square, square)
		VFMADD231PD(terms.Offset(2*array+32*step), edge, square)
		VMOVUPD(square, dst.Offset(array+32*step))
	}
	emit.End()
}

// accumulate emits a loop of steps over sums that are kept in memory between calls.
func accumulate(count int, step func(sums []reg.VecVirtual)) {
	home, sums := pointer("sums"), registers(count, YMM)
	for k, sum := range sums {
		VMOVUPD(home.Offset(32*k), sum)
	}
	repeat("step", emit.Argument("steps"), func() { step(sums) })
	for k, sum := range sums {
		VMOVUPD(sum, home.Offset(32*k))
	}
	emit.End()
}

// next loads the next four numbers of an array.
func next(array Mem) reg.VecVirtual {
	numbers := YMM()
	VMOVUPD(array, numbers)
	ADDQ(U8(32), array.Base)
	return numbers
}

func stars() {
	emit.Begin("starsAVX2", "func(sums, row *float64, steps int)")
	row := pointer("row")
	accumulate(6, func(sums []reg.VecVirtual) {
		x := next(row)
		for k := 3; k > 0; k-- {
			VFMADD231PD(x, sums[k-1], sums[k])
		}
		VADDPD(x, sums[0], sums[0])
		VMULPD(x, x, x)
		VFMADD231PD(x, sums[4], sums[5])
		VADDPD(x, sums[4], sums[4])
	})
}

func pairSums() {
	emit.Begin("pairSumsAVX2", "func(sums, entries, squares, totals *float64, total float64, steps int)")
	entries, squares, totals, total := pointer("entries"), pointer("squares"), pointer("totals"), YMM()
	VBROADCASTSD(Load(Param("total"), XMM()), total)
	accumulate(4, func(sums []reg.VecVirtual) {
		entry, square, far := next(entries), next(squares), next(totals)
		near, closed, rest := YMM(), YMM(), YMM()
		VSUBPD(entry, total, near)
		VSUBPD(entry, far, far)
		VMULPD(entry, square, closed)
		VADDPD(closed, sums[0], sums[0])
		VADDPD(near, far, rest)
		VMULPD(entry, near, near)
		VADDPD(entry, entry, entry)
		VSUBPD(entry, rest, rest)
		VFMADD231PD(closed, rest, sums[1])
		VFMADD231PD(near, far, sums[2])
		VFMADD231PD(square, square, sums[3])
	})
}
