package chart

import (
	"math"
	"strconv"
	"strings"
)

// Number writes v to at most the given significant digits as a typesetter
// would: −0.25, 10,000, 2×10^−7. Whole numbers below 10^9 keep all their digits.
func Number(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v):
		return "–"
	case v < 0:
		return "−" + Number(size, digits)
	case math.IsInf(v, 1):
		return "∞"
	case v == 0:
		return "0"
	case size < 1e-4 || size >= 1e9:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
		if strings.Contains(mantissa, ".") {
			mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		}
		power, _ := strconv.Atoi(exponent)
		return strings.TrimPrefix(mantissa+"×10^"+Number(float64(power), 3), "1×")
	}
	decimals := max(0, digits-1-int(math.Floor(math.Log10(size))))
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', decimals, 64), ".")
	for k := len(whole) - 3; k > 0; k -= 3 {
		whole = whole[:k] + "," + whole[k:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

// Fixed writes v to a number of decimals, with a true minus sign and no negative zero.
func Fixed(v float64, decimals int) string {
	digits := strconv.FormatFloat(math.Abs(v), 'f', decimals, 64)
	if v < 0 && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}
