package durable

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// temporaryPrefix starts the name of a file that is still being written.
const temporaryPrefix = ".simstudy-tmp-"

// IsTemporary reports whether a name is that of a file that is, or was, being written.
func IsTemporary(name string) bool { return strings.HasPrefix(name, temporaryPrefix) }

// A Draft is the new contents of a file, under a temporary name.
type Draft struct {
	path, temporary string
	file            File
}

// drafts are those of this process that are neither committed nor discarded.
var drafts = struct {
	sync.Mutex
	pending map[*Draft]bool
	closed  bool
}{pending: map[*Draft]bool{}}

// WriteDraft puts the new contents of path on disk, with the mode of any file
// that is there. The caller must commit or discard them.
func WriteDraft(path string, write func(io.Writer) error) (*Draft, error) {
	d := &Draft{path: path, temporary: filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text())}
	if err := d.create(); err != nil {
		return nil, writeError(path, d.temporary, err)
	}
	old, err := os.Lstat(path)
	if err == nil && old.Mode().IsRegular() {
		_ = os.Chmod(d.temporary, old.Mode().Perm()) // some file systems have no modes
	}
	err = writeBuffered(d.file, write)
	if err == nil {
		err = d.file.Sync()
	}
	if err := cmp.Or(err, d.file.Close()); err != nil {
		d.Discard()
		return nil, writeError(path, d.temporary, err)
	}
	return d, nil
}

func (d *Draft) create() (err error) {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.closed {
		return context.Canceled
	}
	d.file, err = Create(d.temporary)
	if err == nil {
		drafts.pending[d] = true
	}
	return err
}

// Commit puts the draft in place of whatever has its path, even a link.
func (d *Draft) Commit() error {
	defer d.Discard()
	err := Rename(d.temporary, d.path)
	if err == nil {
		err = SyncFolder(filepath.Dir(d.path))
	}
	return writeError(d.path, d.temporary, err)
}

// Discard removes the draft, unless it was committed.
func (d *Draft) Discard() {
	_ = os.Remove(d.temporary) // it may not exist
	drafts.Lock()
	defer drafts.Unlock()
	delete(drafts.pending, d)
}

// DiscardAll removes every draft, and refuses new ones. It is for a program
// that is about to exit while some goroutines may still be writing.
func DiscardAll() {
	drafts.Lock()
	defer drafts.Unlock()
	drafts.closed = true
	for d := range drafts.pending {
		_ = d.file.Close() // Windows cannot remove an open file
		_ = os.Remove(d.temporary)
	}
}
