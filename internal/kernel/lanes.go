package kernel

//go:generate go run -C _generate ./sampling -out ../sampling_amd64.s -stubs ../sampling_amd64.go -pkg kernel

import (
	"math"
	"math/bits"

	"simstudy/stream"
)

// Lanes is eight SFC64 generators (Doty-Humphrey's small fast chaotic
// generator) that step together, giving 64 random bytes a step.
type Lanes struct {
	state   [24]uint64 // the eight generators' a, then their b, then their c
	counter uint64
}

var stateOffsets = [24]uint16{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}

// Seed starts the generators from the first words of a stream.
func (l *Lanes) Seed(key stream.Key) {
	WordsAt(l.state[:], key, 0, stateOffsets[:])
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
	case Level == AVX512:
		uniformsAVX512(&l.state[0], l.counter, &dst[0], 8*steps)
	case Level != Plain:
		uniformsVector(&l.state[0], l.counter, &dst[0], 8*steps)
	default:
		for k := range 8 {
			var out uint64
			a, b, c := l.state[k], l.state[8+k], l.state[16+k]
			for step := range steps {
				out, a, b, c = sfc64(a, b, c, l.counter+uint64(step))
				dst[8*step+k] = math.Float64frombits(out>>12|0x3ff<<52) - (1 - 0x1p-53)
			}
			l.state[k], l.state[8+k], l.state[16+k] = a, b, c
		}
	}
	l.counter += uint64(steps)
}
