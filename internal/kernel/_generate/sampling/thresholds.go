package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

func products(t emit.Target) {
	emit.Begin(t.Shared("products"), "func(low, high *byte, rowWeights *uint16, classes *int32, columns *uint16, rows int)")
	low, high, row := emit.Pointer("low"), emit.Pointer("high"), emit.Zero()
	rowWeights, classes, columns := emit.Pointer("rowWeights"), emit.Pointer("classes"), emit.Argument("columns")
	ones, signs := t.Repeat(0x0001000100010001), t.Repeat(0x8080808080808080)
	emit.While("row", row, 1, emit.Argument("rows"), func() {
		weights := GP64()
		MOVL(classes.Idx(row, 4), weights.As32())
		SHLQ(U8(7), weights)
		ADDQ(columns, weights)
		var halves []reg.VecVirtual // of each 16 columns, the first 8 and then the last 8
		for k := range 2 * parts(t) {
			halves = append(halves, t.Load(Mem{Base: weights, Disp: t.Bytes * k}))
		}
		weight := t.Apply(VPBROADCASTW, rowWeights.Idx(row, 2))
		multiply := func(dst Mem) {
			for part := range parts(t) {
				first, second := t.Apply(VPMULHUW, weight, halves[part]), t.Apply(VPMULHUW, weight, halves[parts(t)+part])
				VPACKUSWB(second, first, first)
				t.Xor(signs, first, first)
				t.Move(first, dst.Offset(t.Bytes*part))
			}
			ADDQ(U8(64), dst.Base)
		}
		multiply(low)
		for _, factor := range append(halves, weight) {
			VPADDW(ones, factor, factor)
		}
		multiply(high)
	})
	emit.End()
}

// spread looks up 16 classes at a time. A byte shuffle gives 0 where its index has
// the top bit set, which adding 0x70 with saturation does to all but 0 to 15.
func spread(t emit.Target) {
	emit.Begin("spread"+t.Name, "func(dst, table, columns *byte, classes int)")
	dst, entries, columns, classes := emit.Pointer("dst"), emit.Pointer("table"), emit.Pointer("columns"), emit.Argument("classes")
	sixteen, guard := t.Repeat(0x1010101010101010), t.Repeat(0x7070707070707070)
	emit.While("row", emit.Zero(), 1, classes, func() {
		var indices, found []reg.VecVirtual
		for part := range parts(t) {
			indices = append(indices, t.Load(columns.Offset(t.Bytes*part)))
			found = append(found, t.Repeat(0))
		}
		first := emit.Zero()
		emit.While("sixteen", first, 16, classes, func() {
			choices := t.Vector()
			VBROADCASTI128(entries.Idx(first, 1), choices)
			for part, index := range indices {
				VPOR(t.Apply(VPSHUFB, t.Apply(VPADDUSB, guard, index), choices), found[part], found[part])
				VPSUBB(sixteen, index, index)
			}
		})
		for part, v := range found {
			t.Move(v, dst.Offset(t.Bytes*part))
		}
		ADDQ(U8(64), dst.Base)
		ADDQ(classes, entries.Base)
	})
	emit.End()
}

// leadingBytes does 16 probabilities at a time. Packing them with saturation caps them at 2¹⁶ − 1.
func leadingBytes() {
	t := emit.AVX2
	emit.Begin("leadingBytes"+t.Name, "func(first, second *byte, probs *float64, n int)")
	first, second, probs, index := emit.Pointer("first"), emit.Pointer("second"), emit.Pointer("probs"), emit.Zero()
	scale, flip := t.RepeatNumber(0x1p16), t.Repeat(0x8000800080008000)
	byteOrder := emit.Table("highThenLow", 0x0f0d0b0907050301, 0x0e0c0a0806040200)
	emit.While("sixteen", index, 16, emit.Argument("n"), func() {
		var quarters [4]reg.VecVirtual
		for k := range quarters {
			quarters[k] = XMM()
			VCVTTPD2DQY(t.Apply(VMULPD, probs.Idx(index, 8).Offset(32*k), scale), quarters[k])
		}
		for half := range 2 {
			bytes := XMM()
			VPACKUSDW(quarters[2*half+1], quarters[2*half], bytes)
			VPXOR(flip.AsX(), bytes, bytes)
			VPSHUFB(byteOrder, bytes, bytes)
			VMOVQ(bytes, first.Idx(index, 1).Offset(8*half))
			VMOVHPS(bytes, second.Idx(index, 1).Offset(8*half))
		}
	})
	emit.End()
}
