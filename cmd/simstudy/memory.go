package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/dustin/go-humanize"

	"simstudy/internal/machine"
	"simstudy/internal/parallel"
	"simstudy/internal/prose"
)

// workShare of the memory is for the work. The rest is for the program and its garbage.
const workShare = 0.8

// startingLimit is the collector's limit from GOMEMLIMIT.
var startingLimit = debug.SetMemoryLimit(-1)

// limitMemory makes the collector keep the process within some bytes, unless they are 0.
func limitMemory(bytes uint64) {
	if bytes > 0 {
		debug.SetMemoryLimit(min(int64(bytes/10*9), startingLimit))
	}
}

// checkMemory refuses a task whose need is known beforehand.
func checkMemory(task string, need, available float64) error {
	if available == 0 || need <= available {
		return nil
	}
	return fmt.Errorf("%s needs %s of memory, and %s is available: make it smaller, or give it more", task, prose.Bytes(need), prose.Bytes(available))
}

// outOfMemory is the cause of a context that [watchMemory] cancelled.
type outOfMemory struct{ available uint64 }

func (e outOfMemory) Error() string {
	return fmt.Sprintf("the work needs more than the %s of memory that is available: make it smaller, or give it more", humanize.IBytes(e.available))
}

// Unwrap makes it count as a cancellation.
func (outOfMemory) Unwrap() error { return context.Canceled }

// watchMemory cancels work that outgrows the memory, as reading a huge file may.
// Otherwise the system would kill the process, or the runtime crash.
func watchMemory(ctx context.Context, cancel context.CancelCauseFunc) {
	const interval, ownBytes = 10 * time.Millisecond, 16 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for parallel.Pause(interval, ctx.Done()) {
		metrics.Read(live)
		available := machine.Memory()
		if available > 0 && live[0].Value.Uint64() > max(available/10*9, ownBytes) {
			cancel(outOfMemory{available})
		}
	}
}
