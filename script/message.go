package script

import (
	"encoding/binary"
	"slices"

	"simstudy/model"
	"simstudy/sampler"
)

// A message is bytes for an interpreter. Numbers are little-endian, and a text follows its length.
//
// A request is a function's name, its arguments, the counts of its integers and its doubles, and then those.
type message []byte

func (m *message) integers(values ...int32) {
	*m, _ = binary.Append(*m, binary.LittleEndian, values) // fails only for other types
}

func (m *message) doubles(values []float64) { *m, _ = binary.Append(*m, binary.LittleEndian, values) }

func (m *message) text(text string) {
	m.integers(int32(len(text)))
	*m = append(*m, text...)
}

// request sets m to one, and reuses its memory.
func (m *message) request(function string, args Args, integers []int32, doubles []float64) {
	*m = (*m)[:0]
	m.text(function)
	m.text(args.String())
	m.integers(int32(len(integers)), int32(len(doubles)))
	m.integers(integers...)
	m.doubles(doubles)
}

// seedOf returns a seed that both languages take.
func seedOf(word uint64) int32 { return int32(word >> 33) }

// A batch is graphs with their fits, as a worker reads them. Each has a head of seven integers: its seed,
// nodes, kind, rows, edges, labels and classes. Then come its degrees, the first and the second ends
// of its edges, its labels, and the class of each vertex. The doubles hold the probabilities between those classes.
type batch struct {
	integers []int32
	doubles  []float64
	first    int32 // the number of the first node, or block
	sent     model.Probabilities
}

// As a number of classes, these say that there are no probabilities, or the same as before.
const noProbabilities, sameProbabilities = 0, -1

// mostDenseVertices bounds the probabilities that are sent pair by pair.
const mostDenseVertices = 10_000

func (b *batch) reset() { b.integers, b.doubles, b.sent = b.integers[:0], b.doubles[:0], nil }

func (b *batch) bytes() int { return 4*len(b.integers) + 8*len(b.doubles) }

// add appends a graph. The probabilities may be nil. If they are fixed, they are sent once.
func (b *batch) add(d *sampler.Draw, labels []int32, p model.Probabilities, fixed bool) {
	space, links := d.Graph.Space(), d.Graph.Links()
	labels = labels[:min(len(labels), space.Nodes)]
	seed := seedOf(d.Key.Named("script").At(0))
	b.integers = append(b.integers, seed, int32(space.Nodes), int32(space.Kind), int32(space.Rows), int32(len(links)), int32(len(labels)), noProbabilities)
	classes := len(b.integers) - 1
	b.integers = append(b.integers, d.Graph.Degrees()...)
	at := len(b.integers)
	b.integers = slices.Grow(b.integers, 2*len(links))[:at+2*len(links)]
	from, to := b.integers[at:][:len(links)], b.integers[at+len(links):]
	for k, e := range links {
		from[k], to[k] = e.From+b.first, e.To+b.first
	}
	b.addNumbered(labels)
	switch {
	case p == nil || model.BlocksWithin(p) == nil && p.N() > mostDenseVertices:
	case fixed && b.sent != nil:
		b.integers[classes] = sameProbabilities
	default:
		count := b.addProbabilities(p)
		b.integers[classes], b.sent = count, p
	}
}

func (b *batch) addNumbered(values []int32) {
	for _, value := range values {
		b.integers = append(b.integers, value+b.first)
	}
}

// addProbabilities returns the number of classes.
func (b *batch) addProbabilities(p model.Probabilities) int32 {
	blocks := model.BlocksWithin(p)
	if blocks != nil {
		b.addNumbered(blocks.Labels)
		b.doubles = append(b.doubles, slices.Concat(blocks.Probs...)...)
		return int32(len(blocks.Probs))
	}
	row := make([]float64, p.N())
	for i := range p.N() {
		p.Row(i, row)
		b.integers, b.doubles = append(b.integers, int32(i)+b.first), append(b.doubles, row...)
	}
	return int32(p.N())
}
