package power

import (
	"math"
	"slices"
)

const (
	digitBits  = 11
	digitMask  = 1<<digitBits - 1
	highDigits = 64 - 3*digitBits // the shift that leaves three digits
	fewValues  = 150              // comparison sorts this many faster
)

// sortKey maps floats to integers in the same order.
func sortKey(x float64) uint64 {
	bits := math.Float64bits(x)
	return bits ^ (uint64(int64(bits)>>63) | 1<<63)
}

// sorted returns the values that are not NaN, in order. The result lies in
// values or in scratch, which is as long, and both are overwritten.
//
// Three radix passes order the values by their leading bits, which leaves few
// ties to settle.
func sorted(values, scratch []float64) []float64 {
	values = slices.DeleteFunc(values, math.IsNaN)
	if len(values) <= fewValues {
		slices.Sort(values)
		return values
	}
	result := scratch[:len(values)]
	radixSort(result, values, highDigits)
	for start := 0; start < len(result); {
		end, leading := start+1, sortKey(result[start])>>highDigits
		for end < len(result) && sortKey(result[end])>>highDigits == leading {
			end++
		}
		switch ties := result[start:end]; {
		case len(ties) == 1:
		case len(ties) <= 12:
			insertionSort(ties)
		case len(ties) <= fewValues:
			slices.Sort(ties)
		case !slices.IsSorted(ties):
			copy(values, ties)
			radixSort(ties, values[:len(ties)], 0)
		}
		start = end
	}
	return result
}

// radixSort orders src into dst by three digits of the keys, from a shift up. It overwrites src.
func radixSort(dst, src []float64, shift uint) {
	var starts [3][1 << digitBits]uint32
	for _, x := range src {
		key := sortKey(x) >> (shift & 63)
		starts[0][key&digitMask]++
		starts[1][key>>digitBits&digitMask]++
		starts[2][key>>(2*digitBits)&digitMask]++
	}
	var low, middle, high uint32
	for digit := range 1 << digitBits {
		starts[0][digit], low = low, low+starts[0][digit]
		starts[1][digit], middle = middle, middle+starts[1][digit]
		starts[2][digit], high = high, high+starts[2][digit]
	}
	scatter(dst, src, &starts[0], shift)
	scatter(src, dst, &starts[1], shift+digitBits)
	scatter(dst, src, &starts[2], shift+2*digitBits)
}

func scatter(dst, src []float64, starts *[1 << digitBits]uint32, shift uint) {
	for _, x := range src {
		start := &starts[sortKey(x)>>(shift&63)&digitMask]
		dst[*start] = x
		*start++
	}
}

func insertionSort(values []float64) {
	for i := 1; i < len(values); i++ {
		for j := i; j > 0 && values[j] < values[j-1]; j-- {
			values[j], values[j-1] = values[j-1], values[j]
		}
	}
}
