package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"simstudy/internal/durable"
)

// PruneOptions say what [Prune] removes.
type PruneOptions struct {
	All    bool // the current design's checkpoints too, once its tables are written
	DryRun bool // remove nothing
}

// Prune removes what a folder's current design does not use: the work, outputs
// and data of earlier designs, surplus replicates, and damaged records. It
// returns the bytes freed. If it is interrupted, the current design loses nothing.
func Prune(ctx context.Context, dir string, o PruneOptions) (freed int64, err error) {
	open := Open
	if o.DryRun {
		open = Inspect
	}
	f, err := open(dir)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if err := f.refuseBeside(func(Runner) bool { return true }); err != nil {
		return 0, err
	}
	var kept []entry
	if !o.All {
		kept = f.usedEntries()
	} else if !f.HasTables() {
		return 0, fmt.Errorf("%s has no complete tables, so its checkpoints are the only copy of its results", dir)
	}
	unused, err := f.unusedFiles()
	if err != nil {
		return 0, err
	}
	idle, mixed, moved := f.sortLogs(kept)
	unused = append(unused, idle...)
	for _, path := range slices.Concat(unused, mixed) {
		freed += sizeOf(path)
	}
	for _, e := range moved {
		freed -= int64(headerSize) + int64(e.size)
	}
	if o.DryRun {
		return freed, nil
	}
	// What needs no copying goes first, in case the disk is full.
	if err := f.remove(unused); err != nil {
		return 0, err
	}
	if err := f.rewrite(ctx, moved); err != nil {
		return 0, err
	}
	return freed, f.remove(mixed)
}

// usedEntries lists the sound records that the plan can use, in its order.
func (f *Folder) usedEntries() []entry {
	var entries []entry
	unlisted := f.usedKeys()
	for i := range f.Plan.Cells {
		for _, test := range f.Plan.Cells[i].Tests {
			for _, r := range f.Ranges(test.Key) {
				if unlisted[test.Key] && r.From < f.Plan.Replicates {
					entries = append(entries, f.sound[recordID{test.Key, r}])
				}
			}
			delete(unlisted, test.Key)
		}
	}
	return entries
}

// sortLogs finds the logs that hold none of the kept entries, and those that
// hold something else too, with the entries that must move out of these.
func (f *Folder) sortLogs(kept []entry) (idle, mixed []string, moved []entry) {
	keptBytes := map[*os.File]int64{}
	for _, e := range kept {
		keptBytes[e.log] += int64(headerSize) + int64(e.size)
	}
	staying := map[*os.File]bool{}
	for _, log := range f.logs {
		switch keptBytes[log] {
		case 0:
			idle = append(idle, log.Name())
		case sizeOf(log.Name()):
			staying[log] = true
		default:
			mixed = append(mixed, log.Name())
		}
	}
	return idle, mixed, slices.DeleteFunc(kept, func(e entry) bool { return staying[e.log] })
}

// unusedFiles lists the outputs and data of earlier designs, and half-written files.
func (f *Folder) unusedFiles() ([]string, error) {
	used := map[string]bool{}
	for name := range f.Files {
		used[filepath.Base(filepath.Dir(f.path(name)))] = true
	}
	// A copy lies in a folder named by its hash. Anything else there is the user's.
	paths, err := filesWhere(f.path(dataFolder), func(name string) bool {
		return !used[name] && len(name) >= 12 && strings.Trim(name, "0123456789abcdef") == ""
	})
	for _, dir := range []string{f.Dir, f.path(workFolder)} {
		temporary, listErr := filesWhere(dir, durable.IsTemporary)
		paths, err = append(paths, temporary...), errors.Join(err, listErr)
	}
	return append(paths, f.path(earlierFolder)), err
}

// rewrite copies records into a new log.
func (f *Folder) rewrite(ctx context.Context, entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	return durable.WriteFile(filepath.Join(f.path(workFolder), uniqueName()+logSuffix), func(w io.Writer) (err error) {
		var record []byte
		for _, e := range entries {
			if record, err = e.read(record); err != nil {
				return err
			}
			if _, err := w.Write(append(e.appendHeader(nil), record...)); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (f *Folder) remove(paths []string) error {
	for _, log := range f.logs {
		if slices.Contains(paths, log.Name()) {
			_ = log.Close() // Windows cannot remove an open file
		}
	}
	for _, path := range paths {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
