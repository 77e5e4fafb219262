package main

import "math"

// A value is an operand for each of the several steps in a loop's body. Emitting
// an instruction for all the steps in turn hides its latency.
type value []any

// An operation acts on each 64-bit word of two values.
type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	minimum // a NaN in the second operand passes through
	maximum // likewise
	addBits
	subtractBits
	and
	or
	xor
)

// A machine emits loops for one architecture. A loop is a function of n
// elements, a multiple of 4. It names its other parameters, each with a type.
type machine interface {
	// transform emits a function whose body stores its results. If stoppable,
	// the function returns how many elements it did.
	transform(name string, parameters []string, stoppable bool, body func())
	// reduce emits a function that returns the total of what its body adds to
	// the sums, in the order of kernel.partialSums.
	reduce(name string, parameters []string, body func(sums value))

	// These read or write the current elements of an array.
	load(array string) value
	loadCounts(array string) value // int32 as float64
	store(array string, v value)

	argument(name string) value
	constant(bits uint64) value
	apply(op operation, x, y value) value
	shiftLeft(x value, bits int) value
	shiftRight(x value, bits int) value

	// These round once. They may overwrite their first operand, and do so if it is the sums of a reduction.
	accumulate(sum, x value) value
	addProduct(sum, x, y value) value
	subtractProduct(sum, x, y value) value
	multiplyAdd(x, y, term value) value

	// polynomial applies Horner's rule to an array of so many coefficients.
	polynomial(x value, coefficients, count string) value
	// stopIfSigned leaves a stoppable loop if any word has its top bit set.
	stopIfSigned(x value)
}

// kernels emits the loops that every machine has. They follow their plain twins step by step.
type kernels struct{ machine }

func (k kernels) number(x float64) value { return k.constant(math.Float64bits(x)) }

// produce emits a function that stores the body's values in dst.
func (k kernels) produce(name string, parameters []string, body func() value) {
	k.transform(name, append([]string{"dst *float64"}, parameters...), false, func() { k.store("dst", body()) })
}
