package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"simstudy/internal/durable"
	"simstudy/power"
)

// tenancy is a process's hold on a folder: the lock, which the system frees
// when the process ends, and a mark that shows it to other machines.
type tenancy struct {
	held *flock.Flock // nil for a shard, or where the file system has no locks
	mark string
	stop func() // ends the ticking, and waits for that
}

// Runner is a process at work in a folder.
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

const (
	markSuffix = ".running"
	tick       = 3 * time.Second  // between syncs of the checkpoints, and touches of the mark
	markLife   = 60 * time.Second // of a mark that is not touched
)

func (f *Folder) lock() error {
	lock := flock.New(f.path(lockFile), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		return nil // the marks will have to do
	case err != nil:
		return fmt.Errorf("cannot lock %s: %w", f.Dir, err)
	case !locked:
		holder := "another simstudy"
		runners, _ := f.Runners() // only to name it
		if i := slices.IndexFunc(runners, func(r Runner) bool { return r.Shard.Count == 0 }); i >= 0 {
			holder = runners[i].String()
		}
		return f.inUse(holder)
	}
	f.held = lock
	return nil
}

func (f *Folder) inUse(holder string) error {
	return fmt.Errorf("%s is in use by %s: wait for it to end, or choose another folder", f.Dir, holder)
}

// refuseBeside fails if a process of the given kind is at work in the folder.
func (f *Folder) refuseBeside(conflicts func(Runner) bool) error {
	runners, err := f.Runners()
	if i := slices.IndexFunc(runners, conflicts); i >= 0 {
		return f.inUse(runners[i].String())
	}
	return err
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
		r, alive := readMark(mark)
		switch {
		case alive && (r.Shard.Count > 0 || f.held == nil):
			runners = append(runners, r)
		case f.held != nil:
			_ = os.Remove(mark) // its process is gone, and it does no harm if it stays
		}
	}
	return runners, err
}

func readMark(path string) (r Runner, alive bool) {
	info, statErr := os.Stat(path)
	text, readErr := os.ReadFile(path)
	if errors.Join(statErr, readErr, json.Unmarshal(text, &r)) != nil || time.Since(info.ModTime()) > markLife {
		return r, false
	}
	host, _ := os.Hostname()
	return r, r.Host != host || processExists(r.PID)
}

func processExists(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer process.Release() //nolint:errcheck // nothing depends on it
	return runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// moveIn leaves the process's mark, opens the checkpoints, and keeps both fresh.
func (f *Folder) moveIn(r Runner) error {
	work := f.path(workFolder)
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	r.Host, _ = os.Hostname()
	r.PID, r.Since = os.Getpid(), time.Now()
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	f.mark = filepath.Join(work, uniqueName()+markSuffix)
	if err := durable.WriteBytes(f.mark, text); err != nil {
		return err
	}
	if f.checkpoints, err = openCheckpoints(work); err != nil {
		return err
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	f.stop = func() { close(stop); <-stopped }
	go func() {
		defer close(stopped)
		for ticks := time.Tick(tick); ; {
			select {
			case <-stop:
				return
			case <-ticks:
				f.sync()
				_ = os.Chtimes(f.mark, time.Time{}, time.Now()) // the mark only informs
			}
		}
	}()
	return nil
}

func (t *tenancy) stopTicking() {
	if t.stop != nil {
		t.stop()
		t.stop = nil
	}
}

func (t *tenancy) moveOut() error {
	if t.mark != "" {
		_ = os.Remove(t.mark) // one that stays goes stale
	}
	if t.held == nil {
		return nil
	}
	return t.held.Unlock()
}
