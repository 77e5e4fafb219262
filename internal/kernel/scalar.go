package kernel

// Bit returns 1 or 0. Loops add it where a branch would be mispredicted.
func Bit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Indicator is [Bit] as a float64.
func Indicator(condition bool) float64 { return float64(Bit(condition)) }
