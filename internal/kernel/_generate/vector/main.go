// Command vector generates the AVX2 loops over slices of numbers.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

func main() {
	arithmetic()
	polynomial()
	reductions()
	addDots()
	exponentials()
	logarithm()
	countCommon()
	transpose()
	Generate()
}

func arithmetic() {
	l := begin("axpy", "x, y *float64, a float64", "")
	x, y, a := emit.Argument("x"), emit.Argument("y"), broadcast("a")
	l.transform(y, func() bundle {
		sum := l.load(y)
		each(VFMADD231PD, l.at(x), a, sum)
		return sum
	})

	l = begin("mul", "dst, x, y *float64", "")
	x, y = emit.Argument("x"), emit.Argument("y")
	l.transform(emit.Argument("dst"), func() bundle { return apply(VMULPD, l.at(y), l.load(x)) })

	l = begin("affine", "dst, x *float64, a, b float64", "")
	x, a, b := emit.Argument("x"), broadcast("a"), broadcast("b")
	l.transform(emit.Argument("dst"), func() bundle {
		value := l.load(x)
		each(VFMADD213PD, b, a, value)
		return value
	})

	l = begin("fill", "dst *float64, a float64", "")
	a = broadcast("a")
	l.transform(emit.Argument("dst"), func() bundle { return bundle{a, a, a, a} })

	l = begin("addDistance", "dst, x *float64, a, centre float64", "")
	dst, x, a, centre := emit.Argument("dst"), emit.Argument("x"), broadcast("a"), broadcast("centre")
	l.transform(dst, func() bundle {
		distance := apply(VANDPD, word(1<<63-1), apply(VSUBPD, l.at(x), centre))
		each(VFMADD213PD, l.at(dst), a, distance)
		return distance
	})

	l = begin("variances", "dst, p *float64", "")
	p := emit.Argument("p")
	l.transform(emit.Argument("dst"), func() bundle {
		value := l.load(p)
		each(VFNMADD231PD, value, value, value)
		return value
	})
}

func reductions() {
	l := begin("sum", "x *float64", "float64")
	x := emit.Argument("x")
	l.reduce(func(sums bundle) { each(VADDPD, l.at(x), sums, sums) })

	l = begin("dot", "x, y *float64", "float64")
	x, y := emit.Argument("x"), emit.Argument("y")
	l.reduce(func(sums bundle) { each(VFMADD231PD, l.at(y), l.load(x), sums) })

	l = begin("squaredDistance", "counts *int32, y *float64", "float64")
	counts, y := emit.Argument("counts"), emit.Argument("y")
	l.reduce(func(sums bundle) {
		gap := apply(VSUBPD, l.at(y), apply(VCVTDQ2PD, l.elements(counts, 4)))
		each(VFMADD231PD, gap, gap, sums)
	})

	l = begin("sumCounts", "counts *int32", "float64")
	counts = emit.Argument("counts")
	l.reduce(func(sums bundle) { each(VADDPD, apply(VCVTDQ2PD, l.elements(counts, 4)), sums, sums) })
}

func polynomial() {
	l := begin("polynomial", "dst, x, coefficients *float64, count int", "")
	array, coefficients, count := emit.Argument("x"), emit.Argument("coefficients"), emit.Argument("count")
	l.transform(emit.Argument("dst"), func() bundle {
		x, sum, k, coefficient, top := l.load(array), newBundle(l.width), GP64(), YMM(), fmt.Sprint("coefficient", l.width)
		each(VXORPD, sum, sum, sum)
		XORQ(k, k)
		Label(top)
		VBROADCASTSD(Mem{Base: coefficients, Index: k, Scale: 8}, coefficient)
		each(VFMADD213PD, coefficient, x, sum)
		INCQ(k)
		CMPQ(k, count)
		JLT(LabelRef(top))
		return sum
	})
}

// addDots does eight rows, which share each load of x.
func addDots() {
	l := begin("addDots", "dst, x, rows *float64, stride int", "")
	x, stride, rows, sums := emit.Argument("x"), emit.Argument("stride"), []reg.Register{emit.Argument("rows")}, newBundle(8)
	for r := range 7 {
		rows = append(rows, GP64())
		LEAQ(Mem{Base: rows[r], Index: stride, Scale: 1}, rows[r+1])
	}
	each(VXORPD, sums, sums, sums)
	l.width = 1
	Label("step")
	values := l.load(x)
	for r, row := range rows {
		VFMADD231PD(l.at(row)[0], values[0], sums[r])
	}
	ADDQ(U8(4), l.index)
	CMPQ(l.index, l.n)
	JLT(LabelRef("step"))
	for half := range 2 {
		s, low, high, dst := sums[4*half:], YMM(), YMM(), Mem{Base: emit.Argument("dst"), Disp: 32 * half}
		VHADDPD(s[1], s[0], s[0])
		VHADDPD(s[3], s[2], s[2])
		VPERM2F128(U8(0x20), s[2], s[0], low)
		VPERM2F128(U8(0x31), s[2], s[0], high)
		VADDPD(high, low, low)
		VADDPD(dst, low, low)
		VMOVUPD(low, dst)
	}
	emit.End()
}
