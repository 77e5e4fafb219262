package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"simstudy/internal/prose"
	"simstudy/option"
)

// headRows is how many rows are read ahead to learn a table's layout.
const headRows = 64

// Row is one row of a table.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns cell c, or "" past the end of the row.
func (r Row) Cell(c int) string {
	if c >= len(r.Cells) {
		return ""
	}
	return r.Cells[c]
}

// Table is a stream of rows, whose first few can be studied before it is read.
type Table struct {
	*Source
	Header   []string // nil unless the format has one, or TakeHeader was called
	Head     []Row    // the first rows that have not been read
	Complete bool     // no row follows Head
	Comments []string // the comment lines above the first row

	Fields [][]byte // the current row, valid until the next call of Next
	Line   int      // its line

	next  func() (fields [][]byte, line int, err error) // at the end, no fields
	text  *textRows                                     // nil for Parquet
	first []Row                                         // for messages
	width int
	err   error
}

// New starts reading a table. A separator of 0 is guessed from the text.
// Titles above the table are skipped, with a notice.
func New(s *Source, separator byte) (*Table, error) {
	t := &Table{Source: s}
	if s.IsParquet() {
		parquet := new(parquetRows)
		t.err = s.At(0, parquet.open(s.parquet))
		t.Header = parquet.header
		t.next = func() ([][]byte, int, error) {
			fields, row, err := parquet.next()
			return fields, row, s.At(row, err)
		}
	} else {
		t.text, t.err = newTextRows(s, cmp.Or(s.separator, separator))
		t.next = t.text.next
	}
	for len(t.Head) < headRows && t.fetch() {
		t.Head = append(t.Head, t.Row())
	}
	if t.err != nil {
		return nil, t.err
	}
	t.Fields, t.first = nil, t.Head
	if t.text == nil {
		t.first = append([]Row{{Cells: t.Header}}, t.Head...)
		return t, nil
	}
	t.Skip(t.countTitles())
	for _, comment := range t.text.comments {
		if len(t.Head) == 0 || comment.Line < t.Head[0].Line {
			t.Comments = append(t.Comments, comment.Cells...)
		}
	}
	return t, nil
}

// fetch reads a row from the file.
func (t *Table) fetch() bool {
	if t.err == nil && !t.Complete {
		t.Fields, t.Line, t.err = t.next()
		t.Complete = t.Fields == nil
	}
	return t.err == nil && !t.Complete
}

// Heading returns the header's cell c, or "" if there is none.
func (t *Table) Heading(c int) string { return Row{Cells: t.Header}.Cell(c) }

// Row returns a copy of the current row.
func (t *Table) Row() Row { return Row{t.Line, cellsOf(t.Fields)} }

func cellsOf(fields [][]byte) []string {
	cells := make([]string, len(fields))
	for c, field := range fields {
		cells[c] = string(field)
	}
	return cells
}

// A Reading is one way to read a table: the option that chooses it, and when it is right.
type Reading struct {
	Option option.Option
	With   option.Option // a second one, if it needs two
	If     string
}

// Unclear refuses a table that has several readings. It shows them, and the first rows.
func (t *Table) Unclear(line int, cause string, readings ...Reading) error {
	var start strings.Builder
	columns := tabwriter.NewWriter(&start, 0, 0, 2, ' ', 0)
	for _, row := range t.first[:min(len(t.first), 4)] {
		fmt.Fprint(columns, "\n")
		for _, cell := range row.Cells[:min(len(row.Cells), 10)] {
			fmt.Fprint(columns, "\t", prose.Printable(cell))
		}
	}
	format, args := "%s. The table starts:%s\nGive one of:", []any{cause, &start}
	for _, r := range readings {
		format, args = format+"\n  %s", append(args, r.Option)
		if r.With.Name != "" {
			format, args = format+" %s", append(args, r.With)
		}
		format, args = format+", if %s", append(args, r.If)
	}
	return cmp.Or(columns.Flush(), t.At(line, option.Errorf(format, args...)))
}

// CommentRow returns the cells of the last comment above the table that has as
// many as the first row, and no number. It may be the header.
func (t *Table) CommentRow() []string {
	for _, comment := range slices.Backward(t.Comments) {
		fields, _ := Split(nil, []byte(strings.TrimLeft(comment, "#% ")), t.text.separator)
		cells := cellsOf(fields)
		if len(t.Head) > 0 && len(cells) == len(t.Head[0].Cells) && len(cells) > 1 && !slices.ContainsFunc(cells, IsNumber) {
			return cells
		}
	}
	return nil
}

