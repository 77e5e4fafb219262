package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/internal/machine"
	"simstudy/power"
)

// machineFlags say how much of the machine to use.
type machineFlags struct {
	workers int
	memory  string
}

func (f *machineFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.workers, "workers", 0, "use this `number` of CPUs (default: all that are granted)")
	cmd.Flags().StringVar(&f.memory, "memory", "", "use at most this `size` of memory, such as 8GiB (default: all that is granted)")
}

const (
	maxWorkers = 4096
	// cellShare of the memory is for the cells. The rest is for the program and its garbage.
	cellShare = 0.8
)

// options checks the flags, and holds the whole process to them.
func (f *machineFlags) options(cmd *cobra.Command) (o power.Options, err error) {
	if o.Workers = f.workers; !cmd.Flags().Changed("workers") {
		o.Workers = machine.Workers()
	} else if f.workers < 1 || f.workers > maxWorkers {
		return o, usageError{fmt.Errorf("--workers must be from 1 to %d", maxWorkers), cmd}
	}
	memory := machine.Memory()
	if cmd.Flags().Changed("memory") {
		if memory, err = humanize.ParseBytes(f.memory); err != nil || memory < 1<<20 || memory > 1<<60 {
			return o, usageError{errors.New("--memory must be a size of 1MiB or more with its unit, such as 8GiB"), cmd}
		}
	}
	if o.Workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(o.Workers)
	}
	if memory > 0 {
		debug.SetMemoryLimit(min(int64(memory/10*9), debug.SetMemoryLimit(-1)))
	}
	o.Memory = cellShare * float64(memory)
	return o, nil
}

// limitGarbage keeps the garbage of writing tables from doubling a heap that
// holds a large cell's columns. It returns the function that lifts the limit.
func limitGarbage(p *power.Plan) func() {
	const slack = 200 << 20
	var used runtime.MemStats
	runtime.ReadMemStats(&used)
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, int64(used.HeapAlloc)+int64(p.SummaryBytes())+slack))
	return func() { debug.SetMemoryLimit(limit) }
}
