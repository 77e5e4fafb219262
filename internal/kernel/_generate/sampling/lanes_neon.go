package main

import (
	"math"

	"simstudy/internal/kernel/_generate/neon"
)

// neonLanes holds the state of eight generators in registers, two to a vector.
type neonLanes struct {
	state                  neon.R
	words                  [12]neon.V // a, then b, then c
	counter, one, rotation neon.V
}

func loadNEONLanes(parameter string) neonLanes {
	l := neonLanes{
		state: neon.Argument(parameter), counter: neon.RepeatArgument("counter"),
		one: neon.Repeat(1), rotation: neon.Constant(rotateLow, rotateHigh),
	}
	for k := range l.words {
		l.words[k] = neon.Load(l.state, 16*k)
	}
	return l
}

func (l neonLanes) save() {
	for k, v := range l.words {
		neon.Store(v, l.state, 16*k)
	}
}

// step advances the generators and their counter, and returns their 64 bytes.
func (l neonLanes) step() (random [4]neon.V) {
	for part := range random {
		a, b, c := l.words[part], l.words[4+part], l.words[8+part]
		random[part] = neon.ADD64.Of(neon.ADD64.Of(a, l.counter), b)
		neon.EOR.Into(a, b, neon.USHR64(11).Of(b))
		neon.ADD64.Into(b, c, neon.SHL64(3).Of(c))
		neon.ADD64.Into(c, neon.TBL8.Of(c, l.rotation), random[part])
	}
	neon.ADD64.Into(l.counter, l.counter, l.one)
	return random
}

func uniformsNEON() {
	neon.Begin("uniformsVector")
	l, dst := loadNEONLanes("state"), neon.Argument("dst")
	one, nearlyOne := neon.Repeat(math.Float64bits(1)), neon.Repeat(math.Float64bits(1-0x1p-53))
	neon.While("step", neon.Argument("n"), 8, func() {
		for part, random := range l.step() {
			fromOneToTwo := neon.ORR.Of(neon.USHR64(12).Of(random), one)
			neon.Store(neon.FSUB.Of(fromOneToTwo, nearlyOne), dst, 16*part)
		}
		neon.Advance(dst, 64)
	})
	l.save()
	neon.End()
}
