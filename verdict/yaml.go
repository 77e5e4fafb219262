package verdict

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// WriteYAML writes the model as a design's truth or h0. dataPath leads from the
// YAML file to the table of [Fitted.WriteData], or is empty if there is none.
func (f *Fitted) WriteYAML(w io.Writer, dataPath string) error {
	var y yamlText
	g := f.network.Graph
	y.comment("Fitted to %s, with n = %d and %d edges:", f.network.Name, g.N(), g.EdgeCount())
	y.comment("%s.", f.Null)
	if f.Isolated > 0 {
		y.comment("The edge list names %d nodes, and the model implies the other %d, which are isolated.", g.N()-f.Isolated, f.Isolated)
	}
	switch {
	case f.Logistic != nil:
		y.logistic(f, dataPath)
	case f.Blocks != nil:
		y.blocks(f, dataPath)
	default:
		y.line("model: er\np: %v", g.Density())
	}
	_, err := io.WriteString(w, y.String())
	return err
}

// yamlText builds YAML with comments. Go's quoted strings are valid in YAML.
type yamlText struct{ strings.Builder }

func (y *yamlText) line(format string, args ...any) { fmt.Fprintf(y, format+"\n", args...) }

func (y *yamlText) comment(format string, args ...any) {
	y.line("# %s", oneLine(fmt.Sprintf(format, args...)))
}

// oneLine replaces whatever could end a comment, or is not allowed in one.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

func (y *yamlText) logistic(f *Fitted, dataPath string) {
	y.comment("Rank %d with the intercept, deviance %.2f.", f.Logistic.Rank, f.Logistic.Deviance)
	y.line("model: logistic")
	for k, c := range f.Coefficients() {
		remark := cmp.Or(c.Remark(), fmt.Sprintf("standard error %.3g", c.SE))
		if k == 0 {
			y.line("intercept: %v # %s\ncoef:", c.Estimate, remark)
		} else {
			y.line("  - %-22v # %s: %s", c.Estimate, oneLine(c.Name), remark)
		}
	}
	y.line("covariates: %q", dataPath)
}

func (y *yamlText) blocks(f *Fitted, dataPath string) {
	if len(f.Tried) > 1 {
		var scores []string
		for _, tried := range f.Tried {
			scores = append(scores, fmt.Sprintf("%d: %.2f", tried.K(), tried.ICL))
		}
		y.comment("ICL by number of blocks: %s.", strings.Join(scores, ", "))
	}
	y.line("model: sbm")
	if f.Levels != nil {
		y.line("labels: %q", dataPath)
	} else {
		y.line("proportions: %s", flowList(f.Blocks.Proportions))
	}
	y.line("probs:")
	for k, row := range f.Blocks.Probs {
		if f.Levels != nil {
			y.line("  - %s # %s", flowList(row), oneLine(f.Levels[k]))
		} else {
			y.line("  - %s", flowList(row))
		}
	}
	if f.Levels == nil && dataPath != "" {
		y.comment("To keep each node in its fitted block, put this in place of the proportions:")
		y.comment("labels: %q", dataPath)
	}
}

func flowList(values []float64) string { return strings.ReplaceAll(fmt.Sprint(values), " ", ", ") }
