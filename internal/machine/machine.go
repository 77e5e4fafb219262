// Package machine says how much of the machine this process may use.
package machine

import (
	"cmp"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Workers returns the number of CPUs granted by the system and, in a Slurm job,
// by Slurm, which need not enforce its grant.
func Workers() int {
	cpus := runtime.GOMAXPROCS(0)
	// The first is set only by --cpus-per-task.
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		granted := count(name)
		if granted > 0 {
			return min(cpus, int(granted))
		}
	}
	return cpus
}

var (
	chosenMemory atomic.Uint64
	// These are found once, before the heap has taken its share.
	ulimitMemory = sync.OnceValue(roomUnderLimits)
	systemMemory = sync.OnceValue(func() uint64 {
		system, _ := memlimit.FromSystem()
		container, _ := memlimit.FromCgroup()
		return least(system, container)
	})
)

// Memory returns the bytes that the process may use, or 0 if that is unknown.
// They are the least of the machine's memory, the container's, the Slurm job's,
// and what `ulimit -v` and `ulimit -d` leave.
func Memory() uint64 {
	granted := least(systemMemory(), count("SLURM_MEM_PER_NODE")<<20, count("SLURM_MEM_PER_CPU")*count("SLURM_CPUS_ON_NODE")<<20)
	return least(cmp.Or(chosenMemory.Load(), granted), ulimitMemory())
}

// SetMemory makes [Memory] return the user's choice, as far as ulimit allows.
func SetMemory(bytes uint64) { chosenMemory.Store(bytes) }

// least returns the least of the limits that are not 0, or else 0.
func least(limits ...uint64) (lowest uint64) {
	for _, limit := range limits {
		if limit > 0 && (lowest == 0 || limit < lowest) {
			lowest = limit
		}
	}
	return lowest
}

// count returns the number in an environment variable, or 0.
func count(name string) uint64 {
	value, err := strconv.ParseUint(os.Getenv(name), 10, 31)
	if err != nil {
		return 0
	}
	return value
}
