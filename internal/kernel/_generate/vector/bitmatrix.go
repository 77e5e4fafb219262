package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// countCommon looks up the count of each nibble, and adds up the bytes after every four vectors.
func countCommon() {
	const low, high = 0x0302020102010100, 0x0403030203020201
	t := emit.AVX2
	emit.Begin("countCommonAVX2", "func(n int, x, y *uint64) int")
	x, y, n, index := emit.Pointer("x"), emit.Pointer("y"), emit.Argument("n"), emit.Zero()
	table, nibble := t.Load(emit.Table("bitCounts", low, high, low, high)), t.Repeat(0x0f0f0f0f0f0f0f0f)
	zero, sums := t.Repeat(0), t.Repeat(0)
	for _, steps := range []int{4, 1} {
		emit.WhileWhole(index, steps*t.Words(), n, func() {
			counts := t.Load(zero)
			for step := range steps {
				both := t.Load(x.Idx(index, 8).Offset(t.Bytes * step))
				VPAND(y.Idx(index, 8).Offset(t.Bytes*step), both, both)
				for _, half := range []reg.VecVirtual{t.Apply(VPSRLQ, U8(4), both), both} {
					VPAND(nibble, half, half)
					VPADDB(t.Apply(VPSHUFB, half, table), counts, counts)
				}
			}
			VPSADBW(zero, counts, counts)
			VPADDQ(counts, sums, sums)
		})
	}
	VPADDQ(t.Apply(VPERMQ, U8(0b01001110), sums), sums, sums)
	VPADDQ(t.Apply(VPUNPCKHQDQ, sums, sums), sums, sums)
	total := GP64()
	VMOVQ(sums.AsX(), total)
	emit.EndWith(total)
}

func newVectors(count int) (vectors []reg.VecVirtual) {
	for range count {
		vectors = append(vectors, YMM())
	}
	return vectors
}

// transpose first gathers the same byte of 32 rows into one vector. The top bits
// of its bytes are then half a row of the result, and doubling brings up the next.
func transpose() {
	const low, high = 0x0b030a0209010800, 0x0f070e060d050c04
	interleave := emit.Table("interleave", low, high, low, high) // the bytes of two words
	emit.Begin("transposeAVX2", "func(dst *uint64, dstStride int, src *uint64, srcStride int)")
	src, srcStride, dstStride, farRows := emit.Argument("src"), emit.Argument("srcStride"), emit.Argument("dstStride"), GP64()
	IMUL3Q(U8(16), srcStride, farRows)
	for half := range 2 {
		vectors := newVectors(8)
		for _, v := range vectors { // two rows, and the two that are 16 further on
			far, farPair, near := GP64(), XMM(), v.AsX()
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
			next := newVectors(8)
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
