package explain

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
	"simstudy/internal/tabular"
	"simstudy/verdict"
)

// Ladder returns a row for each rung, under a heading.
func (e *Explanation) Ladder() [][]string {
	rows := [][]string{{"null", "p", "outcome", "what is left over"}}
	for _, r := range e.Rungs {
		name, outcome := r.Name, string(r.Outcome)
		if r.Terms != nil {
			name += ": " + prose.OneLine(strings.Join(r.Terms, ", "))
		}
		if r.Name == HiddenBlocks && r.Outcome != verdict.None {
			name += fmt.Sprintf(": %d", r.Blocks)
		}
		if r.Passed() {
			outcome = string(verdict.NotRejected)
		}
		first, _, _ := strings.Cut(r.Finding, ";")
		first, _, _ = strings.Cut(first, " (")
		rows = append(rows, []string{name, prose.OrDash("%.3f", r.P), outcome, first})
	}
	return rows
}

// Ranking returns a row for each term, under a heading.
func (e *Explanation) Ranking() [][]string {
	rows := [][]string{{"term", "z", "adjusted p", "matters"}}
	for _, t := range e.Terms {
		rows = append(rows, []string{prose.OneLine(t.Name), prose.OrDash("%.1f", t.Z), prose.OrDash("%.2g", t.P), []string{"no", "yes"}[kernel.Bit(t.Matters)]})
	}
	return rows
}

// WriteTable writes the best terms, the rungs and the paragraph, for people to read.
func (e *Explanation) WriteTable(w io.Writer) error {
	const mostTerms = 10
	parts := []string{"Network: " + e.net.String()}
	if len(e.Terms) > 0 {
		parts = append(parts, strings.Join(tabular.Align(e.Ranking()[:1+min(len(e.Terms), mostTerms)], func(column int) bool { return column == 1 || column == 2 }), "\n"))
	}
	parts = append(parts, strings.Join(tabular.Align(e.Ladder(), nil), "\n"), e.Paragraph)
	_, err := fmt.Fprintln(w, strings.Join(parts, "\n\n"))
	return err
}

func (e *Explanation) rungRecords() (records []tabular.Record) {
	for _, r := range e.Rungs {
		records = append(records, tabular.Record{}.With("rung", r.Name).With("h0", r.Null).With("p_value", r.P).With("draws", r.Draws).
			With("outcome", r.Outcome).With("finding", r.Finding).With("final", r == e.Final))
	}
	return records
}

// WriteJSON writes the explanation as one object. Its key test holds the final rung, as [verdict.Result.WriteJSON] would.
func (e *Explanation) WriteJSON(w io.Writer) error {
	terms := []tabular.Record{}
	for _, t := range e.Terms {
		terms = append(terms, tabular.Record{}.With("term", t.Name).With("z", t.Z).With("p_adjusted", t.P).With("matters", t.Matters))
	}
	return tabular.WriteJSON(w, tabular.Record{}.With("network", e.net.Name).With("final", e.Final.Name).With("explained", e.Final.Passed()).
		With("paragraph", e.Paragraph).With("notices", append([]string{}, slices.Concat(e.net.Notices, e.Notices)...)).
		With("rungs", e.rungRecords()).With("terms", terms).With("test", e.Final.Record()))
}

// WriteCSV writes a line for each rung.
func (e *Explanation) WriteCSV(w io.Writer) error { return tabular.WriteCSV(w, e.rungRecords()) }
