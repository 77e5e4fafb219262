// Package buffer reuses the memory of slices.
package buffer

import "slices"

// Zeroed returns n zero values, in the memory of s if that is large enough.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// Resized returns s with length n, keeping whatever its memory held.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
