// Package machine says how much of the machine this process may use.
package machine

import (
	"os"
	"runtime"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Workers returns the number of CPUs granted by the system and, in a Slurm job,
// by Slurm, which need not enforce its grant.
func Workers() int {
	cpus := runtime.GOMAXPROCS(0)
	// The first is set only by --cpus-per-task.
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		if granted := count(name); granted > 0 {
			return min(cpus, int(granted))
		}
	}
	return cpus
}

// Memory returns the least of the machine's memory, the container's and the
// Slurm job's, in bytes, or 0 if none is known.
func Memory() uint64 {
	system, _ := memlimit.FromSystem()
	container, _ := memlimit.FromCgroup()
	least := uint64(0)
	for _, limit := range []uint64{
		system, container,
		count("SLURM_MEM_PER_NODE") << 20, count("SLURM_MEM_PER_CPU") * count("SLURM_CPUS_ON_NODE") << 20,
	} {
		if limit > 0 && (least == 0 || limit < least) {
			least = limit
		}
	}
	return least
}

// count returns the number in an environment variable, or 0.
func count(name string) uint64 {
	value, err := strconv.ParseUint(os.Getenv(name), 10, 31)
	if err != nil {
		return 0
	}
	return value
}
