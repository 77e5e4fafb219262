package main

import (
	"math"

	"simstudy/internal/kernel/series"
)

func (k kernels) horner(coefficients []float64, x value) value {
	sum := k.number(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = k.multiplyAdd(sum, x, k.number(c))
	}
	return sum
}

func (k kernels) exp(x value) value {
	r := k.apply(minimum, k.number(series.ExpMax), k.apply(maximum, k.number(series.ExpMin), x))
	shifted := k.addProduct(k.number(series.ExpShift), r, k.number(math.Log2E))
	power := k.apply(subtract, shifted, k.number(series.ExpShift))
	r = k.subtractProduct(r, power, k.number(series.Ln2Hi))
	r = k.subtractProduct(r, power, k.number(series.Ln2Lo))
	sum := k.horner(series.Exp[:], r)
	half := k.shiftRight(shifted, 1)
	rest := k.apply(subtractBits, shifted, half)
	sum = k.apply(multiply, sum, k.shiftLeft(half, 52))
	return k.apply(multiply, sum, k.shiftLeft(rest, 52))
}

func (k kernels) exponentials() {
	k.produce("exp", []string{"x *float64"}, func() value { return k.exp(k.load("x")) })
	k.produce("logistic", []string{"x *float64"}, func() value {
		odds := k.exp(k.apply(xor, k.constant(1<<63), k.load("x")))
		return k.apply(divide, k.number(1), k.apply(add, odds, k.number(1)))
	})
}

// logarithm stops short of anything but positive normal numbers.
func (k kernels) logarithm() {
	k.transform("log", []string{"dst *float64", "x *float64"}, true, func() {
		// As integers, positive normal numbers are those that keep their sign
		// bit clear when the exponent moves one up or one down.
		up, down := k.apply(addBits, k.constant(1<<52), k.load("x")), k.apply(subtractBits, k.load("x"), k.constant(1<<52))
		k.stopIfSigned(k.apply(or, up, down))

		// The bits are found twice, for want of registers.
		bits := func() value { return k.apply(addBits, k.constant(series.OneBits-series.RootHalfBits), k.load("x")) }
		m := k.apply(addBits, k.apply(and, bits(), k.constant(1<<52-1)), k.constant(series.RootHalfBits))
		s := k.apply(divide, k.apply(subtract, m, k.number(1)), k.apply(add, m, k.number(1)))
		sum := k.apply(multiply, k.horner(series.Atanh[:], k.apply(multiply, s, s)), s)
		power := k.apply(subtract, k.apply(or, k.shiftRight(bits(), 52), k.number(0x1p52)), k.number(0x1p52+1023))
		sum = k.addProduct(sum, power, k.number(series.Ln2Lo))
		k.store("dst", k.addProduct(sum, power, k.number(series.Ln2Hi)))
	})
}
