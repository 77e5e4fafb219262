// Package buffer reuses the memory of slices.
package buffer

// Zeroed returns n zero values, in the memory of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
