package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// Positions are whole numbers held as float64, as AVX2 neither converts nor
// multiplies 64-bit integers. Loops run on to the end of their last vector.

func floor(t emit.Target, x Op) reg.VecVirtual {
	const down = U8(9)
	v := t.Vector()
	if t.Wide() {
		VRNDSCALEPD(down, x, v)
	} else {
		VROUNDPD(down, x, v)
	}
	return v
}

// runningSums replaces each number by its sum with those before it, and returns the total in every word.
func runningSums(t emit.Target, v, zero reg.VecVirtual) (total reg.VecVirtual) {
	if t.Wide() {
		for _, shift := range []U8{1, 2, 4} {
			VADDPD(t.Apply(VALIGNQ, 8-shift, zero, v), v, v)
		}
		return t.Apply(VPERMPD, v, t.Repeat(7))
	}
	VADDPD(t.Apply(VUNPCKLPD, v, zero), v, v)
	carried := t.Apply(VPERMPD, U8(0b01010101), v)
	VBLENDPD(U8(0b0011), zero, carried, carried)
	VADDPD(carried, v, v)
	return t.Apply(VPERMPD, U8(0b11111111), v)
}

func skip(t emit.Target) {
	emit.Begin("skip"+t.Name, "func(positions, logs *float64, n int, stride, last, size float64) int")
	positions, logs, index, count := emit.Pointer("positions"), emit.Pointer("logs"), emit.Zero(), emit.Zero()
	stride, last, size := t.RepeatArgument("stride"), t.RepeatArgument("last"), t.RepeatArgument("size")
	zero, one := t.Repeat(0), t.RepeatNumber(1)
	emit.While("gaps", index, t.Words(), emit.Argument("n"), func() {
		steps := t.Apply(VADDPD, one, floor(t, t.Apply(VMULPD, logs.Idx(index, 8), stride)))
		total := runningSums(t, steps, zero)
		found := t.Apply(VADDPD, last, steps)
		VADDPD(total, last, last)
		VMOVUPD(found, positions.Idx(index, 8))
		inside := t.Less(found, size)
		NOTQ(inside.Bits)
		TZCNTQ(inside.Bits, inside.Bits)
		ADDQ(inside.Bits, count)
		CMPQ(inside.Bits, U8(t.Words()))
		JNE(LabelRef("gapsDone"))
	})
	emit.EndWith(count)
}

// place emits a function that turns positions into pairs, given their quotients
// and remainders by the width. Adding 2⁵² moves a whole number to the low bits.
func place(t emit.Target, name string, ends func(quotient, remainder, width reg.VecVirtual) (from, to Op)) {
	emit.Begin(name+t.Name, "func(pairs *int32, positions *float64, n int, row, column, width, reciprocal float64)")
	pairs, positions, index := emit.Pointer("pairs"), emit.Pointer("positions"), emit.Zero()
	width, reciprocal, half, shift := t.RepeatArgument("width"), t.RepeatArgument("reciprocal"), t.RepeatNumber(0.5), t.RepeatNumber(0x1p52)
	row, column := t.Apply(VADDPD, shift, t.RepeatArgument("row")), t.Apply(VADDPD, shift, t.RepeatArgument("column"))
	emit.While("pairs", index, t.Words(), emit.Argument("n"), func() {
		remainder := t.Load(positions.Idx(index, 8))
		quotient := floor(t, t.Apply(VMULPD, reciprocal, t.Apply(VADDPD, half, remainder)))
		VFNMADD231PD(quotient, width, remainder)
		from, to := ends(quotient, remainder, width)
		low := t.Apply(VXORPD, shift, t.Apply(VADDPD, row, from))
		high := t.Apply(VPSLLQ, U8(32), t.Apply(VADDPD, column, to))
		VMOVUPD(t.Apply(VORPD, low, high), pairs.Idx(index, 8))
	})
	emit.End()
}

func placeInRectangle(t emit.Target) {
	place(t, "placeInRectangle", func(quotient, remainder, _ reg.VecVirtual) (from, to Op) { return quotient, remainder })
}

func placeInTriangle(t emit.Target) {
	place(t, "placeInTriangle", func(quotient, remainder, size reg.VecVirtual) (from, to Op) {
		ahead := t.Apply(VADDPD, remainder, t.Apply(VADDPD, t.RepeatNumber(1), quotient))
		wrapped := t.Apply(VSUBPD, size, ahead)
		if t.Wide() { // as unsigned integers, negative numbers are above all others
			return remainder, t.Apply(VPMINUQ, wrapped, ahead)
		}
		VBLENDVPD(wrapped, ahead, wrapped, wrapped)
		return remainder, wrapped
	})
}

func split(t emit.Target) {
	emit.Begin("split"+t.Name, "func(pairs, doubtful *int32, levels, uniforms *float64, n int, ceiling, floor float64) int")
	doubtful, levels := emit.Pointer("doubtful"), emit.Pointer("levels")
	pairs, uniforms, n := emit.Pointer("pairs"), emit.Pointer("uniforms"), emit.Argument("n")
	ceiling, floor := t.RepeatArgument("ceiling"), t.RepeatArgument("floor")
	index, sureCount, doubtCount, last := emit.Zero(), emit.Zero(), emit.Zero(), emit.Zero()
	emit.While("pairs", index, t.Words(), n, func() {
		candidates, drawn := t.Load(pairs.Idx(index, 8)), t.Apply(VMULPD, uniforms.Idx(index, 8), ceiling)
		below := t.Less(drawn, floor)
		above := t.Not(below)
		t.Move(t.Compress(below, candidates), pairs.Idx(sureCount, 8))
		t.Move(t.Compress(above, candidates), doubtful.Idx(doubtCount, 8))
		t.Move(t.Compress(above, drawn), levels.Idx(doubtCount, 8))
		below.AddCount(sureCount)
		above.AddCount(doubtCount)
		MOVQ(below.Bits, last)
	})
	// The words past the end of the last vector do not count.
	SUBQ(index, n)
	ADDQ(U8(t.Words()), n)
	SHRXQ(n, last, last)
	POPCNTQ(last, last)
	SUBQ(last, sureCount)
	emit.EndWith(sureCount)
}
