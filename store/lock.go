package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/gofrs/flock"
)

// takeLock locks the folder until it is closed, or the process ends. Some file
// systems have no locks, and on others they hold on one machine only, so the
// runners' marks must be checked as well.
func (f *Folder) takeLock() error {
	lock, err := newLock(f.path(lockFile))
	if err != nil {
		return fmt.Errorf("cannot lock %s: %w", f.Dir, err)
	}
	locked, err := lock.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK):
		return nil
	case err != nil:
		return fmt.Errorf("cannot lock %s: %w", f.Dir, err)
	case locked:
		f.lock = lock
		return nil
	}
	runners, _ := f.Runners() // only to name the holder
	i := slices.IndexFunc(runners, Runner.locks)
	if i < 0 {
		return f.inUse("another simstudy")
	}
	return f.inUse(runners[i].String())
}

// newLock makes the lock's file itself. If the library were given the mode, it
// would not retry a lock that fails.
func newLock(path string) (*flock.Flock, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if errors.Is(err, fs.ErrPermission) && exists(path) {
		return flock.New(path), nil // it is another user's, and a local disk locks it for reading
	} else if err != nil {
		return nil, err
	}
	return flock.New(path, flock.SetFlag(os.O_RDWR)), file.Close() // NFS locks only what is open for writing
}

func (f *Folder) releaseLock() {
	if f.lock != nil {
		_ = f.lock.Unlock() // else it ends with the process
	}
}

func (f *Folder) inUse(holder string) error {
	return fmt.Errorf("%s is in use by %s: wait for it to end, or choose another folder", f.Dir, holder)
}
