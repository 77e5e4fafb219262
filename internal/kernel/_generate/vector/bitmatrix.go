package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

func countCommon() {
	bitCounts := GLOBL("bitCounts", RODATA|NOPTR) // of each nibble
	for half := range 2 {
		DATA(16*half, U64(0x0302020102010100))
		DATA(16*half+8, U64(0x0403030203020201))
	}
	l := begin("countCommon", "x, y *uint64", "float64")
	x, y, table, nibble := emit.Argument("x"), emit.Argument("y"), inRegister(bitCounts), inRegister(word(0x0f0f0f0f0f0f0f0f))
	l.reduce(func(sums bundle) {
		counts := inRegister(word(0))
		for step := range sums { // a byte holds the counts of all the steps
			both := apply(VPAND, l.at(y)[step:step+1], apply(VMOVUPD, l.at(x)[step:step+1]))
			for _, half := range []bundle{both, apply(VPSRLQ, U8(4), both)} {
				counts = apply(VPADDB, counts, apply(VPSHUFB, apply(VPAND, nibble, half), table))[0]
			}
		}
		total := apply(VPOR, number(0x1p52), apply(VPSADBW, word(0), bundle{counts}))
		each(VADDPD, apply(VSUBPD, number(0x1p52), total), sums[:1], sums[:1])
	})
}

// transpose first gathers the same byte of 32 rows into one vector. The top bits
// of its bytes are then half a row of the result, and doubling brings up the next.
func transpose() {
	interleave := GLOBL("interleave", RODATA|NOPTR) // the bytes of two words
	for half := range 2 {
		DATA(16*half, U64(0x0b030a0209010800))
		DATA(16*half+8, U64(0x0f070e060d050c04))
	}
	emit.Begin("transposeAVX2", "func(dst *uint64, dstStride int, src *uint64, srcStride int)")
	src, srcStride, dstStride, farRows := emit.Argument("src"), emit.Argument("srcStride"), emit.Argument("dstStride"), GP64()
	IMUL3Q(U8(16), srcStride, farRows)
	for half := range 2 {
		vectors := newBundle(8)
		for _, v := range vectors { // two rows, and the two that are 16 further on
			far, farPair, near := GP64(), XMM(), v.(reg.VecVirtual).AsX()
			VPXOR(v, v, v) // so that avo sees where its life starts
			LEAQ(Mem{Base: src, Index: farRows, Scale: 1}, far)
			for pair, row := range []reg.Register{src, far} {
				to := []Op{near, farPair}[pair]
				VMOVQ(Mem{Base: row}, to)
				VMOVHPS(Mem{Base: row, Index: srcStride, Scale: 1}, to, to)
			}
			VINSERTI128(U8(1), farPair, v, v)
			VPSHUFB(interleave, v, v)
			LEAQ(Mem{Base: src, Index: srcStride, Scale: 2}, src)
		}
		ADDQ(farRows, src)
		for _, unpack := range [][2]func(...Op){{VPUNPCKLWD, VPUNPCKHWD}, {VPUNPCKLDQ, VPUNPCKHDQ}, {VPUNPCKLQDQ, VPUNPCKHQDQ}} {
			next := newBundle(8)
			for k := range 4 {
				unpack[0](vectors[2*k+1], vectors[2*k], next[k])
				unpack[1](vectors[2*k+1], vectors[2*k], next[4+k])
			}
			vectors = next
		}
		row := GP64()
		IMUL3Q(U8(63), dstStride, row)
		ADDQ(emit.Argument("dst"), row)
		for _, index := range []int{7, 3, 5, 1, 6, 2, 4, 0} { // the bytes came out in bit-reversed order
			for range 8 {
				bits := GP32()
				VPMOVMSKB(vectors[index], bits)
				MOVL(bits, Mem{Base: row, Disp: 4 * half})
				VPADDB(vectors[index], vectors[index], vectors[index])
				SUBQ(dstStride, row)
			}
		}
	}
	emit.End()
}