// IsSpaced reports whether runs of spaces separate the fields, so that none can be empty.
func (t *Table) IsSpaced() bool { return t.text != nil && t.text.separator == Spaces }

// countTitles counts the leading rows that are not shaped like those below.
func (t *Table) countTitles() int {
	if len(t.Head) < 2 {
		return 0
	}
	last := t.Head[len(t.Head)-1]
	isLone := func(row Row) bool { return strings.Join(row.Cells[1:], "") == "" }
	isTitle := func(row Row) bool {
		if isLone(row) {
			return !isLone(last) && (len(row.Cells) == 1 || !IsNumber(row.Cells[0]))
		}
		longest := max(3, len(last.Cells)+1) // of rows that may be data
		if all(last.Cells, IsNumber) {
			longest = max(2, len(last.Cells))
		}
		return t.IsSpaced() && len(row.Cells) > longest && !slices.ContainsFunc(row.Cells[:2], IsNumber)
	}
	upperHalf := t.Head[:min(len(t.Head), len(t.Head)/2+2)]
	return max(0, slices.IndexFunc(upperHalf, func(row Row) bool { return !isTitle(row) }))
}

// Skip drops the first rows of Head as titles.
func (t *Table) Skip(count int) {
	if count > 0 {
		first := t.Head[0]
		t.Noticef(first.Line, "skipped %s above the table, from %s", prose.Count(count, "line"), prose.Quote(strings.TrimSpace(strings.Join(first.Cells, " "))))
		t.Head = t.Head[count:]
	}
}

// TakeHeader makes the first row of Head the header. R leaves its column of row
// names out of the header, and that column gets an empty name.
func (t *Table) TakeHeader() {
	t.Header, t.Head = t.Head[0].Cells, t.Head[1:]
	seen := map[string]bool{}
	isNamed := func(row Row) bool {
		seen[row.Cells[0]] = true
		return len(row.Cells) == len(t.Header)+1 && row.Cells[len(t.Header)] != ""
	}
	if len(t.Head) > 0 && all(t.Head, isNamed) && len(seen) == len(t.Head) {
		t.Header = append([]string{""}, t.Header...)
		t.Noticef(t.Head[0].Line, "the rows have one more field than the header: took the first as a row name")
	}
}

// Width returns the number of columns, without empty ones at the end.
func (t *Table) Width() int {
	width := 0
	for _, row := range append([]Row{{Cells: t.Header}}, t.Head...) {
		for c, cell := range row.Cells {
			if cell != "" {
				width = max(width, c+1)
			}
		}
	}
	return width
}

// Next moves to the next row. It fails on one that overflows the header, and on
// a last row that is cut short.
func (t *Table) Next() bool {
	if len(t.Head) > 0 && t.err == nil {
		t.Fields, t.Line = t.Fields[:0], t.Head[0].Line
		for _, cell := range t.Head[0].Cells {
			t.Fields = append(t.Fields, []byte(cell))
		}
		t.Head = t.Head[1:]
	} else if !t.fetch() {
		return false
	}
	if len(t.Fields) != t.width || t.Header != nil && len(t.Fields) > len(t.Header) {
		t.err = t.checkWidth()
	}
	return t.err == nil
}

func (t *Table) checkWidth() error {
	if len(t.Fields) < t.width && t.text.isCutShort(t.Line) {
		return t.Errorf(t.Line, "the last row has %s, not %d: the file looks truncated", prose.Count(len(t.Fields), "field"), t.width)
	}
	t.width = len(t.Fields)
	if t.Header != nil && slices.ContainsFunc(t.Fields[min(len(t.Header), t.width):], func(field []byte) bool { return len(field) > 0 }) {
		return t.Errorf(t.Line, "the row has %d fields but the header has %d: put quotes around a value that holds the separator", t.width, len(t.Header))
	}
	return nil
}

// Field returns field c of the current row, or nothing past its end.
func (t *Table) Field(c int) []byte {
	if c >= len(t.Fields) {
		return nil
	}
	return t.Fields[c]
}

// Err returns the error, if any, that made Next return false.
func (t *Table) Err() error { return t.err }
