package table

import (
	"bytes"
	"unicode/utf8"
)

// Spaces is the separator that stands for any run of spaces and tabs.
const Spaces = ' '

// Split appends the fields of a line to fields, trimmed and unquoted. It reports
// false if the line ends inside quotes.
func Split(fields [][]byte, line []byte, separator byte) ([][]byte, bool) {
	spaced, other := separator == Spaces, separator
	if spaced {
		other = '\t'
	}
	for {
		for len(line) > 0 && (line[0] == ' ' || spaced && line[0] == '\t') {
			line = line[1:]
		}
		end := 0
		switch {
		case len(line) == 0 && spaced:
			return fields, true
		case len(line) == 0:
		case line[0] == '"':
			end = closingQuote(line)
		case line[0] == '(': // networkx names the nodes of a grid "(0, 1)"
			end = closingBracket(line[:min(len(line), 64)])
		case line[0] == '{' && line[len(line)-1] == '}' && len(fields) >= 2:
			end = len(line) // networkx's dictionary of edge attributes
		case line[0] == '#' && spaced && len(fields) > 0 && (len(line) == 1 || isBlank(line[1])):
			return fields, true
		}
		if end < 0 {
			return fields, false
		}
		for end < len(line) && line[end] != separator && line[end] != other {
			end++
		}
		fields = append(fields, clean(line[:end]))
		if end == len(line) {
			return fields, true
		}
		line = line[end+1:]
	}
}

// closingBracket returns the index of the bracket that closes the one at the start of text, or 0.
func closingBracket(text []byte) int {
	for i, c := range text {
		if c == ')' && bytes.Count(text[:i], []byte("(")) == 1+bytes.Count(text[:i], []byte(")")) {
			return i
		}
	}
	return 0
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// closingQuote returns the index of the quote that closes the one at the start
// of text, or -1. A doubled quote stands for itself.
func closingQuote(text []byte) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			if i+1 == len(text) || text[i+1] != '"' {
				return i
			}
			i++
		}
	}
	return -1
}

// clean trims and unquotes a field.
func clean(field []byte) []byte {
	if len(field) == 0 || isPlain(field[0]) && isPlain(field[len(field)-1]) {
		return field
	}
	field = bytes.TrimSpace(field)
	if len(field) < 2 || field[0] != '"' || field[len(field)-1] != '"' {
		return field
	}
	field = field[1 : len(field)-1]
	if bytes.IndexByte(field, '"') >= 0 {
		field = bytes.ReplaceAll(field, []byte(`""`), []byte(`"`))
	}
	return bytes.TrimSpace(field)
}

func isPlain(c byte) bool { return c > '"' && c < utf8.RuneSelf }
