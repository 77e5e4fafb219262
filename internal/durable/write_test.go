//go:build unix

package durable

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"simstudy/internal/testkit"
)

func wantText(t *testing.T, path, want string) {
	t.Helper()
	got := string(testkit.Must(os.ReadFile(path)))
	if got != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func wantEntries(t *testing.T, count int) {
	t.Helper()
	entries := testkit.Must(os.ReadDir("."))
	if len(entries) != count {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksAreFollowedAndModesKept(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.NoError(t, errors.Join(
		os.MkdirAll("deep/er", 0o777), os.WriteFile("deep/private", []byte("old"), 0o600), os.Symlink("deep/er", "short"),
		os.Symlink("../private", "short/link"), os.Symlink("short/link", "chain"), os.Symlink("short/../new", "dangling"),
	))
	testkit.NoError(t, errors.Join(WriteBytes("chain", []byte("one")), WriteBytes("dangling", []byte("two"))))
	wantText(t, "deep/private", "one")
	wantText(t, "deep/new", "two")
	link, file := testkit.Must(os.Lstat("chain")).Mode(), testkit.Must(os.Lstat("deep/private")).Mode()
	if link.Type() != fs.ModeSymlink || file != 0o600 {
		t.Errorf("the modes are %v and %v", link, file)
	}
}

func TestStreamsAreWrittenDirectly(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.NoError(t, errors.Join(syscall.Mkfifo("pipe", 0o666), CheckWritable("pipe")))
	written := make(chan error)
	go func() { written <- WriteBytes("pipe", []byte("through")) }()
	wantText(t, "pipe", "through")
	testkit.NoError(t, <-written)
	if testkit.Must(os.Lstat("pipe")).Mode().Type() != fs.ModeNamedPipe {
		t.Error("the pipe was replaced")
	}

	log := testkit.Must(os.Create("log"))
	testkit.Must(log.WriteString("before, "))
	testkit.NoError(t, errors.Join(WriteBytes(fmt.Sprint("/dev/fd/", log.Fd()), []byte("after")), log.Close()))
	wantText(t, "log", "before, after")
}

func TestCheckWritable(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.NoError(t, errors.Join(os.Symlink("loop", "loop"), os.WriteFile("old", []byte("old"), 0o666)))
	testkit.ErrorWith(t, CheckWritable("absent/x"), "absent/x", "its folder does not exist")
	testkit.ErrorWith(t, CheckWritable("."), "it is a folder")
	testkit.ErrorWith(t, CheckWritable("loop"), "loop")
	testkit.NoError(t, errors.Join(CheckWritable("old"), CheckWritable("new")))
	wantText(t, "old", "old")
	wantEntries(t, 2)
}

func TestDiscardAllLeavesNothingHalfWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	defer func() { drafts.closed = false }()
	testkit.NoError(t, WriteBytes("file", []byte("old")))
	during := WriteFile("file", func(io.Writer) error {
		wantEntries(t, 2)
		DiscardAll()
		wantEntries(t, 1)
		return nil
	})
	if during == nil || WriteBytes("file", nil) == nil {
		t.Error("a write succeeded afterwards")
	}
	wantText(t, "file", "old")
}
