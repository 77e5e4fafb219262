// Package decimal rounds numbers to those that a person would type.
package decimal

import (
	"strconv"
	"strings"
)

// Round returns x to some decimal places.
func Round(x float64, places int) float64 { return roundTrip(x, 'f', places) }

// Significant returns x to some significant digits.
func Significant(x float64, digits int) float64 { return roundTrip(x, 'e', digits-1) }

func roundTrip(x float64, format byte, precision int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, format, precision, 64), 64) // a number always reads back
	return x + 0                                                                 // −0 becomes 0
}

// Fixed writes x with some decimal places, and never as a negative zero.
func Fixed(x float64, places int) string {
	text := strconv.FormatFloat(x, 'f', places, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

// Short writes a value of an axis: in full if it is whole, and else to 6 digits.
func Short(x float64) string {
	if whole := int64(x); float64(whole) == x {
		return strconv.FormatInt(whole, 10)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}
