package design

import (
	"fmt"
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// Statement says one thing about a design in plain words.
type Statement struct{ Topic, Text string }

// Words describes the design for a reader who does not know the format.
func (d *Design) Words() []Statement {
	cells, axes := 1, make([]string, len(d.Axes))
	for i, axis := range d.Axes {
		cells *= len(axis.Values)
		axes[i] = axis.Name + " = " + axis.words("and")
	}

	h0 := "The truth itself."
	if d.h0 != nil {
		h0 = d.h0.words()
	}
	tests := make([]string, len(d.tests))
	for i := range d.tests {
		tests[i] = d.tests[i].words()
	}
	replicates := fmt.Sprintf("%d graphs in each cell", d.Replicates)
	if d.MCSE > 0 {
		replicates = fmt.Sprintf("In each cell, graphs until its powers have a standard error of %g, but at most %d", d.MCSE, d.Replicates)
	}
	gridWords := Statement{"Grid", fmt.Sprintf("%s: %s.", prose.Count(cells, "cell"), strings.Join(axes, "; "))}
	return slices.Concat([]Statement{gridWords}, d.graphs.statements(), []Statement{
		{"Truth", d.truth.words()},
		{"Null hypothesis", h0},
		{"Tests", strings.Join(tests, "; ") + "."},
		{"Level", Axis{Values: d.Alphas}.words("and") + "."},
		{"Replicates", fmt.Sprintf("%s, from the seed %d.", replicates, d.Seed)},
	})
}

// mostInWords is the most numbers that a description lists.
const mostInWords = 10

// tuple writes numbers as they were written, in brackets.
func tuple(numbers []number) string {
	var texts []string
	for _, x := range numbers[:min(len(numbers), mostInWords)] {
		texts = append(texts, x.text)
	}
	if len(numbers) > mostInWords {
		texts = append(texts, "…")
	}
	return "(" + strings.Join(texts, ", ") + ")"
}
