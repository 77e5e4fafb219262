// Code generated in _generate. DO NOT EDIT.

package kernel

//go:noescape
func addDistanceVector(n int, dst *float64, x *float64, a float64, centre float64)

func addDotsAVX512(n int, xDots, yDots, x, y, rows *float64, stride int) {
	panic("kernel: not on this architecture")
}

//go:noescape
func addDotsVector(n int, xDots, yDots, x, y, rows *float64, stride int)

//go:noescape
func affineVector(n int, dst *float64, x *float64, a float64, b float64)

//go:noescape
func axpyVector(n int, dst *float64, x *float64, a float64)

func countCommonAVX2(n int, x, y *uint64) int {
	panic("kernel: not on this architecture")
}

//go:noescape
func dotVector(n int, x *float64, y *float64) float64

//go:noescape
func expVector(n int, dst *float64, x *float64)

//go:noescape
func fillVector(n int, dst *float64, a float64)

//go:noescape
func logVector(n int, dst *float64, x *float64) int

//go:noescape
func logisticVector(n int, dst *float64, x *float64)

//go:noescape
func mulVector(n int, dst *float64, x *float64, y *float64)

//go:noescape
func polynomialVector(n int, dst *float64, x *float64, coefficients *float64, count int)

//go:noescape
func squaredDistanceVector(n int, counts *int32, y *float64) float64

//go:noescape
func sumCountsVector(n int, counts *int32) float64

//go:noescape
func sumVector(n int, x *float64) float64

func transposeAVX2(dst *uint64, dstStride int, src *uint64, srcStride int) {
	panic("kernel: not on this architecture")
}

//go:noescape
func variancesVector(n int, dst *float64, p *float64)
