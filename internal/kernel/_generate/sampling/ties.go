package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// A tieQueue holds the rows that have ties, each with a mask of them.
type tieQueue struct {
	masks, rows, dst  Mem
	size              reg.Register
	read, kept, count reg.GPVirtual
}

// listTies emits a function that lists the queue's ties as 64·row + column. Each
// round takes the lowest bit of every mask and keeps the masks that have more,
// which needs no branch on the bits.
func listTies(t emit.Target, round func(q tieQueue)) {
	emit.Begin("listTies"+t.Name, "func(dst *uint16, out *uint64, queued int) int")
	out := emit.Pointer("out")
	q := tieQueue{
		masks: out.Offset(tieMasksOffset), rows: out.Offset(tieRowsOffset), dst: emit.Pointer("dst"),
		size: emit.Argument("queued"), count: emit.Zero(),
	}
	Label("round")
	q.read, q.kept = emit.Zero(), emit.Zero()
	round(q)
	ADDQ(q.size, q.count)
	LEAQ(q.dst.Idx(q.size, 2), q.dst.Base)
	MOVQ(q.kept, q.size)
	TESTQ(q.size, q.size)
	JNZ(LabelRef("round"))
	emit.EndWith(q.count)
}

func listTiesAVX2() {
	listTies(emit.AVX2, func(q tieQueue) {
		emit.While("mask", q.read, 1, q.size, func() {
			mask, row, column := GP64(), GP64(), GP64()
			MOVQ(q.masks.Idx(q.read, 8), mask)
			MOVQ(q.rows.Idx(q.read, 8), row)
			TZCNTQ(mask, column)
			BLSRQ(mask, mask)
			MOVQ(mask, q.masks.Idx(q.kept, 8))
			MOVQ(row, q.rows.Idx(q.kept, 8))
			countUnlessZero(mask, q.kept)
			SHLQ(U8(6), row)
			ADDQ(column, row)
			MOVW(row.As16(), q.dst.Idx(q.read, 2))
		})
	})
}

func listTiesAVX512() {
	t := emit.AVX512
	listTies(t, func(q tieQueue) {
		one, lastColumn := t.Repeat(1), t.Repeat(63)
		emit.While("masks", q.read, 8, q.size, func() {
			left, bits, present := GP64(), GP64(), K()
			MOVQ(q.size, left)
			SUBQ(q.read, left)
			MOVQ(U32(0xff), bits)
			BZHIQ(left, bits, bits) // left is below 256
			KMOVB(bits.As32(), present)

			masks, rows := t.Load(q.masks.Idx(q.read, 8)), t.Load(q.rows.Idx(q.read, 8))
			less := t.Apply(VPSUBQ, one, masks)
			columns := t.Apply(VPSUBQ, t.Apply(VPLZCNTQ, t.Apply(VPXORQ, less, masks)), lastColumn)
			ties := XMM()
			VPMOVQW(t.Apply(VPADDQ, columns, t.Apply(VPSLLQ, U8(6), rows)), ties)
			VMOVDQU(ties, q.dst.Idx(q.read, 2))

			more := K()
			VPTESTMQ(less, masks, present, more)
			VPANDQ(less, masks, masks)
			VPCOMPRESSQ(masks, more, masks)
			VPCOMPRESSQ(rows, more, rows)
			t.Move(masks, q.masks.Idx(q.kept, 8))
			t.Move(rows, q.rows.Idx(q.kept, 8))
			KMOVB(more, bits.As32())
			POPCNTQ(bits, bits)
			ADDQ(bits, q.kept)
		})
	})
}
