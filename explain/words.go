package explain

import (
	"fmt"
	"slices"
	"strings"

	"simstudy/internal/decimal"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/network"
	"simstudy/verdict"
)

// reasons say what each rung would explain a network by.
var reasons = map[string]string{
	Uniform: "its density alone (Erdős–Rényi)", Reciprocity: "its density and reciprocity", Degrees: "its degrees",
	Attributes: "the attributes", DegreesAndAttributes: "its degrees and the attributes", HiddenBlocks: "its degrees and hidden blocks",
}

func (e *Explanation) reasonOf(r *Rung) string {
	reason := reasons[r.Name]
	if r.Name == HiddenBlocks && r.Passed() {
		reason = fmt.Sprintf("its degrees and %d hidden blocks", r.Blocks)
	}
	if e.reciprocal && r.Name != Uniform && r.Name != Reciprocity {
		reason += ", with reciprocity"
	}
	return reason
}

func formatP(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.2g", p)
}

func (e *Explanation) paragraph() string {
	space, edges := e.net.Graph.Space(), prose.Count(e.net.Graph.EdgeCount(), "edge")
	size := map[network.Kind]string{
		network.Undirected: fmt.Sprintf("%s and %s", prose.Count(space.Nodes, "node"), edges),
		network.Directed:   fmt.Sprintf("%s and %s", prose.Count(space.Nodes, "node"), prose.Count(e.net.Graph.EdgeCount(), "arc")),
		network.Bipartite:  fmt.Sprintf("%v and %s", space, edges),
	}[space.Kind]
	sentences := []string{fmt.Sprintf("We tested the network of %s against null models from simple to rich, by Monte Carlo tests at the %g%% level.", size, decimal.Significant(100*e.options.Alpha, 6))}
	var rejected []string
	for _, r := range e.Rungs {
		if r.Outcome == verdict.Rejected {
			rejected = append(rejected, fmt.Sprintf("%s (%s)", e.reasonOf(r), formatP(r.P)))
		}
	}
	if rejected != nil {
		sentences = append(sentences, "It is not explained by "+strings.Join(rejected, ", nor by ")+".")
	}
	sentences = append(sentences, e.termsSentence(), e.conclusion(),
		"The model was chosen on the same data that tested it, so its estimates and p-values are descriptive, and need new data to confirm them.")
	return strings.ReplaceAll(strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "), ") (", "; ")
}

func (e *Explanation) termsSentence() string {
	var found []string
	for _, t := range e.Terms {
		if t.Matters {
			found = append(found, fmt.Sprintf("%s (z = %.1f)", t.words(), t.Z))
		}
	}
	tried := "Score tests of " + prose.Count(len(e.Terms), "term") + " for the attributes, allowing for their number, "
	switch {
	case len(e.Terms) == 0:
		return ""
	case found == nil:
		return tried + "found none that matters."
	default:
		return tried + "found " + prose.List(found, "and") + "."
	}
}

// words says what a term's effect is.
func (t *Term) words() string {
	name, more := prose.Printable(t.attribute), t.Z > 0
	function, _, _ := strings.Cut(t.Name, "(")
	amount := func(more bool) string { return []string{"fewer", "more"}[kernel.Bit(more)] + " ties" }
	role := map[string]string{"sender": " sent", "receiver": " received", "row": " of rows", "column": " of columns"}[function]
	switch {
	case t.attribute == "":
		return fmt.Sprintf("%s between pairs with a higher %s", amount(more), prose.Printable(t.Name))
	case function == "same":
		return fmt.Sprintf("%s between nodes of the same %s", amount(more), name)
	case function == "absdiff":
		return fmt.Sprintf("%s between nodes close in %s", amount(!more), name)
	case t.columns.Names()[0] != t.Name:
		return fmt.Sprintf("that the number of ties%s depends on %s", role, name)
	default:
		return fmt.Sprintf("%s%s with a higher %s", amount(more), role, name)
	}
}

func (e *Explanation) conclusion() string {
	r := e.Final
	switch {
	case r.Passed():
		return fmt.Sprintf("The tests do not object to a model of %s (%s).", e.reasonOf(r), formatP(r.P))
	case r.Outcome == verdict.Rejected:
		return fmt.Sprintf("No model passes. Beyond %s, the network shows %s.", e.reasonOf(r), strings.Replace(r.Finding, "no single count stands out, but", "that", 1))
	default:
		return fmt.Sprintf("A model of %s cannot be tested. %s", e.reasonOf(r), r.Sentence)
	}
}
