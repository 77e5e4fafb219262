// Package table reads rows of fields from files as people save them: delimited
// text in any common dialect, or Parquet, compressed or not.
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
)

const startSize = 64 << 10

// Source is the content of a file, decompressed and in UTF-8.
type Source struct {
	*bufio.Reader
	Name    string
	Start   string   // the first kilobytes of text
	Notices []string // what was assumed or left out in reading it

	parquet *io.SectionReader
}

// NewSource wraps r, which messages call name.
func NewSource(r io.Reader, name string) (*Source, error) {
	s := &Source{Name: name}
	raw := bufio.NewReaderSize(r, startSize)
	magic, _ := raw.Peek(4) // a failure comes back at the next read
	if bytes.HasPrefix(magic, []byte("\x1f\x8b")) {
		inflated, err := gzip.NewReader(raw)
		if err != nil {
			return nil, s.Failed(0, err)
		}
		r, raw = inflated, bufio.NewReaderSize(inflated, startSize)
	}
	if magic, _ = raw.Peek(5); bytes.HasPrefix(magic, []byte("PAR1\x15")) {
		return s, s.keepParquet(r, raw)
	}
	// Without a byte-order mark bytes pass unchanged, so that names in a legacy
	// encoding stay distinct.
	s.Reader = bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), startSize)
	start, err := s.Peek(startSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, s.Failed(0, err)
	case len(bytes.TrimSpace(start)) == 0 && err != nil:
		return nil, s.Errorf(0, "the file is empty")
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return nil, s.Errorf(0, "this is a workbook or a zip archive: save the sheet as CSV, or unpack it")
	case bytes.IndexByte(start, 0) >= 0:
		line := 1 + bytes.Count(start[:bytes.IndexByte(start, 0)], []byte("\n"))
		return nil, s.Errorf(line, "a NUL byte, so this is not plain text: save it as CSV in UTF-8")
	}
	s.Start = string(start)
	return s, nil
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

// Failed explains an error of the underlying reader.
func (s *Source) Failed(line int, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return s.Errorf(line, "the file is truncated: copy or export it again")
	}
	return s.Errorf(line, "%w", err)
}
