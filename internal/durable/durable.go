// Package durable writes files so that a crash or a full disk leaves the old contents or the new.
package durable

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// File is a file that is being written.
type File interface {
	io.WriteCloser
	Sync() error
}

// Create makes a new file, and Rename moves one. Tests replace them to inject faults.
var (
	Create = func(path string) (File, error) {
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	Rename = os.Rename
)

// temporaryPrefix starts the name of a file that is still being written.
const temporaryPrefix = ".simstudy-tmp-"

// IsTemporary reports whether a name is that of a file that is, or was, being written.
func IsTemporary(name string) bool { return strings.HasPrefix(name, temporaryPrefix) }

// WriteFile replaces the file at path with what write writes. Whatever
// happens, the path holds either its old contents or all of the new.
func WriteFile(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text())
	err := writeSynced(temporary, write)
	if err == nil {
		err = Rename(temporary, path)
	}
	if err == nil {
		err = SyncFolder(filepath.Dir(path))
	}
	if err != nil {
		_ = os.Remove(temporary) // it may not exist
		return writeError(path, temporary, err)
	}
	return nil
}

func writeSynced(path string, write func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	// The buffer also remembers a failure that write overlooks.
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// writeError names the file that was meant, rather than its temporary stand-in.
func writeError(path, temporary string, err error) error {
	if cause, ok := errors.AsType[*os.PathError](err); ok && cause.Path == temporary {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// SyncFolder makes the names in a folder survive a power cut, where the system allows.
func SyncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	err = folder.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		err = nil
	}
	return errors.Join(err, folder.Close())
}

// WriteBytes is [WriteFile] for contents at hand.
func WriteBytes(path string, data []byte) error {
	return WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
