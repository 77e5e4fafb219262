package machine

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
)

// What the Go runtime maps beside the heap.
const (
	heapArena    = 64 << 20 // the heap's addresses are reserved in steps of this size
	spareThreads = 5        // beyond one for each CPU
	threadStack  = 8 << 20  // if the C library makes the threads
	mallocArena  = 64 << 20 // the addresses that it then reserves for each
	leastRoom    = 32 << 20 // in the arena that the heap already has
)

// roomUnderLimits returns what `ulimit -v` and `ulimit -d` leave for the heap, or 0 if neither is set.
func roomUnderLimits() uint64 {
	status, _ := os.ReadFile("/proc/self/status") // without it, only the allowances count
	threads := uint64(0)
	if usesCgo() {
		threads = uint64(max(0, runtime.GOMAXPROCS(0)+spareThreads-int(field(status, "Threads"))))
	}
	return least(
		roomUnder(syscall.RLIMIT_AS, field(status, "VmSize")<<10+heapArena+threads*(threadStack+mallocArena)),
		roomUnder(syscall.RLIMIT_DATA, field(status, "VmData")<<10+threads*threadStack),
	)
}

func roomUnder(resource int, taken uint64) uint64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil || limit.Cur >= 1<<62 {
		return 0
	}
	return max(limit.Cur, taken+leastRoom) - taken
}

// field returns a number from /proc/self/status, or 0.
func field(status []byte, name string) (value uint64) {
	_, rest, _ := strings.Cut(string(status), "\n"+name+":")
	_, _ = fmt.Sscan(rest, &value)
	return value
}

func usesCgo() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "1"})
}
