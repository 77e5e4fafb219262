package table

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// textRows yields the rows of delimited text, without comments and empty rows.
type textRows struct {
	source    *Source
	lines     *Lines
	separator byte
	comments  []Row // of one cell, among the first rows
	hashNames bool  // names such as #go occur, so only "# " starts a comment

	fields            [][]byte
	count, width      int // of the rows so far, and of the last
	doubtful, firstOf int // comments that look like rows, and the line of the first
}

var (
	separatorLine = regexp.MustCompile(`^"?sep=([,;\t|])"?[,;\t]*[\r\n]`)
	hashName      = regexp.MustCompile(`[,;\t|] ?"?#[\pL\d]|^"#[\pL\d]|^\S+ #[\pL\d]\S*$`)
)

func newTextRows(s *Source, separator byte) (r *textRows, err error) {
	r = &textRows{source: s, lines: NewLines(s), separator: separator}
	var sample, marked []string
	for line := range strings.FieldsFuncSeq(s.Start, func(c rune) bool { return c == '\n' || c == '\r' }) {
		sure, maybe := isComment([]byte(line))
		switch {
		case sure || len(sample) == headRows || strings.TrimSpace(line) == "":
			continue
		case maybe:
			marked = append(marked, line)
		default:
			sample = append(sample, line)
		}
		r.hashNames = r.hashNames || strings.Contains(line, "#") && hashName.MatchString(line)
	}
	if r.hashNames {
		sample = append(sample, marked...)
	}
	declared := separatorLine.FindStringSubmatch(s.Start)
	if declared != nil {
		r.separator = declared[1][0]
		r.lines.Next()
	} else if separator == 0 {
		r.separator, err = guessSeparator(sample)
	}
	return r, s.At(0, err)
}

// isComment tells a sure comment, such as "# note", from "#note", which may be a name.
func isComment(line []byte) (sure, maybe bool) {
	for len(line) > 0 && line[0] == ' ' {
		line = line[1:]
	}
	if len(line) == 0 || line[0] != '#' && line[0] != '%' && line[0] != '`' {
		return false, false
	}
	if line[0] == '`' {
		return bytes.HasPrefix(line, []byte("```")), false
	}
	end := bytes.IndexAny(line, ",;\t")
	if end > 0 && IsMissing(string(line[:end])) {
		return false, false // a spreadsheet's #N/A
	}
	return len(line) == 1 || isBlank(line[1]) || line[1] == line[0], true
}

func (r *textRows) next() ([][]byte, int, error) {
	for {
		line, ok := r.lines.Next()
		number := r.lines.Number
		if !ok && r.doubtful > 0 {
			r.source.Noticef(r.firstOf, "skipped %s starting with # or %% as comments; put a name that starts so in quotes", prose.Count(r.doubtful, "line"))
		}
		if !ok {
			return nil, 0, r.lines.Err()
		}
		sure, maybe := isComment(line)
		if maybe && (sure || !r.hashNames) && r.count < headRows {
			r.comments = append(r.comments, Row{number, []string{string(line)}})
		}
		if sure {
			continue
		}
		var closed bool
		r.fields, closed = Split(r.fields[:0], line, r.separator)
		if maybe && !r.hashNames {
			if len(r.fields) == r.width || r.width == 0 && len(r.fields) > 1 && r.separator == Spaces {
				r.doubtful++
				r.firstOf = cmp.Or(r.firstOf, number)
			}
			continue
		}
		if !closed {
			if err := r.continueQuoted(line, number); err != nil {
				return nil, 0, err
			}
		}
		if slices.ContainsFunc(r.fields, func(field []byte) bool { return len(field) > 0 }) {
			r.count, r.width = r.count+1, len(r.fields)
			return r.fields, number, nil
		}
	}
}

// continueQuoted splits a row whose quotes span several lines.
func (r *textRows) continueQuoted(line []byte, number int) error {
	const mostLines = 100
	row, closed := slices.Clone(line), false
	for count := 0; !closed && count < mostLines && len(row) < MaxLine; count++ {
		more, _ := r.lines.Next()
		row = append(append(row, '\n'), more...)
		r.fields, closed = Split(r.fields[:0], row, r.separator)
	}
	// Two stray quotes would swallow the rows between them.
	isStray := func(field []byte) bool { return bytes.HasPrefix(field, []byte(`"`)) && slices.Contains(field, '\n') }
	if closed && !slices.ContainsFunc(r.fields, isStray) {
		return nil
	}
	return cmp.Or(r.lines.Err(), r.source.Errorf(number, "a quote opens here and is not closed: remove it, or see whether the file is truncated"))
}

// isCutShort reports whether the file ends on this line, without a line end.
func (r *textRows) isCutShort(line int) bool { return r.lines.Unterminated && r.lines.Number == line }
