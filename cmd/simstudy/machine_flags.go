package main

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/internal/machine"
	"simstudy/power"
)

// machineFlags say how much of the machine to use.
type machineFlags struct {
	workers int
	memoryFlag
}

func (f *machineFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.workers, "workers", 0, "use this `number` of CPUs (default: all that are granted)")
	f.memoryFlag.addTo(cmd)
}

const maxWorkers = 4096

// options checks the flags, and holds the whole process to them.
func (f *machineFlags) options(cmd *cobra.Command) (o power.Options, err error) {
	o.Workers = f.workers
	if !cmd.Flags().Changed("workers") {
		o.Workers = machine.Workers()
	} else if f.workers < 1 || f.workers > maxWorkers {
		return o, usageError{fmt.Errorf("--workers must be from 1 to %d", maxWorkers), cmd}
	}
	if o.Workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(o.Workers)
	}
	o.Memory, err = f.applyMemory(cmd)
	return o, err
}

// memoryFlag is the flag --memory.
type memoryFlag struct{ memory string }

func (f *memoryFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.memory, "memory", "", "use at most this `size` of memory, such as 8GiB (default: all that is granted)")
}

// applyMemory holds the whole process to the flag. It returns the bytes that the work may take, or 0 if unknown.
func (f *memoryFlag) applyMemory(cmd *cobra.Command) (float64, error) {
	if cmd.Flags().Changed("memory") {
		bytes, err := parseMemory(f.memory)
		if err != nil {
			return 0, usageError{err, cmd}
		}
		machine.SetMemory(bytes)
		limitMemory(machine.Memory())
	}
	return workShare * float64(machine.Memory()), nil
}

func parseMemory(text string) (uint64, error) {
	if strings.Contains(text, ",") { // which the library would skip
		return 0, errors.New("--memory takes no comma: write a fraction with a point, as in 0.5GiB, and thousands plainly, as in 1500MiB")
	}
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < 1<<20 || bytes > 1<<60 {
		return 0, errors.New("--memory must be a size of 1MiB or more with its unit, such as 8GiB")
	}
	return bytes, nil
}
