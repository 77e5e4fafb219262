// Command vector generates the AVX2 loops over slices of numbers.
package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func main() {
	arithmetic()
	reductions()
	exponentials()
	logarithm()
	countCommon()
	transpose()
	Generate()
}

func arithmetic() {
	l := begin("axpy", "x, y *float64, a float64", "")
	x, y, a := pointer("x"), pointer("y"), broadcast("a")
	l.transform(y, func() bundle {
		sum := l.load(y)
		each(VFMADD231PD, l.at(x), a, sum)
		return sum
	})

	l = begin("mul", "dst, x, y *float64", "")
	x, y = pointer("x"), pointer("y")
	l.transform(pointer("dst"), func() bundle { return apply(VMULPD, l.at(y), l.load(x)) })

	l = begin("affine", "dst, x *float64, a, b float64", "")
	x, a, b := pointer("x"), broadcast("a"), broadcast("b")
	l.transform(pointer("dst"), func() bundle {
		value := l.load(x)
		each(VFMADD213PD, b, a, value)
		return value
	})

	l = begin("fill", "dst *float64, a float64", "")
	a = broadcast("a")
	l.transform(pointer("dst"), func() bundle { return bundle{a, a, a, a} })

	l = begin("addDistance", "dst, x *float64, a, centre float64", "")
	dst, x, a, centre := pointer("dst"), pointer("x"), broadcast("a"), broadcast("centre")
	l.transform(dst, func() bundle {
		distance := apply(VANDPD, word(1<<63-1), apply(VSUBPD, l.at(x), centre))
		each(VFMADD213PD, l.at(dst), a, distance)
		return distance
	})

	l = begin("variances", "dst, p *float64", "")
	p := pointer("p")
	l.transform(pointer("dst"), func() bundle {
		value := l.load(p)
		each(VFNMADD231PD, value, value, value)
		return value
	})
}

func reductions() {
	l := begin("sum", "x *float64", "float64")
	x := pointer("x")
	l.reduce(func(sums bundle) { each(VADDPD, l.at(x), sums, sums) })

	l = begin("dot", "x, y *float64", "float64")
	x, y := pointer("x"), pointer("y")
	l.reduce(func(sums bundle) { each(VFMADD231PD, l.at(y), l.load(x), sums) })

	l = begin("squaredDistance", "counts *int32, y *float64", "float64")
	counts, y := pointer("counts"), pointer("y")
	l.reduce(func(sums bundle) {
		gap := apply(VSUBPD, l.at(y), apply(VCVTDQ2PD, l.elements(counts, 4)))
		each(VFMADD231PD, gap, gap, sums)
	})

	l = begin("sumCounts", "counts *int32", "float64")
	counts = pointer("counts")
	l.reduce(func(sums bundle) { each(VADDPD, apply(VCVTDQ2PD, l.elements(counts, 4)), sums, sums) })
}
