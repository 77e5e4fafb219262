package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"simstudy/internal/durable"
)

// Outputs writes and removes the files of a folder without ever losing one of
// the user's. It keeps a list of what it wrote, with checksums. Any other file,
// an edited one included, is the user's.
//
// Names are relative to the folder, and use slashes. It is safe for concurrent use.
type Outputs struct {
	dir string

	mutex    sync.Mutex
	written  map[string][]fingerprint
	inferred bool // the folder had no list
}

// A fingerprint identifies the contents of a file. It is a writer that takes them in.
type fingerprint struct {
	size int64
	sum  uint32
}

func (p *fingerprint) Write(data []byte) (int, error) {
	p.size += int64(len(data))
	p.sum = crc32.Update(p.sum, castagnoli, data)
	return len(data), nil
}

func fingerprintOf(path string) (p fingerprint, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return p, err
	}
	if !info.Mode().IsRegular() {
		return p, fmt.Errorf("%s is not a plain file", path)
	}
	err = durable.CopyOf(path)(&p)
	return p, err
}

// hasContents reports whether the file at path, or behind a link there, has a fingerprint.
func hasContents(path string, want fingerprint) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() != want.size {
		return false
	}
	found, err := fingerprintOf(path)
	return err == nil && found == want
}

// writtenLine is a line of the list: checksum, size and name.
const writtenLine = "%08x %d %q\n"

// OpenOutputs readies a folder for writing.
func OpenOutputs(dir string) (*Outputs, error) {
	o, err := readOutputs(dir)
	if err != nil || !o.inferred || len(o.written) == 0 {
		return o, err
	}
	return o, o.appendToList(o.list())
}

// readOutputs is [OpenOutputs] without a change to the folder.
func readOutputs(dir string) (*Outputs, error) {
	o := &Outputs{dir: dir, written: map[string][]fingerprint{}}
	text, err := os.ReadFile(o.path(writtenFile))
	if errors.Is(err, fs.ErrNotExist) {
		o.infer()
		return o, nil
	}
	for line := range strings.Lines(string(text)) {
		var p fingerprint
		var name string
		if _, err := fmt.Sscanf(line, "%x %d %q", &p.sum, &p.size, &name); err == nil {
			o.written[name] = append(o.written[name], p)
		}
	}
	return o, err
}

func (o *Outputs) path(name string) string { return filepath.Join(o.dir, filepath.FromSlash(name)) }

func (o *Outputs) list() string {
	var lines []string
	for name, versions := range o.written {
		for _, p := range versions {
			lines = append(lines, fmt.Sprintf(writtenLine, p.sum, p.size, name))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// appendToList needs no lock and no sync: a line that is lost only makes a file count as the user's.
func (o *Outputs) appendToList(lines string) error {
	file, err := os.OpenFile(o.path(writtenFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if errors.Is(err, fs.ErrPermission) { // it may be another user's, in a folder that both can write to
		return durable.WriteBytes(o.path(writtenFile), []byte(o.list()))
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(lines)
	return errors.Join(err, file.Close())
}

func (o *Outputs) record(name string, p fingerprint) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if slices.Contains(o.written[name], p) {
		return nil
	}
	o.written[name] = append(o.written[name], p)
	return o.appendToList(fmt.Sprintf(writtenLine, p.sum, p.size, name))
}

// intact reports whether a name leads to contents that simstudy wrote under it.
func (o *Outputs) intact(name string) bool {
	o.mutex.Lock()
	versions := o.written[name]
	o.mutex.Unlock()
	if len(versions) == 0 {
		return false
	}
	found, err := fingerprintOf(o.path(name))
	return err == nil && slices.Contains(versions, found)
}

// owns reports whether a file is as simstudy wrote it. A link is always the user's.
func (o *Outputs) owns(name string) bool { return isPlainFile(o.path(name)) && o.intact(name) }

// Write is like [os.WriteFile], but atomic. If a file of the user's has the
// name, it is first renamed, and [EditedFiles] then lists it.
func (o *Outputs) Write(name string, write func(io.Writer) error) error {
	path := o.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	var contents fingerprint
	draft, err := durable.WriteDraft(path, func(w io.Writer) error { return write(io.MultiWriter(w, &contents)) })
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := o.record(name, contents); err != nil {
		return err
	}
	if hasContents(path, contents) {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // for make and the like
		return nil
	}
	if isTaken(path) && !o.owns(name) {
		if err := renameAsEdited(path); err != nil {
			return err
		}
	}
	return draft.Commit()
}

// Remove removes a file, unless it is the user's.
func (o *Outputs) Remove(name string) error {
	if !o.owns(name) {
		return nil
	}
	return os.Remove(o.path(name))
}
