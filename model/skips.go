package model

import (
	"math/rand/v2"

	"simstudy/internal/kernel"
	"simstudy/stream"
)

// A dealer deals out a draw's random numbers. They are the same on every processor.
type dealer struct {
	key            stream.Key
	lanes          kernel.Lanes
	uniforms, logs [256]float64
	left, logsLeft int
}

func newDealer(random *rand.Rand) *dealer {
	d := &dealer{key: stream.Key{}.Child(random.Uint64()).Child(random.Uint64())}
	d.lanes.Seed(d.key.Child(0))
	return d
}

// uniform returns a number in (0, 1).
func (d *dealer) uniform() float64 {
	if d.left == 0 {
		d.refill()
	}
	d.left--
	return d.uniforms[uint8(d.left)]
}

//go:noinline
func (d *dealer) refill() {
	d.lanes.Uniforms(d.uniforms[:])
	d.left = len(d.uniforms)
}

// below returns a whole number from 0 to limit − 1.
func (d *dealer) below(limit int) int { return int(d.uniform() * float64(limit)) }

// log returns the logarithm of a uniform number.
func (d *dealer) log() float64 {
	if d.logsLeft == 0 {
		d.refillLogs()
	}
	d.logsLeft--
	return d.logs[uint8(d.logsLeft)]
}

//go:noinline
func (d *dealer) refillLogs() {
	d.lanes.Uniforms(d.logs[:])
	kernel.Log(d.logs[:], d.logs[:])
	d.logsLeft = len(d.logs)
}

// fill sets dst to uniform numbers.
func (d *dealer) fill(dst []float64) {
	for k := range dst {
		dst[k] = d.uniform()
	}
}

// fillNormal sets dst to standard normal numbers.
func (d *dealer) fillNormal(dst []float64) {
	d.key = d.key.Child(1)
	FillNormal(dst, d.key, 1)
}

// label returns a block by cumulative proportions.
func (d *dealer) label(blocks Partition) int32 {
	var label [1]int32
	blocks.Locate(label[:], []float64{d.uniform()})
	return label[0]
}

// A skipper picks each of a run of positions with one probability, by geometric gaps. A run may come in stretches.
type skipper struct {
	*dealer
	stride float64
	ahead  float64 // the next pick, from the start of the next stretch
}

func (d *dealer) skipper(p float64) skipper {
	s := skipper{dealer: d, stride: 1 / min(kernel.Log1pOf(-min(p, 1)), -0x1p-1000)}
	s.ahead = s.gap()
	return s
}

func (s *skipper) gap() float64 { return float64(int64(min(s.log()*s.stride, 0x1p52))) }

// next returns the next pick in a stretch of some size, or false at its end.
func (s *skipper) next(size float64) (position int, ok bool) {
	if s.ahead >= size {
		s.ahead -= size
		return 0, false
	}
	position = int(s.ahead)
	s.ahead += 1 + s.gap()
	return position, true
}

// A span is the positions from first to end in some order of the nodes.
type span struct{ first, end int }

// pairsOf returns the number of pairs between two spans, or within one.
func pairsOf(a, b span) float64 {
	if a == b {
		return Pairs(a.end - a.first)
	}
	return float64((a.end - a.first) * (b.end - b.first))
}

// pairAt returns one of those pairs. Those within a span are numbered by their distance round a circle.
func pairAt(a, b span, position int) (i, j int) {
	width := b.end - b.first
	row := int((float64(position) + 0.5) / float64(width))
	column := position - row*width
	if a != b {
		return a.first + row, b.first + column
	}
	other := column + row + 1
	return a.first + column, a.first + other - width*kernel.Bit(other >= width)
}
