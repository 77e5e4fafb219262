package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

const maxLinks = 40

// descriptorFolder matches the folders whose entries stand for a process's open files.
var descriptorFolder = regexp.MustCompile(`^(/dev|/proc/.*)/fd$`)

// Resolve follows symbolic links to the file that a write to path would reach,
// which need not exist. A stream is a pipe, a device or an open descriptor such
// as /dev/stdout: it can be written to, but not replaced.
func Resolve(path string) (target string, stream bool, err error) {
	for range maxLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", false, errors.New("its folder does not exist; make the folder first")
		} else if err != nil {
			return "", false, err
		}
		path = filepath.Join(dir, name)
		info, err := os.Lstat(path)
		switch {
		case descriptorFolder.MatchString(dir):
			return path, true, err
		case errors.Is(err, fs.ErrNotExist):
			return path, false, nil
		case err != nil:
			return "", false, err
		case info.IsDir():
			return "", false, errors.New("it is a folder; name a file")
		case info.Mode()&fs.ModeSymlink == 0:
			return path, info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", false, err
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would cancel a .. against a link
		}
	}
	return "", false, errors.New("its symbolic links form a loop")
}

// CheckWritable reports why [WriteFile] should not be tried on a path, and changes nothing.
func CheckWritable(path string) error {
	target, stream, err := Resolve(path)
	if err != nil || stream { // opening a pipe would disturb its reader
		return writeError(path, path, err)
	}
	file, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return writeError(path, target, err)
	}
	draft, err := WriteDraft(target, Bytes(nil))
	if err == nil {
		draft.Discard()
	}
	return err
}
