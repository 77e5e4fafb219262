// Code generated in _generate. DO NOT EDIT.

package kernel

func leadingBytesAVX2(first, second *byte, probs *float64, n int) {
	panic("kernel: not on this architecture")
}

func listTiesAVX2(dst *uint16, out *uint64, queued int) int {
	panic("kernel: not on this architecture")
}

func listTiesAVX512(dst *uint16, out *uint64, queued int) int {
	panic("kernel: not on this architecture")
}

func placeInRectangleAVX2(pairs *int32, positions *float64, n int, row, column, width, reciprocal float64) {
	panic("kernel: not on this architecture")
}

func placeInRectangleAVX512(pairs *int32, positions *float64, n int, row, column, width, reciprocal float64) {
	panic("kernel: not on this architecture")
}

func placeInTriangleAVX2(pairs *int32, positions *float64, n int, row, column, width, reciprocal float64) {
	panic("kernel: not on this architecture")
}

func placeInTriangleAVX512(pairs *int32, positions *float64, n int, row, column, width, reciprocal float64) {
	panic("kernel: not on this architecture")
}

func productsAVX512(low, high *byte, rowWeights *uint16, classes *int32, columns *uint16, rows int) {
	panic("kernel: not on this architecture")
}

//go:noescape
func productsVector(low, high *byte, rowWeights *uint16, classes *int32, columns *uint16, rows int)

func scanAVX512(low, high, upcoming *byte, offsets *int32, diagonal, rows int, counter uint64, state0 *uint64, rowDegrees0, columnDegrees0 *int32, out0 *uint64) int {
	panic("kernel: not on this architecture")
}

func scanTwoAVX512(low, high, upcoming *byte, offsets *int32, diagonal, rows int, counter uint64, state0 *uint64, rowDegrees0, columnDegrees0 *int32, out0 *uint64, state1 *uint64, rowDegrees1, columnDegrees1 *int32, out1 *uint64) (int, int) {
	panic("kernel: not on this architecture")
}

//go:noescape
func scanVector(low, high, upcoming *byte, offsets *int32, diagonal, rows int, counter uint64, state0 *uint64, rowDegrees0, columnDegrees0 *int32, out0 *uint64) int

func skipAVX2(positions, logs *float64, n int, stride, last, size float64) int {
	panic("kernel: not on this architecture")
}

func skipAVX512(positions, logs *float64, n int, stride, last, size float64) int {
	panic("kernel: not on this architecture")
}

func splitAVX2(pairs, doubtful *int32, levels, uniforms *float64, n int, ceiling, floor float64) int {
	panic("kernel: not on this architecture")
}

func splitAVX512(pairs, doubtful *int32, levels, uniforms *float64, n int, ceiling, floor float64) int {
	panic("kernel: not on this architecture")
}

func spreadAVX2(dst, table, columns *byte, classes int) {
	panic("kernel: not on this architecture")
}

func uniformsAVX512(state *uint64, counter uint64, dst *float64, n int) {
	panic("kernel: not on this architecture")
}

//go:noescape
func uniformsVector(state *uint64, counter uint64, dst *float64, n int)

func wordsAtAVX2(dst *uint64, key *[2]uint64, first uint64, offsets *uint16, n int) {
	panic("kernel: not on this architecture")
}

func wordsAtAVX512(dst *uint64, key *[2]uint64, first uint64, offsets *uint16, n int) {
	panic("kernel: not on this architecture")
}

func wordsBelowAVX2(dst *uint64, key *[2]uint64, first, limit uint64, bytes int) {
	panic("kernel: not on this architecture")
}

func wordsBelowAVX512(dst *uint64, key *[2]uint64, first, limit uint64, bytes int) {
	panic("kernel: not on this architecture")
}
