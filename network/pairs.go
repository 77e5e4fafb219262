package network

// PairIndex numbers the pairs of distinct nodes row by row along the lower triangle.
// Row i starts at PairIndex(i, 0), so n nodes have PairIndex(n, 0) pairs.
func PairIndex[Node int | int32](a, b Node) int {
	i, j := int(max(a, b)), int(min(a, b))
	return i*(i-1)/2 + j
}
