package verdict

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"simstudy/gof"
	"simstudy/internal/prose"
)

// mostNamed is how many nodes, or motifs of each direction, a sentence names.
const mostNamed = 3

// sentence puts the verdict in plain words.
func (r *Result) sentence() string {
	rows := slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return row.Blocks != r.Blocks || math.IsNaN(row.P) })
	level := strconv.FormatFloat(100*r.Alpha, 'g', 6, 64) + "%"
	basis := fmt.Sprintf("at %s (p = %s from %s)", level, formatP(r.P), prose.Count(r.Draws, "draw"))
	switch {
	case len(rows) == 0:
		return "No verdict: " + cmp.Or(r.Rows[0].Reason, "none of these tests has a p-value") + "."
	case r.Draws == 0:
		least := slices.MinFunc(rows, func(a, b Row) int { return cmp.Compare(a.P, b.P) })
		return fmt.Sprintf("No verdict without draws: the smallest asymptotic p-value is %s (%s), but such p-values can be far off.", formatP(least.P), least.Test)
	case math.IsNaN(r.P):
		return "No verdict: the tests are undefined on the graphs drawn from the null."
	case r.P <= r.Alpha:
		return fmt.Sprintf("Rejected %s: %s.%s", basis, r.departures(rows), r.moreBlocks())
	case 1/float64(r.Draws+1) > r.Alpha && r.P < 3/float64(r.Draws+1):
		return fmt.Sprintf("No verdict: %s cannot give a p-value below %s (p = %s); ask for more.", prose.Count(r.Draws, "draw"), level, formatP(r.P))
	default:
		return fmt.Sprintf("Not rejected %s: taken together, the tests find no departure from the null, which does not prove it.", basis)
	}
}

// moreBlocks says whether the rejection is of ICL's number of blocks, rather than
// of block models. ICL overlooks weak blocks, which the tests may then notice.
func (r *Result) moreBlocks() string {
	for _, c := range r.Candidates {
		if c.Blocks > r.Blocks && c.P > r.Alpha {
			return fmt.Sprintf(" That speaks against ICL's choice of %s, not against every block model: %s are not rejected (p = %s).",
				prose.Count(r.Blocks, "block"), prose.Count(c.Blocks, "block"), formatP(c.P))
		}
	}
	return ""
}

// departures describes the rows that reject on their own, the furthest from the draws first.
func (r *Result) departures(rows []Row) string {
	rows = slices.DeleteFunc(rows, func(row Row) bool { return !(row.MonteCarloP <= r.Alpha) })
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(math.Abs(b.departure()), math.Abs(a.departure())) })
	var degrees, more, fewer, others []string
	for _, row := range rows {
		test, part, _ := strings.Cut(row.Test, ":")
		switch {
		case strings.HasPrefix(test, "degree"):
			degrees = []string{"the degrees stray too far" + r.Degrees.furthest()}
		case test == "motif" && row.Tail == gof.Both && row.departure() > 0:
			more = append(more, part+"s")
		case test == "motif" && row.Tail == gof.Both:
			fewer = append(fewer, part+"s")
		default:
			others = append(others, row.Test)
		}
	}
	clauses := degrees
	if more != nil {
		clauses = append(clauses, "an excess of "+fewOf(more, "other motif"))
	}
	if fewer != nil {
		clauses = append(clauses, "a deficit of "+fewOf(fewer, "other motif"))
	}
	if len(clauses) > 0 {
		others = slices.DeleteFunc(others, func(test string) bool { return strings.HasPrefix(test, "motif:") })
	}
	if len(others) > 0 {
		clauses = append(clauses, "structure that the null leaves unexplained ("+strings.Join(others, ", ")+")")
	}
	return cmp.Or(strings.Join(clauses, "; "), "the tests depart from the null together")
}

// departure is the row's z, standardised by those of the draws.
func (row Row) departure() float64 {
	mean, sd := stat.MeanStdDev(row.NullZ, nil)
	if !(sd > 0) {
		return row.Z - mean
	}
	return (row.Z - mean) / sd
}

// furthest names the nodes whose degrees add most to the degree statistic.
func (d Degrees) furthest() string {
	gap := func(i int) float64 { return math.Abs(float64(d.Observed[i]) - d.Expected[i]) }
	var nodes []int
	for i := range d.Observed {
		place := len(nodes)
		for place > 0 && gap(i) > gap(nodes[place-1]) {
			place--
		}
		if place < mostNamed && gap(i) > 0 {
			nodes = slices.Insert(nodes, place, i)[:min(len(nodes)+1, mostNamed)]
		}
	}
	if len(nodes) == 0 {
		return ""
	}
	phrases := make([]string, len(nodes))
	for k, i := range nodes {
		phrases[k] = fmt.Sprintf("node %s has %d against %.1f", prose.Printable(d.Name(i)), d.Observed[i], d.Expected[i])
	}
	phrases[0] += " expected"
	return " (" + strings.Join(phrases, ", ") + ")"
}

// fewOf lists the first few items, and counts the others.
func fewOf(items []string, rest string) string {
	if len(items) > mostNamed+1 {
		items = append(items[:mostNamed:mostNamed], prose.Count(len(items)-mostNamed, rest))
	}
	return prose.List(items, "and")
}
