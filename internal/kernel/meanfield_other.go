//go:build !amd64

package kernel

// Level is below AVX2 on this architecture, so nothing calls these.
var meanField4, meanField8, meanField12, meanField16, meanField20, meanField24, meanField28, meanField32 func(
	*float64, *int32, *int, int, int, *float64, *float64, *float64, bool)
