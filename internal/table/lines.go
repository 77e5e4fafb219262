package table

import (
	"bytes"
	"errors"
	"io"
)

// MaxLine is the length of the longest line that is read, in bytes.
const MaxLine = 64 << 20

// Lines yields the lines of a source, whether they end in LF, CRLF or CR.
type Lines struct {
	Number       int  // of the last line returned, from 1
	Unterminated bool // that line ended the file without a line end

	source *Source
	buffer []byte
	whole  []byte // unread lines that are known to be complete
	rest   []byte // what follows them in the buffer
	hasCR  bool   // whole holds a carriage return
	atEnd  bool
	err    error
}

// NewLines returns the lines of s.
func NewLines(s *Source) *Lines { return &Lines{source: s, buffer: make([]byte, startSize)} }

// Err returns the error, if any, that made Next return false.
func (l *Lines) Err() error { return l.err }

// Next returns the next line, which is valid until the next call.
func (l *Lines) Next() ([]byte, bool) {
	if len(l.whole) == 0 && !l.fill() {
		return nil, false
	}
	l.Number++
	end := l.lineEnd()
	if end == len(l.whole) {
		line := l.whole
		l.whole, l.Unterminated = nil, true
		return line, true
	}
	line, next := l.whole[:end], end+1
	if l.whole[end] == '\r' && next < len(l.whole) && l.whole[next] == '\n' {
		next++
	}
	l.whole = l.whole[next:]
	return line, true
}

func (l *Lines) lineEnd() int {
	if !l.hasCR {
		if end := bytes.IndexByte(l.whole, '\n'); end >= 0 {
			return end
		}
		return len(l.whole)
	}
	for i, c := range l.whole {
		if c == '\n' || c == '\r' {
			return i
		}
	}
	return len(l.whole)
}

// fill reads until the buffer holds a complete line.
func (l *Lines) fill() bool {
	for len(l.whole) == 0 && !l.atEnd && l.err == nil {
		if len(l.rest) >= MaxLine {
			l.err = l.source.Errorf(l.Number+1, "the line is longer than %d MiB", MaxLine>>20)
			break
		}
		if len(l.rest) == len(l.buffer) {
			l.buffer = make([]byte, 2*len(l.buffer))
		}
		size := copy(l.buffer, l.rest)
		var err error
		for size < len(l.buffer) && err == nil {
			var n int
			n, err = l.source.Read(l.buffer[size:])
			size += n
		}
		cut := size
		if l.atEnd = errors.Is(err, io.EOF); !l.atEnd {
			if err != nil {
				l.err = l.source.Failed(l.Number+1+bytes.Count(l.buffer[:size], []byte("\n")), err)
				break
			}
			// The last byte waits, as it may be the first half of CRLF.
			cut = bytes.LastIndexAny(l.buffer[:size-1], "\r\n") + 1
			if cut > 0 && l.buffer[cut-1] == '\r' && l.buffer[cut] == '\n' {
				cut++
			}
		}
		l.whole, l.rest = l.buffer[:cut], l.buffer[cut:size]
		l.hasCR = bytes.IndexByte(l.whole, '\r') >= 0
	}
	return len(l.whole) > 0
}
