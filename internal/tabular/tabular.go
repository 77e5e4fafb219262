// Package tabular writes tables for people and for programs: aligned, as CSV and as JSON.
package tabular

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"simstudy/internal/table"
)

// A Record is a row of named values, in order. A number that is not finite is empty in CSV, and null in JSON.
type Record []Field

// A Field is one value of a record. In JSON it may be another record, or a list.
type Field struct {
	Name  string
	Value any
}

// With returns the record with one more field.
func (r Record) With(name string, value any) Record { return append(r, Field{name, value}) }

// WithIf is like With, if the condition holds.
func (r Record) WithIf(condition bool, name string, value any) Record {
	if !condition {
		return r
	}
	return r.With(name, value)
}

func (f Field) isEmpty() bool {
	x, isNumber := f.Value.(float64)
	return isNumber && (math.IsNaN(x) || math.IsInf(x, 0))
}

// MarshalJSON writes the record as an object.
func (r Record) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(r))
	for k, f := range r {
		if f.isEmpty() {
			f.Value = nil
		}
		member, err := json.Marshal(map[string]any{f.Name: f.Value})
		if err != nil {
			return nil, err
		}
		members[k] = member[1 : len(member)-1]
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// WriteJSON writes a record, or a list of them.
func WriteJSON[T Record | []Record](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// WriteCSV writes records that have the same fields, under a header.
func WriteCSV(w io.Writer, records []Record) error {
	file := NewCSV(w)
	for k, record := range records {
		names, cells := make([]string, len(record)), make([]string, len(record))
		for c, f := range record {
			names[c] = f.Name
			if !f.isEmpty() {
				cells[c] = fmt.Sprint(f.Value)
			}
		}
		if k == 0 {
			file.Write(names)
		}
		file.Write(cells)
	}
	return file.Flush()
}

// CSV writes lines in which text stays text in a spreadsheet.
type CSV struct {
	writer *csv.Writer
	safe   []string
}

// NewCSV returns a writer to w.
func NewCSV(w io.Writer) *CSV { return &CSV{writer: csv.NewWriter(w)} }

// Write adds a line. Flush tells of any failure.
func (c *CSV) Write(cells []string) {
	c.safe = c.safe[:0]
	for _, cell := range cells {
		c.safe = append(c.safe, table.Safe(cell))
	}
	_ = c.writer.Write(c.safe) // the writer remembers it
}

// Flush writes what is buffered, and returns the first failure so far.
func (c *CSV) Flush() error {
	c.writer.Flush()
	return c.writer.Error()
}

// Align joins cells into lines, two spaces apart. Columns stand to the left, unless
// isRight is set and says otherwise.
func Align(rows [][]string, isRight func(column int) bool) []string {
	widths := map[int]int{}
	for _, row := range rows {
		for c, cell := range row {
			widths[c] = max(widths[c], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for k, row := range rows {
		for c, cell := range row {
			width := -widths[c]
			if isRight != nil && isRight(c) {
				width = widths[c]
			}
			lines[k] += fmt.Sprintf("%*s  ", width, cell)
		}
		lines[k] = strings.TrimRight(lines[k], " ")
	}
	return lines
}
