package netfile

import (
	"bytes"

	"simstudy/internal/table"
)

// wordLines yields the words of each line, skipping blank lines and % comments.
type wordLines struct {
	*table.Lines
	words [][]byte
}

func (w *wordLines) next() bool {
	for line, ok := w.Next(); ok; line, ok = w.Next() {
		var closed bool
		w.words, closed = table.Split(w.words[:0], line, table.Spaces)
		if !closed {
			w.words = bytes.Fields(line)
		}
		if len(w.words) > 0 && !bytes.HasPrefix(w.words[0], []byte("%")) {
			return true
		}
	}
	return false
}

// word returns word k of the line, or nothing past its end.
func (w *wordLines) word(k int) []byte {
	if k >= len(w.words) {
		return nil
	}
	return w.words[k]
}
