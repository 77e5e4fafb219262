package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"simstudy/internal/kernel/_generate/emit"
)

// This shuffle of 16 bytes rotates two words by 24 bits.
const rotateLow, rotateHigh = 0x0403020100070605, 0x0c0b0a09080f0e0d

// lanes holds the state of eight generators in registers.
type lanes struct {
	emit.Target
	parameter string // that points to the state
	a, b, c   []reg.VecVirtual
}

func loadLanes(t emit.Target, parameter string) lanes {
	l, state := lanes{Target: t, parameter: parameter}, emit.Pointer(parameter)
	for part := range parts(t) {
		l.a = append(l.a, t.Load(state.Offset(t.Bytes*part)))
		l.b = append(l.b, t.Load(state.Offset(64+t.Bytes*part)))
		l.c = append(l.c, t.Load(state.Offset(128+t.Bytes*part)))
	}
	return l
}

func (l lanes) save() {
	state := emit.Pointer(l.parameter)
	for part := range l.a {
		l.Move(l.a[part], state.Offset(l.Bytes*part))
		l.Move(l.b[part], state.Offset(64+l.Bytes*part))
		l.Move(l.c[part], state.Offset(128+l.Bytes*part))
	}
}

// step advances the generators, but not their counter, and returns their 64 bytes.
func (l lanes) step(counter Op) (random []reg.VecVirtual) {
	for part := range l.a {
		a, b, c := l.a[part], l.b[part], l.c[part]
		out := l.Apply(VPADDQ, counter, a)
		VPADDQ(b, out, out)
		l.Xor(l.Apply(VPSRLQ, U8(11), b), b, a)
		VPADDQ(l.Apply(VPSLLQ, U8(3), c), c, b)
		if l.Wide() {
			VPROLQ(U8(24), c, c)
		} else {
			VPSHUFB(emit.Table("rotate24", rotateLow, rotateHigh, rotateLow, rotateHigh), c, c)
		}
		VPADDQ(out, c, c)
		random = append(random, out)
	}
	return random
}

func uniforms(t emit.Target) {
	emit.Begin(t.Shared("uniforms"), "func(state *uint64, counter uint64, dst *float64, n int)")
	l, counter, minusOne := loadLanes(t, "state"), t.RepeatArgument("counter"), t.Repeat(math.MaxUint64)
	one, nearlyOne := t.RepeatNumber(1), t.RepeatNumber(1-0x1p-53)
	dst, index := emit.Pointer("dst"), emit.Zero()
	emit.While("step", index, 8, emit.Argument("n"), func() {
		for part, v := range l.step(counter) {
			VPSRLQ(U8(12), v, v)
			VORPD(one, v, v)
			VSUBPD(nearlyOne, v, v)
			VMOVUPD(v, dst.Idx(index, 8).Offset(t.Bytes*part))
		}
		VPSUBQ(minusOne, counter, counter)
	})
	l.save()
	emit.End()
}
