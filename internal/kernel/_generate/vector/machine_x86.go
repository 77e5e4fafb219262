package main

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// x86 is the machine for AVX2. A transform starts with a loop for AVX-512, if that is in use.
// An operand is a register, or memory that is loaded when an instruction needs a register.
type x86 struct {
	emit.Target
	steps    int // in the body being emitted
	n, index reg.Register
	arrays   map[string]reg.Register
}

const levelAVX512 = 3 // kernel.AVX512

func (m *x86) begin(name string, parameters []string, result string) {
	emit.Begin(name+"Vector", fmt.Sprintf("func(n int, %s) %s", strings.Join(parameters, ", "), result))
	m.n, m.index, m.arrays = emit.Argument("n"), emit.Zero(), map[string]reg.Register{}
	for _, parameter := range parameters {
		array, _, isArray := strings.Cut(parameter, " *")
		if isArray {
			m.arrays[array] = emit.Argument(array)
		}
	}
}

// loop emits the body for as many whole groups of steps as are left.
func (m *x86) loop(t emit.Target, steps int, body func()) {
	m.Target, m.steps = t, steps
	emit.WhileWhole(m.index, steps*t.Words(), m.n, body)
}

func (m *x86) transform(name string, parameters []string, stoppable bool, body func()) {
	result := ""
	if stoppable {
		result = "int"
	}
	m.begin(name, parameters, result)
	CMPQ(NewDataAddr(Symbol{Name: "·Level"}, 0), U8(levelAVX512))
	JNE(LabelRef("narrow"))
	m.loop(emit.AVX512, 8, body)
	m.loop(emit.AVX512, 4, body)
	Label("narrow")
	m.loop(emit.AVX2, 4, body)
	m.loop(emit.AVX2, 1, body)
	if stoppable {
		Label("stop")
		Store(m.index, ReturnIndex(0))
	}
	emit.End()
}

func (m *x86) reduce(name string, parameters []string, body func(sums value)) {
	m.begin(name, parameters, "float64")
	m.Target, m.steps = emit.AVX2, 4
	sums := m.each(func(int) Op { return m.Repeat(0) })
	m.loop(emit.AVX2, 4, func() { body(sums) })
	m.loop(emit.AVX2, 1, func() { body(sums[:1]) })
	four := m.apply(add, m.apply(add, sums[0:], sums[1:]), m.apply(add, sums[2:], sums[3:]))[0].(reg.VecVirtual)
	total := XMM()
	VEXTRACTF128(U8(1), four, total)
	VADDPD(four.AsX(), total, total)
	VHADDPD(total, total, total)
	emit.EndWith(total)
}

func (m *x86) each(operand func(step int) Op) (v value) {
	for step := range m.steps {
		v = append(v, operand(step))
	}
	return v
}

// inRegisters loads the operands that are in memory, each only once.
func (m *x86) inRegisters(v value) value {
	loaded := map[any]Op{}
	return m.each(func(step int) Op {
		operand := v[step].(Op)
		if !IsMem(operand) {
			return operand
		}
		if loaded[operand] == nil {
			loaded[operand] = m.Load(operand)
		}
		return loaded[operand]
	})
}

// writable returns v in a register for each step, which is a copy if v is in memory.
func (m *x86) writable(v value) value {
	return m.each(func(step int) Op {
		if IsMem(v[step].(Op)) {
			return m.Load(v[step].(Op))
		}
		return v[step].(Op)
	})
}

// readable returns v as the operand that may be in memory. It loads one that all steps share.
func (m *x86) readable(v value) value {
	if m.steps > 1 && v[0] == v[1] {
		return m.inRegisters(v)
	}
	return v
}

func (m *x86) elements(array string, size int) value {
	return m.each(func(step int) Op {
		return Mem{Base: m.arrays[array], Index: m.index, Scale: uint8(size), Disp: step * m.Words() * size}
	})
}

func (m *x86) load(array string) value { return m.elements(array, 8) }

func (m *x86) loadCounts(array string) value {
	counts := m.elements(array, 4)
	return m.each(func(step int) Op { return m.Apply(VCVTDQ2PD, counts[step].(Op)) })
}

func (m *x86) store(array string, v value) {
	for step, element := range m.load(array) {
		VMOVUPD(v[step].(Op), element.(Op))
	}
}

func (m *x86) argument(name string) value {
	return slices.Repeat(value{m.RepeatArgument(name)}, m.steps)
}

func (m *x86) constant(bits uint64) value {
	return slices.Repeat(value{emit.Table(fmt.Sprintf("words%016x", bits), slices.Repeat([]uint64{bits}, 8)...)}, m.steps)
}

var x86Instructions = map[operation]func(...Op){
	add: VADDPD, subtract: VSUBPD, multiply: VMULPD, divide: VDIVPD, minimum: VMINPD, maximum: VMAXPD,
	addBits: VPADDQ, subtractBits: VPSUBQ, and: VANDPD, or: VORPD, xor: VXORPD,
}

func (m *x86) apply(op operation, x, y value) value {
	x, y = m.inRegisters(x), m.readable(y)
	return m.each(func(step int) Op { return m.Apply(x86Instructions[op], y[step].(Op), x[step].(Op)) })
}

func (m *x86) shiftLeft(x value, bits int) value {
	return m.each(func(step int) Op { return m.Apply(VPSLLQ, U8(bits), x[step].(Op)) })
}

func (m *x86) shiftRight(x value, bits int) value {
	return m.each(func(step int) Op { return m.Apply(VPSRLQ, U8(bits), x[step].(Op)) })
}

// update emits an instruction of three operands that overwrites the first.
func (m *x86) update(instruction func(...Op), first, second, third value) value {
	first, second, third = m.writable(first), m.inRegisters(second), m.readable(third)
	for step := range m.steps {
		instruction(third[step].(Op), second[step].(Op), first[step].(Op))
	}
	return first
}

func (m *x86) accumulate(sum, x value) value         { return m.update(VADDPD, sum, sum, x) }
func (m *x86) addProduct(sum, x, y value) value      { return m.update(VFMADD231PD, sum, x, y) }
func (m *x86) subtractProduct(sum, x, y value) value { return m.update(VFNMADD231PD, sum, x, y) }
func (m *x86) multiplyAdd(x, y, term value) value    { return m.update(VFMADD213PD, x, y, term) }

func (m *x86) polynomial(x value, coefficients, count string) value {
	x, sum, k := m.inRegisters(x), m.writable(m.constant(0)), emit.Zero()
	emit.While(fmt.Sprint("coefficient", m.steps*m.Words()), k, 1, emit.Address(count), func() {
		coefficient := m.Apply(VBROADCASTSD, Mem{Base: m.arrays[coefficients], Index: k, Scale: 8})
		m.multiplyAdd(sum, x, slices.Repeat(value{coefficient}, m.steps))
	})
	return sum
}

func (m *x86) stopIfSigned(x value) {
	all := x[0].(Op)
	for _, other := range x[1:] {
		VORPD(other.(Op), all, all)
	}
	if m.Wide() {
		signs := K()
		VPMOVQ2M(all, signs)
		KORTESTB(signs, signs)
	} else {
		VTESTPD(all, all)
	}
	JNE(LabelRef("stop"))
}
