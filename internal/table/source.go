// Package table reads rows of fields from files as people save them: delimited
// text in any common dialect, Parquet or a workbook, compressed or not.
package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"simstudy/option"
)

const (
	bufferSize = 64 << 10
	startSize  = 256 << 10 // of the text that tells the format and the dialect
)

// Source is the content of a file, decompressed and in UTF-8.
type Source struct {
	*bufio.Reader
	Name    string
	Start   string   // the first kilobytes of text
	Notices []string // what was assumed or left out in reading it

	parquet   []byte
	separator byte // of a sheet, which is read as CSV
}

// NewSource wraps r, which messages call name. Of a workbook it reads one sheet.
func NewSource(r io.Reader, name string, sheet Sheet) (*Source, error) {
	s := &Source{Name: name}
	text, err := s.unpack(r, sheet)
	if err != nil {
		return nil, s.At(0, err)
	}
	if s.IsParquet() {
		return s, nil
	}
	// Without a byte-order mark bytes pass unchanged, so that names in a legacy
	// encoding stay distinct.
	s.Reader = bufio.NewReaderSize(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), startSize)
	start, err := s.Peek(startSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, s.At(0, err)
	case len(bytes.TrimSpace(start)) == 0 && err != nil:
		return nil, s.Errorf(0, "the file is empty")
	case bytes.IndexByte(start, 0) >= 0:
		line := 1 + bytes.Count(start[:bytes.IndexByte(start, 0)], []byte("\n"))
		return nil, s.Errorf(line, "a NUL byte, so this is not plain text: save it as CSV in UTF-8, or as .xlsx")
	}
	s.Start = string(start)
	return s, nil
}

// unpack returns the text inside a file, or keeps the file if it is Parquet.
func (s *Source) unpack(r io.Reader, sheet Sheet) (_ io.Reader, err error) {
	raw := bufio.NewReaderSize(r, bufferSize)
	magic, _ := raw.Peek(5) // a failure comes back at the next read
	if bytes.HasPrefix(magic, []byte("\x1f\x8b")) {
		inflated, err := gzip.NewReader(raw)
		if err != nil {
			return nil, err
		}
		raw = bufio.NewReaderSize(inflated, bufferSize)
		magic, _ = raw.Peek(5)
	}
	switch {
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		s.separator = ','
		return s.sheetAsCSV(raw, sheet)
	case sheet.Name != "":
		return nil, option.Errorf("this is not a workbook: leave out %s", option.Named(sheet.Option))
	case bytes.HasPrefix(magic, []byte("PAR1\x15")):
		s.parquet, err = io.ReadAll(raw)
	}
	return raw, err
}

// catchPanic, when deferred, returns the panic of a library on a damaged file as an error.
func catchPanic(err *error) {
	cause := recover()
	if cause != nil {
		*err = fmt.Errorf("the file is damaged (%v)", cause)
	}
}

// IsParquet reports whether the source is a Parquet file, which only [New] can read.
func (s *Source) IsParquet() bool { return s.parquet != nil }

// Place names a line of the source, or the whole of it for line 0.
func (s *Source) Place(line int) string {
	switch {
	case line == 0:
		return s.Name
	case s.IsParquet():
		return fmt.Sprintf("%s, row %d", s.Name, line)
	default:
		return fmt.Sprintf("%s:%d", s.Name, line)
	}
}

// Errorf returns an error about a line of the source.
func (s *Source) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", s.Place(line), fmt.Errorf(format, args...))
}

// Noticef records a notice about a line of the source.
func (s *Source) Noticef(line int, format string, args ...any) {
	s.Notices = append(s.Notices, s.Place(line)+": "+fmt.Sprintf(format, args...))
}

// At puts a line of the source in front of an error, unless that is nil.
func (s *Source) At(line int, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return s.Errorf(line, "the file is truncated: copy or export it again")
	}
	return s.Errorf(line, "%w", err)
}
