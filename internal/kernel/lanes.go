package kernel

//go:generate go run -C _generate ./dense -out ../dense_amd64.s -stubs ../dense_amd64.go -pkg kernel

import (
	"math"
	"math/bits"

	"simstudy/stream"
)

// Lanes is eight SFC64 generators (Doty-Humphrey's small fast chaotic
// generator) that step together, giving 64 random bytes a step.
type Lanes struct {
	a, b, c [8]uint64
	counter uint64
}

// Seed starts the generators from the first words of a stream.
func (l *Lanes) Seed(key stream.Key) {
	for k := range uint64(8) {
		l.a[k], l.b[k], l.c[k] = key.At(k), key.At(8+k), key.At(16+k)
	}
	l.counter = 0
}

// sfc64 returns one generator's output and its next state.
func sfc64(a, b, c, counter uint64) (out, nextA, nextB, nextC uint64) {
	out = a + b + counter
	return out, b ^ b>>11, c + c<<3, bits.RotateLeft64(c, 24) + out
}

// Uniforms fills dst, whose length must be a multiple of 8, with odd multiples
// of 2⁻⁵³ that are uniform on (0, 1).
func (l *Lanes) Uniforms(dst []float64) {
	steps := len(dst) / 8
	switch {
	case steps == 0:
	case Level >= AVX2:
		uniformsAVX2(&l.a[0], &dst[0], steps, l.counter)
	default:
		for k := range 8 {
			var out uint64
			a, b, c := l.a[k], l.b[k], l.c[k]
			for step := range steps {
				out, a, b, c = sfc64(a, b, c, l.counter+uint64(step))
				dst[8*step+k] = math.Float64frombits(out>>12|0x3ff<<52) - (1 - 0x1p-53)
			}
			l.a[k], l.b[k], l.c[k] = a, b, c
		}
	}
	l.counter += uint64(steps)
}
