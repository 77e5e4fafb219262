package table

import (
	"bytes"
	"strings"
)

// formulaStarts are the characters that make a spreadsheet evaluate a cell.
const formulaStarts = "=+-@\t\r"

// Safe returns text for a CSV cell, with an apostrophe before anything that a
// spreadsheet would take as a formula.
func Safe(text string) string {
	bare := strings.TrimLeft(text, "'")
	if bare != "" && strings.IndexByte(formulaStarts, bare[0]) >= 0 && !IsNumber(text) {
		return "'" + text
	}
	return text
}

// Unescaped undoes [Safe].
func Unescaped(text []byte) []byte {
	bare := bytes.TrimLeft(text, "'")
	if len(bare) > 0 && len(bare) < len(text) && strings.IndexByte(formulaStarts, bare[0]) >= 0 {
		return text[1:]
	}
	return text
}
