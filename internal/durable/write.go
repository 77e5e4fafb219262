// Package durable writes files so that a crash or a full disk leaves the old contents or the new.
package durable

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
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
	Rename = robustio.Rename // which retries while a virus scanner or the like holds the file
)

// WriteFile replaces the file at path with what write writes. Whatever happens,
// the file holds either its old contents or all of the new, and keeps its mode.
// Symbolic links are followed. A stream, as [Resolve] defines it, is written directly.
func WriteFile(path string, write func(io.Writer) error) error {
	target, stream, err := Resolve(path)
	if err != nil {
		return writeError(path, path, err)
	}
	if stream {
		return writeError(path, path, writeStream(path, write))
	}
	draft, err := WriteDraft(target, write)
	if err != nil {
		return err
	}
	return draft.Commit()
}

// WriteBytes is [WriteFile] for contents at hand.
func WriteBytes(path string, data []byte) error { return WriteFile(path, Bytes(data)) }

// Bytes returns a function that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// CopyOf returns a function that writes the contents of a file.
func CopyOf(path string) func(io.Writer) error {
	return func(w io.Writer) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // only read
		_, err = io.Copy(w, file)
		return err
	}
}

// writeStream appends, as a descriptor may lead to a file that the shell has opened with >>.
func writeStream(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	err = writeBuffered(file, write)
	return cmp.Or(err, file.Close())
}

// writeBuffered also reports a failure that write overlooks.
func writeBuffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// writeError names the file that was meant, in place of the one that was opened.
func writeError(path, opened string, err error) error {
	if err == nil {
		return nil
	}
	cause, ok := errors.AsType[*os.PathError](err)
	if ok && cause.Path == opened {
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
