package main

import (
	"fmt"
	"slices"
	"strings"

	"simstudy/internal/kernel/_generate/neon"
)

// arm is the machine for NEON. An operand is a register, or the bits of a
// constant that is loaded when it is used. The arrays' pointers move along.
type arm struct {
	steps  int // in the body being emitted
	left   neon.R
	arrays map[string]neon.R
	sizes  map[string]int // of the elements of the arrays that the body reads or writes
	names  []string       // of all arrays
}

func (m *arm) begin(name string, parameters []string) {
	neon.Begin(name + "Vector")
	m.left, m.arrays, m.sizes, m.names = neon.Argument("n"), map[string]neon.R{}, map[string]int{}, nil
	for _, parameter := range parameters {
		array, _, isArray := strings.Cut(parameter, " *")
		if isArray {
			m.arrays[array] = neon.Argument(array)
			m.names = append(m.names, array)
		}
	}
}

// loops emits the body for 16 elements at a time, and again for 4.
func (m *arm) loops(body func()) {
	for _, m.steps = range []int{8, 2} {
		neon.While(fmt.Sprint("by", 2*m.steps), m.left, 2*m.steps, func() {
			body()
			for _, array := range m.names {
				if m.sizes[array] > 0 {
					neon.Advance(m.arrays[array], 2*m.steps*m.sizes[array])
				}
			}
		})
	}
}

func (m *arm) transform(name string, parameters []string, stoppable bool, body func()) {
	m.begin(name, parameters)
	m.loops(body)
	if stoppable {
		neon.Emit("stop:")
		done := neon.Argument("n")
		neon.Emit("SUB %s, %s", m.left, done)
		neon.Emit("MOVD %s, %s", done, neon.Result())
	}
	neon.End()
}

func (m *arm) reduce(name string, parameters []string, body func(sums value)) {
	m.begin(name, parameters)
	m.steps = 8
	sums := m.each(func(int) neon.V { return neon.Repeat(0) })
	m.loops(func() { body(sums[:m.steps]) })
	four := m.apply(add, m.apply(add, sums[0:], sums[2:]), m.apply(add, sums[4:], sums[6:]))
	two := neon.FADD.Of(register(four[0]), register(four[1]))
	neon.Emit("FMOVD F%d, %s", neon.FADDP.Of(two, two), neon.Result())
	neon.End()
}

func (m *arm) each(operand func(step int) neon.V) (v value) {
	for step := range m.steps {
		v = append(v, operand(step))
	}
	return v
}

// register returns an operand's register, which is a new one for a constant.
func register(operand any) neon.V {
	bits, isConstant := operand.(uint64)
	if isConstant {
		return neon.Repeat(bits)
	}
	return operand.(neon.V)
}

// readable loads a constant once for all steps.
func (m *arm) readable(v value) value {
	_, isConstant := v[0].(uint64)
	if isConstant {
		return slices.Repeat(value{register(v[0])}, m.steps)
	}
	return v
}

func (m *arm) load(array string) value {
	m.sizes[array] = 8
	return m.each(func(step int) neon.V { return neon.Load(m.arrays[array], 16*step) })
}

func (m *arm) loadCounts(array string) value {
	m.sizes[array] = 4
	return m.each(func(step int) neon.V {
		counts := neon.NewV()
		neon.Emit("FMOVD %d(%s), F%d", 8*step, m.arrays[array], counts)
		return neon.SCVTF.Of(neon.SXTL32.Of(counts))
	})
}

func (m *arm) store(array string, v value) {
	m.sizes[array] = 8
	for step, operand := range v {
		neon.Store(register(operand), m.arrays[array], 16*step)
	}
}

func (m *arm) argument(name string) value {
	return slices.Repeat(value{neon.RepeatArgument(name)}, m.steps)
}

func (m *arm) constant(bits uint64) value { return slices.Repeat(value{bits}, m.steps) }

var neonInstructions = map[operation]neon.Op{
	add: neon.FADD, subtract: neon.FSUB, multiply: neon.FMUL, divide: neon.FDIV, minimum: neon.FMIN, maximum: neon.FMAX,
	addBits: neon.ADD64, subtractBits: neon.SUB64, and: neon.AND, or: neon.ORR, xor: neon.EOR,
}

func (m *arm) apply(op operation, x, y value) value {
	x, y = m.readable(x), m.readable(y)
	return m.each(func(step int) neon.V { return neonInstructions[op].Of(register(x[step]), register(y[step])) })
}

func (m *arm) shiftLeft(x value, bits int) value {
	return m.each(func(step int) neon.V { return neon.SHL64(bits).Of(register(x[step])) })
}

func (m *arm) shiftRight(x value, bits int) value {
	return m.each(func(step int) neon.V { return neon.USHR64(bits).Of(register(x[step])) })
}

// update emits an instruction of three operands that overwrites the first.
func (m *arm) update(instruction neon.Op, first, second, third value) value {
	second, third = m.readable(second), m.readable(third)
	return m.each(func(step int) neon.V {
		dst := register(first[step])
		instruction.Into(dst, register(second[step]), register(third[step]))
		return dst
	})
}

func (m *arm) accumulate(sum, x value) value         { return m.update(neon.FADD, sum, sum, x) }
func (m *arm) addProduct(sum, x, y value) value      { return m.update(neon.FMLA, sum, x, y) }
func (m *arm) subtractProduct(sum, x, y value) value { return m.update(neon.FMLS, sum, x, y) }

// multiplyAdd adds into a copy of the term, as NEON has no form that overwrites a factor.
func (m *arm) multiplyAdd(x, y, term value) value {
	_, isConstant := term[0].(uint64)
	if !isConstant {
		shared := term
		term = m.each(func(step int) neon.V { return neon.ORR.Of(register(shared[step]), register(shared[step])) })
	}
	return m.addProduct(term, x, y)
}

func (m *arm) polynomial(x value, coefficients, count string) value {
	sum, next := m.each(func(int) neon.V { return neon.Repeat(0) }), neon.Argument(coefficients)
	neon.While(fmt.Sprint("coefficient", m.steps), neon.Argument(count), 1, func() {
		coefficient := neon.NewV()
		neon.Emit("VLD1R.P 8(%s), [V%d.D2]", next, coefficient)
		for step, result := range m.multiplyAdd(sum, x, slices.Repeat(value{coefficient}, m.steps)) {
			neon.ORR.Into(register(sum[step]), register(result), register(result))
		}
	})
	return sum
}

func (m *arm) stopIfSigned(x value) {
	all, low, high := register(x[0]), neon.NewR(), neon.NewR()
	for _, other := range x[1:] {
		neon.ORR.Into(all, all, register(other))
	}
	neon.Emit("VMOV V%d.D[0], %s", all, low)
	neon.Emit("VMOV V%d.D[1], %s", all, high)
	neon.Emit("ORR %s, %s", high, low)
	neon.Emit("TBNZ $63, %s, stop", low)
}
