// Command dense generates the kernels of the dense sampler, for AVX2 and AVX-512.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// A target is an instruction set. A row of 64 bytes takes 64/bytes of its vectors.
type target struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
	load   func(from, to Op)
	xor    func(x, y, to Op)
}

var (
	avx2   = target{"AVX2", 32, YMM, VMOVDQU, VPXOR}
	avx512 = target{"AVX512", 64, ZMM, func(from, to Op) { VMOVDQU64(from, to) }, func(x, y, to Op) { VPXORQ(x, y, to) }}
)

func main() {
	uniforms(avx2)
	for _, t := range []target{avx2, avx512} {
		scan(t)
		products(t)
	}
	listBits()
	spread(avx2)
	Generate()
}

func (t target) parts() int { return 64 / t.bytes }

func (t target) loaded(from Op) reg.VecVirtual {
	v := t.vector()
	t.load(from, v)
	return v
}

var tables = map[string]Mem{}

// table returns read-only memory that holds the given words.
func table(name string, words ...uint64) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i, word := range words {
			DATA(8*i, U64(word))
		}
	}
	return tables[name]
}

// repeated returns a vector full of one 64-bit word.
func (t target) repeated(word uint64) reg.VecVirtual {
	v := t.vector()
	VPBROADCASTQ(table(fmt.Sprintf("x%016x", word), word), v)
	return v
}

// lanes holds the state of the eight generators in registers.
type lanes struct {
	target
	a, b, c           []reg.VecVirtual
	counter, minusOne reg.VecVirtual
}

func loadLanes(t target) *lanes {
	l := &lanes{target: t, counter: t.vector(), minusOne: t.repeated(math.MaxUint64)}
	state := Mem{Base: emit.Argument("state")}
	for part := range t.parts() {
		l.a = append(l.a, t.loaded(state.Offset(t.bytes*part)))
		l.b = append(l.b, t.loaded(state.Offset(64+t.bytes*part)))
		l.c = append(l.c, t.loaded(state.Offset(128+t.bytes*part)))
	}
	VPBROADCASTQ(emit.Address("counter"), l.counter)
	return l
}

func (l *lanes) save() {
	state := Mem{Base: emit.Argument("state")}
	for part := range l.parts() {
		l.load(l.a[part], state.Offset(l.bytes*part))
		l.load(l.b[part], state.Offset(64+l.bytes*part))
		l.load(l.c[part], state.Offset(128+l.bytes*part))
	}
}

// step advances the generators, and returns their 64 bytes.
func (l *lanes) step() (random []reg.VecVirtual) {
	for part := range l.parts() {
		a, b, c, out, shifted := l.a[part], l.b[part], l.c[part], l.vector(), l.vector()
		VPADDQ(l.counter, a, out)
		VPADDQ(b, out, out)
		VPSRLQ(U8(11), b, shifted)
		l.xor(shifted, b, a)
		VPSLLQ(U8(3), c, shifted)
		VPADDQ(shifted, c, b)
		if l.name == avx512.name {
			VPROLQ(U8(24), c, c)
		} else {
			const low, high = 0x0403020100070605, 0x0c0b0a09080f0e0d
			VPSHUFB(table("rotate24", low, high, low, high), c, c)
		}
		VPADDQ(out, c, c)
		random = append(random, out)
	}
	VPSUBQ(l.minusOne, l.counter, l.counter)
	return random
}

func uniforms(t target) {
	emit.Begin("uniforms"+t.name, "func(state *uint64, dst *float64, steps int, counter uint64)")
	l, dst, steps := loadLanes(t), emit.Argument("dst"), emit.Argument("steps")
	one, nearlyOne := t.repeated(math.Float64bits(1)), t.repeated(math.Float64bits(1-0x1p-53))
	Label("step")
	for part, v := range l.step() {
		VPSRLQ(U8(12), v, v)
		VORPD(one, v, v)
		VSUBPD(nearlyOne, v, v)
		VMOVUPD(v, Mem{Base: dst, Disp: t.bytes * part})
	}
	ADDQ(U8(64), dst)
	DECQ(steps)
	JNZ(LabelRef("step"))
	l.save()
	emit.End()
}

func products(t target) {
	emit.Begin("products"+t.name, "func(low, high *byte, rowWeights *uint16, classes *int32, columns *uint16, rows int)")
	low, high, rows := emit.Argument("low"), emit.Argument("high"), emit.Argument("rows")
	rowWeights, classes, columns := emit.Argument("rowWeights"), emit.Argument("classes"), emit.Argument("columns")
	ones, signs := t.repeated(0x0001000100010001), t.repeated(0x8080808080808080)

	Label("row")
	weights, weight, nextWeight := GP64(), t.vector(), t.vector()
	MOVL(Mem{Base: classes}, weights.As32())
	SHLQ(U8(7), weights)
	ADDQ(columns, weights)
	VPBROADCASTW(Mem{Base: rowWeights}, weight)
	VPADDW(ones, weight, nextWeight)
	var halves []reg.VecVirtual // of each 16 columns, the first 8 and then the last 8
	for k := range 2 * t.parts() {
		halves = append(halves, t.loaded(Mem{Base: weights, Disp: t.bytes * k}))
	}
	multiply := func(weight Op, dst reg.Register) {
		for part := range t.parts() {
			first, second := t.vector(), t.vector()
			VPMULHUW(weight, halves[part], first)
			VPMULHUW(weight, halves[t.parts()+part], second)
			VPACKUSWB(second, first, first)
			t.xor(signs, first, first)
			t.load(first, Mem{Base: dst, Disp: t.bytes * part})
		}
	}
	multiply(weight, low)
	for _, half := range halves {
		VPADDW(ones, half, half)
	}
	multiply(nextWeight, high)
	ADDQ(U8(64), low)
	ADDQ(U8(64), high)
	ADDQ(U8(2), rowWeights)
	ADDQ(U8(4), classes)
	DECQ(rows)
	JNZ(LabelRef("row"))
	emit.End()
}

// spread looks up 16 classes at a time. A byte shuffle gives 0 where its index has
// the top bit set, which adding 0x70 with saturation does to all but 0 to 15.
func spread(t target) {
	emit.Begin("spread"+t.name, "func(dst, table, columns *byte, classes int)")
	dst, row, classes, rowsLeft := emit.Argument("dst"), emit.Argument("table"), emit.Argument("classes"), emit.Argument("classes")
	columns, sixteen, guard := emit.Argument("columns"), t.repeated(0x1010101010101010), t.repeated(0x7070707070707070)

	Label("row")
	var indices, found []reg.VecVirtual
	for part := range t.parts() {
		indices, found = append(indices, t.loaded(Mem{Base: columns, Disp: t.bytes * part})), append(found, t.vector())
		t.xor(found[part], found[part], found[part])
	}
	first, entries := GP64(), t.vector()
	XORQ(first, first)
	Label("sixteen")
	VBROADCASTI128(Mem{Base: row, Index: first, Scale: 1}, entries)
	for part, index := range indices {
		picked := t.vector()
		VPADDUSB(guard, index, picked)
		VPSHUFB(picked, entries, picked)
		VPOR(picked, found[part], found[part])
		VPSUBB(sixteen, index, index)
	}
	ADDQ(U8(16), first)
	CMPQ(first, classes)
	JLT(LabelRef("sixteen"))
	for part, v := range found {
		t.load(v, Mem{Base: dst, Disp: t.bytes * part})
	}
	ADDQ(U8(64), dst)
	ADDQ(classes, row)
	DECQ(rowsLeft)
	JNZ(LabelRef("row"))
	emit.End()
}
