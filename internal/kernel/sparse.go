package kernel

import (
	"math"
	"unsafe"
)

// These are the steps of the sparse samplers. Every slice needs [Padding].
// Positions are whole numbers below 2⁵⁰.

// Pair is the shape of a network.Edge.
type Pair interface{ ~struct{ From, To int32 } }

// pair is the plainest [Pair].
type pair = struct{ From, To int32 }

func firstEnd[P Pair](pairs []P) *int32 { return (*int32)(unsafe.Pointer(&wholeVectors(pairs)[0])) }

// Skip walks on from position last. Each step passes over the whole part of a
// logarithm times the stride, a product that must not be negative. Skip lists
// the positions that it reaches before size, and returns their number.
func Skip(positions, logs []float64, stride, last, size float64) int {
	positions = positions[:len(logs)]
	switch {
	case len(logs) == 0:
	case Level == AVX512:
		return min(len(logs), skipAVX512(&wholeVectors(positions)[0], &wholeVectors(logs)[0], len(logs), stride, last, size))
	case Level == AVX2:
		return min(len(logs), skipAVX2(&wholeVectors(positions)[0], &wholeVectors(logs)[0], len(logs), stride, last, size))
	}
	for k, log := range logs {
		last += math.Floor(log*stride) + 1
		if last >= size {
			return k
		}
		positions[k] = last
	}
	return len(logs)
}

// divide returns the quotient and remainder of a position by a width, given its reciprocal.
func divide(position float64, width int, reciprocal float64) (quotient, remainder int) {
	quotient = int((position + 0.5) * reciprocal)
	return quotient, int(position) - quotient*width
}

// PlaceInRectangle sets pairs to those at some positions of a rectangle, which is numbered row by row.
func PlaceInRectangle[P Pair](pairs []P, positions []float64, firstRow, firstColumn, width int) {
	pairs = pairs[:len(positions)]
	reciprocal := 1 / float64(width)
	switch {
	case len(pairs) == 0:
	case Level == AVX512:
		placeInRectangleAVX512(firstEnd(pairs), &wholeVectors(positions)[0], len(pairs), float64(firstRow), float64(firstColumn), float64(width), reciprocal)
	case Level == AVX2:
		placeInRectangleAVX2(firstEnd(pairs), &wholeVectors(positions)[0], len(pairs), float64(firstRow), float64(firstColumn), float64(width), reciprocal)
	default:
		for k, position := range positions {
			i, j := divide(position, width, reciprocal)
			pairs[k] = P(pair{int32(firstRow + i), int32(firstColumn + j)})
		}
	}
}

// PlaceInTriangle sets pairs to those at some positions among size consecutive
// nodes. Pairs are numbered by their distance around a circle of the nodes.
func PlaceInTriangle[P Pair](pairs []P, positions []float64, first, size int) {
	pairs = pairs[:len(positions)]
	reciprocal := 1 / float64(size)
	switch {
	case len(pairs) == 0:
	case Level == AVX512:
		placeInTriangleAVX512(firstEnd(pairs), &wholeVectors(positions)[0], len(pairs), float64(first), float64(first), float64(size), reciprocal)
	case Level == AVX2:
		placeInTriangleAVX2(firstEnd(pairs), &wholeVectors(positions)[0], len(pairs), float64(first), float64(first), float64(size), reciprocal)
	default:
		for k, position := range positions {
			between, i := divide(position, size, reciprocal)
			j := i + between + 1
			pairs[k] = P(pair{int32(first + i), int32(first + j - size*Bit(j >= size))})
		}
	}
}

// Split gives each pair a level: its uniform number times the ceiling. It moves
// the pairs whose level is below the floor to the front, and returns their
// number. It lists the others in doubtful, with their levels.
func Split[P Pair](pairs, doubtful []P, levels, uniforms []float64, ceiling, floor float64) int {
	n := len(pairs)
	doubtful, levels, uniforms = doubtful[:n], levels[:n], uniforms[:n]
	switch {
	case n == 0:
	case Level == AVX512:
		return splitAVX512(firstEnd(pairs), firstEnd(doubtful), &wholeVectors(levels)[0], &wholeVectors(uniforms)[0], n, ceiling, floor)
	case Level == AVX2:
		return splitAVX2(firstEnd(pairs), firstEnd(doubtful), &wholeVectors(levels)[0], &wholeVectors(uniforms)[0], n, ceiling, floor)
	}
	count := 0
	for k, pair := range pairs {
		level := uniforms[k] * ceiling
		pairs[count], doubtful[k-count], levels[k-count] = pair, pair, level
		count += Bit(level < floor)
	}
	return count
}
