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
	for {
		line, ok := w.Next()
		if !ok {
			return false
		}
		var closed bool
		if w.words, closed = table.Split(w.words[:0], line, table.Spaces); !closed {
			w.words = bytes.Fields(line)
		}
		if len(w.words) > 0 && !bytes.HasPrefix(w.words[0], []byte("%")) {
			return true
		}
	}
}

// word returns word k of the line, or nothing past its end.
func (w *wordLines) word(k int) []byte {
	if k >= len(w.words) {
		return nil
	}
	return w.words[k]
}
