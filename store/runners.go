package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"simstudy/internal/durable"
	"simstudy/power"
)

// Runner is a process at work in a folder. It shows itself to others, on any
// machine, by a file in work/ that it keeps touching: its mark.
type Runner struct {
	Host  string
	PID   int
	Shard power.Shard
	Since time.Time
	// Tidying says that it merges or prunes, which a shard need not wait for.
	Tidying bool
}

// String describes the runner for a message.
func (r Runner) String() string {
	text := fmt.Sprintf("process %d on %s", r.PID, r.Host)
	if r.Shard.Count > 0 {
		text = fmt.Sprintf("shard %v (%s)", r.Shard, text)
	}
	return text
}

// locks reports whether the runner is of a kind that takes the folder's lock.
func (r Runner) locks() bool { return r.Shard.Count == 0 }

// excludes reports whether the runner keeps another from starting.
func (r Runner) excludes(other Runner) bool { return r.locks() && (other.locks() || !r.Tidying) }

func (r Runner) isLocal() bool {
	host, _ := os.Hostname()
	return r.Host == host
}

func anyRunner(Runner) bool { return true }

const (
	markSuffix = ".running"
	tick       = 3 * time.Second  // between syncs of the checkpoints, and touches of the mark
	markLife   = 60 * time.Second // of a mark that is not touched
)

// refuseBeside fails if a process of the given kind is at work in the folder.
func (f *Folder) refuseBeside(conflicts func(Runner) bool) error {
	runners, err := f.Runners()
	i := slices.IndexFunc(runners, conflicts)
	if i < 0 {
		return err
	}
	err = f.inUse(runners[i].String())
	if !runners[i].isLocal() {
		err = fmt.Errorf("%w; if it was killed, the folder is free within a minute", err)
	}
	return err
}

// refuseIfExcluded fails if another process keeps this runner from starting.
func (f *Folder) refuseIfExcluded(self Runner) error {
	return f.refuseBeside(func(r Runner) bool { return r.excludes(self) })
}

// Runners lists the other processes at work in the folder. One that was killed
// on another machine stays listed for up to a minute.
func (f *Folder) Runners() ([]Runner, error) {
	marks, err := filesEnding(f.path(workFolder), markSuffix)
	var runners []Runner
	for _, mark := range marks {
		if mark == f.mark {
			continue
		}
		r, alive := f.readMark(mark)
		if alive {
			runners = append(runners, r)
		} else if f.lock != nil && r.PID != 0 {
			_ = os.Remove(mark) // it does no harm if it stays
		}
	}
	return runners, err
}

func (f *Folder) readMark(path string) (r Runner, alive bool) {
	text, readErr := os.ReadFile(path) // first, as opening a file makes NFS refresh its time
	info, statErr := os.Stat(path)
	err := errors.Join(readErr, statErr, json.Unmarshal(text, &r))
	switch {
	case err != nil || time.Since(info.ModTime()) > markLife:
		return r, false
	case !r.isLocal(): // holding the lock proves nothing about another machine
		return r, true
	case r.locks() && f.lock != nil:
		return r, false
	default:
		return r, processExists(r.PID)
	}
}

func processExists(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // nothing depends on it
	return runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// register leaves the process's mark, opens the checkpoints, and keeps both fresh.
func (f *Folder) register(self Runner) error {
	work := f.path(workFolder)
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	self.Host, _ = os.Hostname()
	self.PID, self.Since = os.Getpid(), time.Now()
	text, err := json.Marshal(self)
	if err != nil {
		return err
	}
	f.mark = filepath.Join(work, uniqueName()+markSuffix)
	if err := durable.WriteBytes(f.mark, text); err != nil {
		return err
	}
	// Of two processes that start at once, at least one now sees the other.
	if err := f.refuseIfExcluded(self); err != nil {
		return err
	}
	f.checkpoints = newCheckpoints(work)
	f.stopTicking = everyTick(func() {
		f.touchMark(text)
		f.sync()
	})
	return f.includeAll()
}

// touchMark also restores a mark that was removed while the process was suspended.
func (f *Folder) touchMark(text []byte) {
	err := os.Chtimes(f.mark, time.Time{}, time.Now())
	if errors.Is(err, fs.ErrNotExist) {
		_ = durable.WriteBytes(f.mark, text) // the next tick tries again
	}
}

// everyTick calls do until stop is called, which waits for any call under way.
func everyTick(do func()) (stop func()) {
	stopping := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		ticks := time.Tick(tick)
		for {
			select {
			case <-stopping:
				return
			case <-ticks:
				do()
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopping)
		ticking.Wait()
	})
}

func (f *Folder) removeMark() {
	if f.mark != "" {
		_ = os.Remove(f.mark) // one that stays goes stale
	}
}
