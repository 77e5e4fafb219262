//go:build !linux && !darwin && !windows

package machine

func freeIn(string) (bytes uint64, known bool) { return 0, false }
