// Package series holds the constants that exp and log share with their generator.
package series

// Ln2Hi and Ln2Lo add up to ln 2, to twice the precision of a float64.
const (
	Ln2Hi = 0x1.62e42fefa39efp-1
	Ln2Lo = 0x1.abc9e3b39803fp-56
)

// Past ExpMin and ExpMax, exp is 0 and infinite. ExpShift has a last place of
// 1, and carries twice the exponent's bias in its low bits.
const (
	ExpMin   = -746.0
	ExpMax   = 710.0
	ExpShift = 0x1.8p52 + 2*1023
)

// Landmarks among the float64 values.
const (
	MinNormal    = 0x1p-1022
	OneBits      = 0x3ff0000000000000
	RootHalfBits = 0x3fe6a09e667f3bcd
)

// Exp is the Taylor series of eˣ, highest power first.
var Exp = [...]float64{
	1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320,
	1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
}

// Atanh is the Taylor series of 2·atanh(s)/s in s², highest power first.
var Atanh = [...]float64{2. / 19, 2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2}
