package null

import (
	"fmt"
	"strings"

	"simstudy/internal/prose"
)

// YAML builds the text of a model's file, with comments. Go's quoted strings are valid in it.
type YAML struct{ strings.Builder }

// Line adds a line. Text from users must be quoted, or pass through [prose.OneLine].
func (y *YAML) Line(format string, args ...any) { fmt.Fprintf(y, format+"\n", args...) }

// Comment adds a line of comment, which may hold any text.
func (y *YAML) Comment(format string, args ...any) {
	y.Line("# %s", prose.OneLine(fmt.Sprintf(format, args...)))
}

func flowList(values []float64) string { return strings.ReplaceAll(fmt.Sprint(values), " ", ", ") }

// Reciprocity adds that key, unless it is 0.
func (y *YAML) Reciprocity(value float64) {
	if value > 0 {
		y.Line("reciprocity: %v", value)
	}
}
