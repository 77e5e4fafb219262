//go:build !linux

package buffer

// Large returns n zero values for a table that is read at random.
func Large[T byte | uint32](n int) []T { return make([]T, n) }
