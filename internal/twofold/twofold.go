// Package twofold does arithmetic to about 32 digits, on the sum of two float64
// values. Its results are the same on every processor.
package twofold

import (
	"math"

	"simstudy/internal/kernel"
	"simstudy/internal/kernel/series"
)

// Number is a finite real number. The zero value is 0.
type Number struct{ hi, lo float64 }

// Of returns x as a Number.
func Of(x float64) Number { return Number{hi: x} }

// Float returns the nearest float64.
func (x Number) Float() float64 { return x.hi }

// exactSum returns a + b without error.
func exactSum(a, b float64) Number {
	sum := a + b
	part := sum - a
	return Number{sum, (a - (sum - part)) + (b - part)}
}

// Add returns x + y.
func (x Number) Add(y Number) Number {
	s := exactSum(x.hi, y.hi)
	return exactSum(s.hi, s.lo+(x.lo+y.lo))
}

// Sub returns x − y.
func (x Number) Sub(y Number) Number { return x.Add(Number{-y.hi, -y.lo}) }

// Mul returns x·y.
func (x Number) Mul(y Number) Number {
	product := float64(x.hi * y.hi)
	return exactSum(product, math.FMA(x.hi, y.lo, math.FMA(x.lo, y.hi, math.FMA(x.hi, y.hi, -product))))
}

// Times returns x·a.
func (x Number) Times(a float64) Number { return x.Mul(Of(a)) }

// Div returns x/y.
func (x Number) Div(y Number) Number {
	quotient := x.hi / y.hi
	return exactSum(quotient, x.Sub(y.Times(quotient)).hi/y.hi)
}

// Exp returns eˣ, for |x| < 700.
func (x Number) Exp() Number {
	k := math.Round(x.hi / math.Ln2)
	r := x.Sub(Number{series.Ln2Hi, series.Ln2Lo}.Times(k))
	sum := Of(1)
	for term := 22.0; term > 0; term-- {
		sum = Of(1).Add(sum.Mul(r).Div(Of(term)))
	}
	return sum.Times(math.Ldexp(1, int(k)))
}

// Log returns the natural logarithm of x, for |log x| < 700.
func Log(x float64) Number {
	guess := kernel.LogOf(x)
	return Of(guess).Add(Of(-guess).Exp().Times(x).Sub(Of(1))) // one step of Newton's method
}
