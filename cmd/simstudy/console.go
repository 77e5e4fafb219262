package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"
	"syscall"
)

// A console is a command's two outputs, and the progress that is shown on them.
type console struct {
	stdout, stderr io.Writer
	stdoutIsFile   bool // so that it cannot get in the way of the progress

	mutex   sync.Mutex
	shown   *progress
	failure error // the first of stdout, so that no command need check each line it prints
}

// errNoReader says that standard output is a pipe whose reader has left, as head does.
var errNoReader = errors.New("the output is no longer read")

func newConsole(stdout, stderr io.Writer) *console {
	info := statOf(stdout)
	return &console{stdout: stdout, stderr: stderr, stdoutIsFile: info != nil && info.Mode().IsRegular()}
}

// statOf describes the file behind a standard stream, or is nil.
func statOf(stream any) os.FileInfo {
	file, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// show ends the present progress, and puts another, or nil, in its place.
func (c *console) show(p *progress) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.shown != nil {
		c.shown.stop()
	}
	c.shown = p
}

// endStep ends the progress of [startStep].
func (c *console) endStep() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.shown != nil && !c.shown.measured {
		c.shown.stop()
	}
}

// outputError returns any failure of standard output. A reader that leaves is none.
func (c *console) outputError() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if errors.Is(c.failure, errNoReader) {
		return nil
	}
	return c.failure
}

// resultWriter is a console's standard output.
type resultWriter struct{ *console }

func (w resultWriter) Write(text []byte) (int, error) {
	if !w.stdoutIsFile {
		w.endStep()
	}
	n, err := w.stdout.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		err = errNoReader
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.failure = cmp.Or(w.failure, err)
	return n, err
}

// noticeWriter is a console's standard error.
type noticeWriter struct{ *console }

func (w noticeWriter) Write(text []byte) (int, error) {
	w.endStep()
	return w.stderr.Write(text)
}
