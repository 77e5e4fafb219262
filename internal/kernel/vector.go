package kernel

//go:generate go run -C _generate ./vector -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel

import "math"

// In this file a destination may be one of the sources, and the first slice
// gives the length.

// vectorPart returns how many of n elements the assembly handles.
func vectorPart(n int) int {
	if Level == Plain {
		return 0
	}
	return n &^ 3
}

// avx2Part is [vectorPart] for a kernel that NEON lacks.
func avx2Part(n int) int { return vectorPart(n) * Bit(Level >= AVX2) }

// Axpy adds a·x to y, with one rounding.
func Axpy(a float64, x, y []float64) {
	y = y[:len(x)]
	done := vectorPart(len(x))
	if done > 0 {
		axpyVector(done, &y[0], &x[0], a)
	}
	for i := done; i < len(x); i++ {
		y[i] = math.FMA(a, x[i], y[i])
	}
}

// Mul sets dst to x·y, element by element.
func Mul(dst, x, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		mulVector(done, &dst[0], &x[0], &y[0])
	}
	for i := done; i < len(dst); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Affine sets dst to a·x + b, with one rounding.
func Affine(dst, x []float64, a, b float64) {
	x = x[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		affineVector(done, &dst[0], &x[0], a, b)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = math.FMA(a, x[i], b)
	}
}

// Fill sets every element of dst to a.
func Fill(dst []float64, a float64) {
	done := vectorPart(len(dst))
	if done > 0 {
		fillVector(done, &dst[0], a)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = a
	}
}

// AddDistance adds a·|x − centre| to dst, rounding the distance and then the sum.
func AddDistance(dst, x []float64, a, centre float64) {
	x = x[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		addDistanceVector(done, &dst[0], &x[0], a, centre)
	}
	for i := done; i < len(dst); i++ {
		dst[i] = math.FMA(a, math.Abs(x[i]-centre), dst[i])
	}
}

// Variances sets dst to p·(1 − p), with one rounding.
func Variances(dst, p []float64) {
	p = p[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		variancesVector(done, &dst[0], &p[0])
	}
	for i := done; i < len(dst); i++ {
		dst[i] = math.FMA(-p[i], p[i], p[i])
	}
}

// partialSums are the 16 running sums of a reduction. Whole groups of 16
// elements go to one sum each, further groups of 4 to the first four sums, and
// the last few elements straight to the total.
type partialSums [16]float64

// slot returns which sum takes element i of n.
func slot(i, n int) int {
	if i < n&^15 {
		return i & 15
	}
	return i & 3
}

func (s *partialSums) total() float64 {
	var t [4]float64
	for k := range t {
		t[k] = (s[k] + s[k+4]) + (s[k+8] + s[k+12])
	}
	return (t[0] + t[2]) + (t[1] + t[3])
}

// Sum returns the sum of x.
func Sum(x []float64) float64 {
	var total float64
	whole := len(x) &^ 3
	if vectorPart(whole) > 0 {
		total = sumVector(whole, &x[0])
	} else if whole > 0 {
		var sums partialSums
		for i, v := range x[:whole] {
			sums[slot(i, whole)] += v
		}
		total = sums.total()
	}
	for _, v := range x[whole:] {
		total += v
	}
	return total
}

// Dot returns the sum of x·y.
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	var total float64
	whole := len(x) &^ 3
	if vectorPart(whole) > 0 {
		total = dotVector(whole, &x[0], &y[0])
	} else if whole > 0 {
		var sums partialSums
		for i, v := range x[:whole] {
			sum := &sums[slot(i, whole)]
			*sum = math.FMA(v, y[i], *sum)
		}
		total = sums.total()
	}
	for i := whole; i < len(x); i++ {
		total = math.FMA(x[i], y[i], total)
	}
	return total
}

// SquaredDistance returns the sum of (counts − y)².
func SquaredDistance(counts []int32, y []float64) float64 {
	y = y[:len(counts)]
	var total float64
	whole := len(counts) &^ 3
	if vectorPart(whole) > 0 {
		total = squaredDistanceVector(whole, &counts[0], &y[0])
	} else if whole > 0 {
		var sums partialSums
		for i, count := range counts[:whole] {
			gap, sum := float64(count)-y[i], &sums[slot(i, whole)]
			*sum = math.FMA(gap, gap, *sum)
		}
		total = sums.total()
	}
	for i := whole; i < len(counts); i++ {
		gap := float64(counts[i]) - y[i]
		total = math.FMA(gap, gap, total)
	}
	return total
}

// SumCounts returns the sum of counts, which must stay below 2⁵³.
func SumCounts(counts []int32) int {
	total, done := 0, vectorPart(len(counts))
	if done > 0 {
		total = int(sumCountsVector(done, &counts[0]))
	}
	for _, count := range counts[done:] {
		total += int(count)
	}
	return total
}

// Polynomial sets dst to a polynomial in x, by Horner's rule from the first coefficient.
func Polynomial(dst, x, coefficients []float64) {
	x = x[:len(dst)]
	done := vectorPart(len(dst))
	if done > 0 {
		polynomialVector(done, &dst[0], &x[0], &coefficients[0], len(coefficients))
	}
	for i := done; i < len(dst); i++ {
		sum := 0.0
		for _, c := range coefficients {
			sum = math.FMA(sum, x[i], c)
		}
		dst[i] = sum
	}
}
