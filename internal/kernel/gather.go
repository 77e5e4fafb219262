package kernel

// SumAt returns the sum of x over the given indices.
func SumAt(x []float64, indices []int32) float64 {
	var a, b, c, d float64
	for ; len(indices) >= 4; indices = indices[4:] {
		a, b, c, d = a+x[indices[0]], b+x[indices[1]], c+x[indices[2]], d+x[indices[3]]
	}
	for _, j := range indices {
		a += x[j]
	}
	return (a + b) + (c + d)
}
