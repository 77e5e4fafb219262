package table

import (
	"bufio"
	"bytes"
	"errors"
)

// MaxLine is the length of the longest line that is read, in bytes.
const MaxLine = 64 << 20

// Lines yields the lines of a source, whether they end in LF, CRLF or CR.
type Lines struct {
	Number       int  // of the last line returned, from 1
	Unterminated bool // that line ended the file without a line end

	source   *Source
	scanner  *bufio.Scanner
	searched int // bytes of the next line that are known not to end it
}

// NewLines returns the lines of s.
func NewLines(s *Source) *Lines {
	l := &Lines{source: s, scanner: bufio.NewScanner(s)}
	l.scanner.Buffer(make([]byte, bufferSize), MaxLine)
	l.scanner.Split(l.split)
	return l
}

// Next returns the next line, which is valid until the next call.
func (l *Lines) Next() ([]byte, bool) {
	if !l.scanner.Scan() {
		return nil, false
	}
	l.Number++
	return l.scanner.Bytes(), true
}

// Err returns the error, if any, that made Next return false.
func (l *Lines) Err() error {
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return l.source.Errorf(l.Number+1, "the line is longer than %d MiB", MaxLine>>20)
	}
	return l.source.At(l.Number+1, l.scanner.Err())
}

// split is a [bufio.SplitFunc].
func (l *Lines) split(data []byte, atEnd bool) (advance int, line []byte, err error) {
	end := l.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	l.searched = 0
	rest := data[end:]
	switch {
	case len(rest) == 0 && atEnd && end > 0 && l.scanner.Err() == nil: // else a failure cut the line short
		l.Unterminated = true
		return end, data, nil
	case len(rest) == 0, string(rest) == "\r" && !atEnd: // perhaps half of CRLF
		l.searched = end
		return 0, nil, nil
	case bytes.HasPrefix(rest, []byte("\r\n")):
		return end + 2, data[:end], nil
	default:
		return end + 1, data[:end], nil
	}
}
