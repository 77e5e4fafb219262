package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// These follow stream.Key.At step by step.

const golden = 0x9e3779b97f4a7c15

// multiplier returns a function that emits the low 64 bits of a product with a constant.
func multiplier(t emit.Target, constant uint64) func(x Op) reg.VecVirtual {
	low := t.Repeat(constant)
	if t.Wide() {
		return func(x Op) reg.VecVirtual {
			VPMULLQ(low, x, x)
			return x.(reg.VecVirtual)
		}
	}
	high := t.Repeat(constant >> 32)
	return func(x Op) reg.VecVirtual { // from three products of halves
		cross := t.Apply(VPADDQ, t.Apply(VPMULUDQ, high, x), t.Apply(VPMULUDQ, low, t.Apply(VPSRLQ, U8(32), x)))
		return t.Apply(VPADDQ, t.Apply(VPMULUDQ, low, x), t.Apply(VPSLLQ, U8(32), cross))
	}
}

// loadKey returns the first word's position in the key's sequence, and a
// function that emits the words at such positions.
func loadKey(t emit.Target) (start reg.VecVirtual, words func(positions Op) reg.VecVirtual) {
	key := emit.Pointer("key")
	start = t.Apply(VPADDQ, t.Apply(VPBROADCASTQ, key.Offset(8)), multiplier(t, golden)(t.RepeatArgument("first")))
	hi := t.Apply(VPBROADCASTQ, key)
	first, second := multiplier(t, 0xbf58476d1ce4e5b9), multiplier(t, 0x94d049bb133111eb)
	xorShift := func(z reg.VecVirtual, shift U8) reg.VecVirtual {
		t.Xor(t.Apply(VPSRLQ, shift, z), z, z)
		return z
	}
	return start, func(positions Op) reg.VecVirtual {
		z := t.Vector()
		t.Xor(hi, positions, z)
		return xorShift(second(xorShift(first(xorShift(z, 30)), 27)), 31)
	}
}

func wordsAt(t emit.Target) {
	emit.Begin("wordsAt"+t.Name, "func(dst *uint64, key *[2]uint64, first uint64, offsets *uint16, n int)")
	start, words := loadKey(t)
	timesGolden := multiplier(t, golden)
	dst, offsets, index := emit.Pointer("dst"), emit.Pointer("offsets"), emit.Zero()
	emit.While("words", index, t.Words(), emit.Argument("n"), func() {
		distances := timesGolden(t.Apply(VPMOVZXWQ, offsets.Idx(index, 2)))
		t.Move(words(t.Apply(VPADDQ, start, distances)), dst.Idx(index, 8))
	})
	emit.End()
}

func wordsBelow(t emit.Target) {
	emit.Begin("wordsBelow"+t.Name, "func(dst *uint64, key *[2]uint64, first, limit uint64, bytes int)")
	multiples := make([]uint64, 9)
	for k := range multiples {
		multiples[k] = uint64(k) * golden
	}
	positions, words := loadKey(t)
	VPADDQ(emit.Table("goldenMultiples", multiples...), positions, positions)
	step, limit, sign := t.Repeat(multiples[t.Words()]), t.RepeatArgument("limit"), t.Repeat(1<<63)
	if !t.Wide() { // AVX2 compares only signed words
		VPXOR(sign, limit, limit)
	}
	next := func() reg.VecVirtual {
		v := words(positions)
		VPADDQ(step, positions, positions)
		return v
	}
	dst, index := emit.Pointer("dst"), emit.Zero()
	emit.While("byte", index, 1, emit.Argument("bytes"), func() {
		if t.Wide() {
			const less = U8(1)
			below := K()
			VPCMPUQ(less, limit, next(), below)
			KMOVB(below, dst.Idx(index, 1))
			return
		}
		nibbles := [2]reg.GPVirtual{GP32(), GP32()}
		for _, nibble := range nibbles {
			below := next()
			VPXOR(sign, below, below)
			VPCMPGTQ(below, limit, below)
			VMOVMSKPD(below, nibble)
		}
		SHLL(U8(4), nibbles[1])
		ORL(nibbles[1], nibbles[0])
		MOVB(nibbles[0].As8(), dst.Idx(index, 1))
	})
	emit.End()
}
