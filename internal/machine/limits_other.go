//go:build !linux

package machine

// roomUnderLimits returns 0, as only Linux enforces `ulimit -v` and `ulimit -d`.
func roomUnderLimits() uint64 { return 0 }
