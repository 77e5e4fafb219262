package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
	"simstudy/internal/kernel/_generate/neon"
)

// addDots multiplies two arrays with as many rows as a vector has words. Each product has four
// running sums, so a vector of AVX-512 holds those of both arrays with one row.
func addDots(t emit.Target) {
	emit.Begin(t.Shared("addDots"), "func(n int, xDots, yDots, x, y, rows *float64, stride int)")
	x, y, stride, index := emit.Pointer("x"), emit.Pointer("y"), emit.Argument("stride"), emit.Zero()
	rows := []Mem{emit.Pointer("rows")}
	for len(rows) < t.Words() {
		next := GP64()
		LEAQ(rows[len(rows)-1].Idx(stride, 8), next)
		rows = append(rows, Mem{Base: next})
	}
	var sums []reg.VecVirtual // by array, then by row
	for range 8 {
		sums = append(sums, t.Repeat(0))
	}
	emit.While("four", index, 4, emit.Argument("n"), func() {
		if t.Wide() {
			both := t.Apply(VBROADCASTF64X4, x.Idx(index, 8))
			VINSERTF64X4(U8(1), y.Idx(index, 8), both, both)
			for r, row := range rows {
				VFMADD231PD(t.Apply(VBROADCASTF64X4, row.Idx(index, 8)), both, sums[r])
			}
			return
		}
		xs, ys := t.Load(x.Idx(index, 8)), t.Load(y.Idx(index, 8))
		for r, row := range rows {
			values := t.Load(row.Idx(index, 8))
			VFMADD231PD(values, xs, sums[r])
			VFMADD231PD(values, ys, sums[4+r])
		}
	})
	xDots, yDots := emit.Pointer("xDots"), emit.Pointer("yDots")
	if t.Wide() {
		addTotalsAVX512(xDots, yDots, sums)
	} else {
		addTotalsAVX2(xDots, sums[:4])
		addTotalsAVX2(yDots, sums[4:])
	}
	emit.End()
}

// addTotalsAVX2 adds (a + b) + (c + d) of four vectors to four numbers.
func addTotalsAVX2(dst Mem, sums []reg.VecVirtual) {
	low, high := YMM(), YMM()
	VHADDPD(sums[1], sums[0], sums[0])
	VHADDPD(sums[3], sums[2], sums[2])
	VPERM2F128(U8(0x20), sums[2], sums[0], low)
	VPERM2F128(U8(0x31), sums[2], sums[0], high)
	VADDPD(high, low, low)
	VADDPD(dst, low, low)
	VMOVUPD(low, dst)
}

// addTotalsAVX512 does the same for both halves of eight vectors.
func addTotalsAVX512(first, second Mem, sums []reg.VecVirtual) {
	const evenQuarters, oddQuarters = U8(0b10001000), U8(0b11011101)
	t := emit.AVX512
	neighbours := func(x, y Op) Op { return t.Apply(VADDPD, t.Apply(VUNPCKLPD, y, x), t.Apply(VUNPCKHPD, y, x)) }
	totals := func(s []reg.VecVirtual) Op {
		x, y := neighbours(s[0], s[1]), neighbours(s[2], s[3])
		return t.Apply(VADDPD, t.Apply(VSHUFF64X2, evenQuarters, y, x), t.Apply(VSHUFF64X2, oddQuarters, y, x))
	}
	low, high := totals(sums[:4]), totals(sums[4:])
	VMOVUPD(t.Apply(VADDPD, first, t.Apply(VSHUFF64X2, evenQuarters, high, low)), first)
	VMOVUPD(t.Apply(VADDPD, second, t.Apply(VSHUFF64X2, oddQuarters, high, low)), second)
}

// addDotsNEON does four rows. Two vectors hold the sums of a product.
func addDotsNEON() {
	neon.Begin("addDotsVector")
	arrays, stride := []neon.R{neon.Argument("x"), neon.Argument("y")}, neon.Argument("stride")
	rows := []neon.R{neon.Argument("rows"), neon.NewR(), neon.NewR(), neon.NewR()}
	for r, row := range rows[1:] {
		neon.Emit("ADD %s<<3, %s, %s", stride, rows[r], row)
	}
	var sums [2][4][2]neon.V // by array, row and half
	for k := range 16 {
		sums[k/8][k/2%4][k%2] = neon.Repeat(0)
	}
	neon.While("four", neon.Argument("n"), 4, func() {
		factors := [][2]neon.V{neon.LoadNextTwo(arrays[0]), neon.LoadNextTwo(arrays[1])}
		for r, row := range rows {
			for half, values := range neon.LoadNextTwo(row) {
				neon.FMLA.Into(sums[0][r][half], values, factors[0][half])
				neon.FMLA.Into(sums[1][r][half], values, factors[1][half])
			}
		}
	})
	for array, dst := range []neon.R{neon.Argument("xDots"), neon.Argument("yDots")} {
		for r := 0; r < len(rows); r += 2 {
			first, second := sums[array][r], sums[array][r+1]
			totals := neon.FADDP.Of(neon.FADDP.Of(first[:]...), neon.FADDP.Of(second[:]...))
			neon.Store(neon.FADD.Of(neon.Load(dst, 8*r), totals), dst, 8*r)
		}
	}
	neon.End()
}
