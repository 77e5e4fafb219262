package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// A bundle is one vector register for each of several steps of a loop. Emitting
// an instruction for all of them in turn hides its latency.
type bundle []Op

func newBundle(width int) bundle {
	b := make(bundle, width)
	for i := range b {
		b[i] = YMM()
	}
	return b
}

// each emits an instruction once per step. Operands are bundles, or shared by the steps.
func each(instruction any, operands ...any) {
	for step := range operands[len(operands)-1].(bundle) {
		ops := make([]Op, len(operands))
		for i, operand := range operands {
			if b, ok := operand.(bundle); ok {
				ops[i] = b[step]
			} else {
				ops[i] = operand.(Op)
			}
		}
		switch instruct := instruction.(type) {
		case func(...Op):
			instruct(ops...)
		case func(Op, Op):
			instruct(ops[0], ops[1])
		case func(Op, Op, Op):
			instruct(ops[0], ops[1], ops[2])
		default:
			panic(fmt.Sprintf("cannot emit a %T", instruction))
		}
	}
}

// apply emits an instruction into new registers, and returns them.
func apply(instruction any, operands ...any) bundle {
	var result bundle
	for _, operand := range operands {
		if b, ok := operand.(bundle); ok {
			result = newBundle(len(b))
		}
	}
	each(instruction, append(operands, result)...)
	return result
}

var constants = map[uint64]Mem{}

// word returns memory that holds four copies of a 64-bit word.
func word(bits uint64) Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = GLOBL(fmt.Sprintf("x%016x", bits), RODATA|NOPTR)
		for i := range 4 {
			DATA(8*i, U64(bits))
		}
	}
	return constants[bits]
}

func number(x float64) Mem { return word(math.Float64bits(x)) }

// A loop is a function of n elements, a multiple of 4.
type loop struct {
	n, index reg.Register
	width    int // steps in the body being emitted
}

func begin(name, parameters, result string) *loop {
	emit.Begin(name+"AVX2", fmt.Sprintf("func(n int, %s) %s", parameters, result))
	l := &loop{n: emit.Argument("n"), index: GP64()}
	XORQ(l.index, l.index)
	return l
}

func broadcast(name string) Op {
	y := YMM()
	VBROADCASTSD(emit.Address(name), y)
	return y
}

// elements returns the current elements of an array, whose elements have the given size.
func (l *loop) elements(array reg.Register, size uint8) bundle {
	b := make(bundle, l.width)
	for step := range b {
		b[step] = Mem{Base: array, Index: l.index, Scale: size, Disp: 4 * int(size) * step}
	}
	return b
}

func (l *loop) at(array reg.Register) bundle   { return l.elements(array, 8) }
func (l *loop) load(array reg.Register) bundle { return apply(VMOVUPD, l.at(array)) }

func (l *loop) store(b bundle, array reg.Register) { each(VMOVUPD, b, l.at(array)) }

// run emits the body for 16 elements at a time, and again for 4. It may jump to "done".
func (l *loop) run(body func()) {
	for _, l.width = range []int{4, 1} {
		top, end := fmt.Sprint("steps", l.width), fmt.Sprint("after", l.width)
		last := GP64()
		LEAQ(Mem{Base: l.n, Disp: -4 * l.width}, last)
		Label(top)
		CMPQ(l.index, last)
		JGT(LabelRef(end))
		body()
		ADDQ(U8(4*l.width), l.index)
		JMP(LabelRef(top))
		Label(end)
	}
	Label("done")
}

// transform finishes a function that stores the body's values.
func (l *loop) transform(dst reg.Register, body func() bundle) {
	l.run(func() { l.store(body(), dst) })
	emit.End()
}

// reduce finishes a function that returns the total of what the body adds to its sums.
func (l *loop) reduce(body func(sums bundle)) {
	sums := newBundle(4)
	each(VXORPD, sums, sums, sums)
	l.run(func() { body(sums[:l.width]) })
	VADDPD(sums[1], sums[0], sums[0])
	VADDPD(sums[3], sums[2], sums[2])
	VADDPD(sums[2], sums[0], sums[0])
	total := XMM()
	VEXTRACTF128(U8(1), sums[0], total)
	VADDPD(sums[0].(reg.VecVirtual).AsX(), total, total)
	VHADDPD(total, total, total)
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}
