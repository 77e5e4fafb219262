package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"simstudy/internal/kernel/_generate/emit"
	"simstudy/internal/kernel/series"
)

// These follow ExpOf and LogOf step by step.

func inRegister(m Mem) Op {
	y := YMM()
	VMOVUPD(m, y)
	return y
}

func horner(coefficients []float64, x bundle) bundle {
	sum := newBundle(len(x))
	each(VMOVUPD, number(coefficients[0]), sum)
	for _, c := range coefficients[1:] {
		each(VFMADD213PD, inRegister(number(c)), x, sum)
	}
	return sum
}

func exp(x bundle) bundle {
	// With x as the first operand, a NaN passes through.
	r := apply(VMINPD, apply(VMAXPD, x, inRegister(number(series.ExpMin))), inRegister(number(series.ExpMax)))
	shifted := apply(VMOVAPD, r)
	each(VFMADD213PD, number(series.ExpShift), inRegister(number(math.Log2E)), shifted)
	k := apply(VSUBPD, number(series.ExpShift), shifted)
	each(VFNMADD231PD, number(series.Ln2Hi), k, r)
	each(VFNMADD231PD, number(series.Ln2Lo), k, r)
	sum := horner(series.Exp[:], r)
	half := apply(VPSRLQ, U8(1), shifted)
	rest := apply(VPSUBQ, half, shifted)
	each(VMULPD, apply(VPSLLQ, U8(52), half), sum, sum)
	return apply(VMULPD, apply(VPSLLQ, U8(52), rest), sum)
}

func exponentials() {
	l := begin("exp", "dst, x *float64", "")
	x := emit.Argument("x")
	l.transform(emit.Argument("dst"), func() bundle { return exp(l.load(x)) })

	l = begin("logistic", "dst, x *float64", "")
	x = emit.Argument("x")
	l.transform(emit.Argument("dst"), func() bundle {
		odds := exp(apply(VXORPD, word(1<<63), l.load(x)))
		return apply(VDIVPD, apply(VADDPD, number(1), odds), inRegister(number(1)))
	})
}

func logarithm() {
	l := begin("log", "dst, x *float64", "int")
	dst, array := emit.Argument("dst"), emit.Argument("x")
	l.run(func() {
		x := l.load(array)
		// As integers, positive normal numbers are those that keep their sign
		// bit clear when the exponent moves one up or one down.
		unusual := apply(VPOR, apply(VPADDQ, word(1<<52), x), apply(VPSUBQ, word(1<<52), x))
		for _, other := range unusual[1:] {
			VPOR(other, unusual[0], unusual[0])
		}
		VTESTPD(unusual[0], unusual[0])
		JNE(LabelRef("done"))

		bits := apply(VPADDQ, word(series.OneBits-series.RootHalfBits), x)
		m := apply(VPADDQ, word(series.RootHalfBits), apply(VPAND, word(1<<52-1), bits))
		s := apply(VSUBPD, number(1), m)
		each(VDIVPD, apply(VADDPD, number(1), m), s, s)
		l.store(s, dst) // parked, for want of registers
		k := apply(VSUBPD, number(0x1p52+1023), apply(VPOR, number(0x1p52), apply(VPSRLQ, U8(52), bits)))
		sum := apply(VMULPD, l.at(dst), horner(series.Atanh[:], apply(VMULPD, s, s)))
		each(VFMADD231PD, number(series.Ln2Lo), k, sum)
		each(VFMADD231PD, number(series.Ln2Hi), k, sum)
		l.store(sum, dst)
	})
	VZEROUPPER()
	Store(l.index, ReturnIndex(0))
	RET()
}
