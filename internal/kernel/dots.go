package kernel

import "math"

// AddDots multiplies x and y with the rows that start at rows[r*stride], and adds
// the dot products to xDots[r] and yDots[r]. The length of x must be a multiple of
// 4, and the number of rows, which is the length of xDots, a multiple of 8.
func AddDots(xDots, yDots, x, y, rows []float64, stride int) {
	_, _, _ = yDots[len(xDots)-1], y[len(x)-1], rows[(len(xDots)-1)*stride+len(x)-1]
	if len(x)%4 != 0 || len(xDots)%8 != 0 {
		panic("kernel: dot products come in whole vectors")
	}
	switch Level {
	case AVX512:
		for r := 0; r < len(xDots); r += 8 {
			addDotsAVX512(len(x), &xDots[r], &yDots[r], &x[0], &y[0], &rows[r*stride], stride)
		}
	case AVX2, NEON:
		for r := 0; r < len(xDots); r += 4 {
			addDotsVector(len(x), &xDots[r], &yDots[r], &x[0], &y[0], &rows[r*stride], stride)
		}
	default:
		for r := range xDots {
			row := rows[r*stride:][:len(x)]
			xDots[r] += dotByFours(row, x)
			yDots[r] += dotByFours(row, y)
		}
	}
}

func dotByFours(x, y []float64) float64 {
	var a, b, c, d float64
	y = y[:len(x)]
	for i := 0; i+3 < len(x); i += 4 {
		a, b = math.FMA(x[i], y[i], a), math.FMA(x[i+1], y[i+1], b)
		c, d = math.FMA(x[i+2], y[i+2], c), math.FMA(x[i+3], y[i+3], d)
	}
	return (a + b) + (c + d)
}
