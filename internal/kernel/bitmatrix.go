package kernel

import "math/bits"

// Transpose writes the transpose of a 64 × 64 matrix of bits. Row k of each is the word at k times its stride.
func Transpose(dst []uint64, dstStride int, src []uint64, srcStride int) {
	_, _ = dst[63*dstStride], src[63*srcStride]
	if Level >= AVX2 {
		transposeAVX2(&dst[0], 8*dstStride, &src[0], 8*srcStride)
		return
	}
	var t [64]uint64
	for k := range t {
		t[k] = src[k*srcStride]
	}
	mask := uint64(1<<32 - 1)
	for size := uint(32); size > 0; size, mask = size/2, mask^mask<<(size/2) { // swap off-diagonal blocks of halving size
		for k := uint(0); k < 64; k = (k + size + 1) &^ size {
			swap := (t[k&63]>>size ^ t[(k+size)&63]) & mask
			t[k&63] ^= swap << size
			t[(k+size)&63] ^= swap
		}
	}
	for k, word := range &t {
		dst[k*dstStride] = word
	}
}

// CountCommon returns the number of bits that are set in both x and y.
func CountCommon(x, y []uint64) int {
	y = y[:len(x)]
	total, done := 0, avx2Part(len(x))
	if done > 0 {
		total = countCommonAVX2(done, &x[0], &y[0])
	}
	for i := done; i < len(x); i++ {
		total += bits.OnesCount64(x[i] & y[i])
	}
	return total
}
