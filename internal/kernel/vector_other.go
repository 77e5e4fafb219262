// Code generated in _generate. DO NOT EDIT.

//go:build !amd64 && !arm64

package kernel

func addDistanceVector(n int, dst *float64, x *float64, a float64, centre float64) {
	panic("kernel: not on this architecture")
}

func addDotsAVX512(n int, xDots, yDots, x, y, rows *float64, stride int) {
	panic("kernel: not on this architecture")
}

func addDotsVector(n int, xDots, yDots, x, y, rows *float64, stride int) {
	panic("kernel: not on this architecture")
}

func affineVector(n int, dst *float64, x *float64, a float64, b float64) {
	panic("kernel: not on this architecture")
}

func axpyVector(n int, dst *float64, x *float64, a float64) {
	panic("kernel: not on this architecture")
}

func countCommonAVX2(n int, x, y *uint64) int {
	panic("kernel: not on this architecture")
}

func dotVector(n int, x *float64, y *float64) float64 {
	panic("kernel: not on this architecture")
}

func expVector(n int, dst *float64, x *float64) {
	panic("kernel: not on this architecture")
}

func fillVector(n int, dst *float64, a float64) {
	panic("kernel: not on this architecture")
}

func logVector(n int, dst *float64, x *float64) int {
	panic("kernel: not on this architecture")
}

func logisticVector(n int, dst *float64, x *float64) {
	panic("kernel: not on this architecture")
}

func mulVector(n int, dst *float64, x *float64, y *float64) {
	panic("kernel: not on this architecture")
}

func polynomialVector(n int, dst *float64, x *float64, coefficients *float64, count int) {
	panic("kernel: not on this architecture")
}

func squaredDistanceVector(n int, counts *int32, y *float64) float64 {
	panic("kernel: not on this architecture")
}

func sumCountsVector(n int, counts *int32) float64 {
	panic("kernel: not on this architecture")
}

func sumVector(n int, x *float64) float64 {
	panic("kernel: not on this architecture")
}

func transposeAVX2(dst *uint64, dstStride int, src *uint64, srcStride int) {
	panic("kernel: not on this architecture")
}

func variancesVector(n int, dst *float64, p *float64) {
	panic("kernel: not on this architecture")
}
