package report

import (
	"context"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/report/internal/chart"
	"simstudy/store"
	"simstudy/verdict"
)

// verdictPage fills verdict.html.
type verdictPage struct {
	*verdict.Result
	Title, Badge, Mood                              string
	Calibrated                                      bool
	Tests, OtherTests, Terms, Fits, Outliers, Sizes table
	Glossary                                        []term
	Pictures                                        map[string]*picture

	// For an explanation:
	Paragraph       string
	Ladder, Ranking table
	Files           []string
}

// Verdict writes the outcome of testing a network as one self-contained HTML page.
func Verdict(w io.Writer, r *verdict.Result) error {
	var pictures []picture
	for _, d := range verdictDrawings(r) {
		pictures = append(pictures, newPicture(d.name, d.draw()))
	}
	return render(w, "verdict.html", newVerdictPage(r, pictures))
}

// VerdictFigures writes the figures of that page to a folder, as SVG, PDF and PNG.
func VerdictFigures(ctx context.Context, dir string, r *verdict.Result) error {
	outputs, err := store.OpenOutputs(dir)
	if err == nil {
		_, err = writeFigures(ctx, outputs, ".", drawnIn(dir), verdictDrawings(r))
	}
	return err
}

func newVerdictPage(r *verdict.Result, pictures []picture) *verdictPage {
	page := &verdictPage{Result: r, Title: filepath.Base(r.Network), Calibrated: r.Draws > 0, Pictures: map[string]*picture{}}
	page.Badge, page.Mood = badgeOf(r.Outcome)
	page.Tests, page.OtherTests, page.Terms, page.Sizes = testsTable(r, true), testsTable(r, false), termsTable(r), blocksTable(r)
	page.Glossary, page.Outliers = glossaryOf(r), nodesTable(r.Degrees, r.Degrees.Outliers(mostOutliers))
	if len(r.Candidates) > 1 {
		page.Fits = fitsTable(r)
	}
	for k, p := range pictures {
		page.Pictures[p.Name] = &pictures[k]
	}
	return page
}

// badgeOf returns an outcome's words, and the class that gives its look.
func badgeOf(outcome verdict.Outcome) (words, mood string) {
	switch outcome {
	case verdict.NotRejected:
		return "✓ Not rejected", "good"
	case verdict.Rejected:
		return "✗ Rejected", "warn"
	case verdict.MoreBlocks:
		return "+ More blocks", "good"
	default:
		return "? No verdict", "unknown"
	}
}

// verdictDrawings lists the figures that have anything to show.
func verdictDrawings(r *verdict.Result) (all []drawing) {
	add := func(name string, f *chart.Figure) {
		if len(f.Panels) > 0 {
			all = append(all, drawing{name, f.Draw})
		}
	}
	if r.Graph != nil {
		add("network", networkFigure(r.Graph, shownLabels(r), r.Groups))
	}
	add("structure", structureCurves(r))
	add("tests", nullLaws(r))
	if len(r.Candidates) > 1 {
		add("blocks", zByBlocks(r))
	}
	if len(r.Degrees.Expected) > 0 && !math.IsNaN(r.Degrees.Expected[0]) {
		add("degrees", degreeScatter(r.Degrees, r.Degrees.Outliers(mostOutliers)))
		add("nodes", degreeProfile(r.Degrees))
	}
	return all
}

// shownLabels returns the block of each vertex, or 0 for all if the null has none.
func shownLabels(r *verdict.Result) []int32 {
	if r.Labels == nil {
		return make([]int32, r.Graph.N())
	}
	return r.Labels
}

// testsTable lists the rows that the verdict rests on, or else those of other numbers of blocks.
func testsTable(r *verdict.Result, deciding bool) table {
	t := table{Name: "tests", Headings: []heading{
		{Name: "test", Text: true}, {Name: "blocks"}, {Name: "p_value", Help: "Monte Carlo, for this row alone", Key: true},
		{Name: "z", Help: "How many standard deviations the statistic lies above what the null expects"},
		{Name: "p_asymptotic", Help: "From the limit law, which a fit can make far too large or too small"},
		{Name: "statistic"}, {Name: "null_mean"}, {Name: "null_sd"}, {Name: "undefined", Text: true},
	}}
	for _, row := range r.Rows {
		if deciding == (row.Blocks == r.Blocks) {
			t.Rows = append(t.Rows, []string{
				row.Test, blankZero(row.Blocks), significant(row.MonteCarloP, 3), decimals(row.Z, 2), significant(row.P, 3),
				significant(row.Statistic, 4), significant(row.NullMean, 4), significant(row.NullSD, 4), row.Reason,
			})
		}
	}
	return t.withoutBlankColumns()
}

// blocksTable lists the nodes of each block, if there are several.
func blocksTable(r *verdict.Result) table {
	const mostNamed = 30
	t := table{Name: "blocks", Headings: []heading{{Name: "block"}, {Name: "nodes"}, {Name: "members", Text: true}}}
	members := map[int32][]string{}
	for node := 0; r.Labels != nil && node < r.Graph.Space().Nodes; node++ {
		members[r.Labels[node]] = append(members[r.Labels[node]], r.Nodes.Name(node))
	}
	for _, label := range slices.Sorted(maps.Keys(members)) {
		if len(members) > 1+min(1, r.Space.Rows) {
			t.Rows = append(t.Rows, []string{strconv.Itoa(int(label) + 1), strconv.Itoa(len(members[label])), few(members[label], mostNamed)})
		}
	}
	return t
}

// few lists the first names, and counts the rest.
func few(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + prose.Count(len(names)-most, "other")
}

func termsTable(r *verdict.Result) table {
	t := table{Name: "terms", Headings: []heading{{Name: "term", Text: true}, {Name: "estimate", Help: "In log odds"}, {Name: "se"}, {Name: "remark", Text: true}}}
	for _, c := range r.Coefficients {
		row := []string{c.Name, significant(c.Estimate, 4), significant(c.SE, 2), c.Remark()}
		if c.Remark() != "" {
			row[1], row[2] = "", ""
		}
		t.Rows = append(t.Rows, row)
	}
	return t.withoutBlankColumns()
}

func fitsTable(r *verdict.Result) table {
	t := table{Name: "fits", Headings: []heading{
		{Name: "blocks"}, {Name: "ICL", Help: "Integrated classification likelihood: larger is better"},
		{Name: "p_value", Help: "Monte Carlo, over all the tests"}, {Name: "draws"}, {Name: "choice", Text: true},
	}}
	for _, c := range r.Candidates {
		choice := ""
		if c.Blocks == r.ChosenBlocks {
			choice = "chosen by " + r.Chooser
		}
		t.Rows = append(t.Rows, []string{strconv.Itoa(c.Blocks), decimals(c.ICL, 1), significant(c.P, 3), blankZero(c.Draws), choice})
	}
	return t.withoutBlankColumns()
}

// residual returns how many standard deviations a node's degree lies from its mean.
func residual(d verdict.Degrees, node int) float64 {
	return (float64(d.Observed[node]) - d.Expected[node]) / d.SD[node]
}

// mostOutliers is how many of the nodes that stand out are listed.
const mostOutliers = 8

func nodesTable(d verdict.Degrees, nodes []int) table {
	t := table{Name: "nodes", Headings: []heading{{Name: "node", Text: true}, {Name: "degree"}, {Name: "expected"}, {Name: "sd"}, {Name: "z"}}}
	for _, node := range nodes {
		t.Rows = append(t.Rows, []string{
			d.Name(node), strconv.Itoa(int(d.Observed[node])),
			decimals(d.Expected[node], 2), decimals(d.SD[node], 2), decimals(residual(d, node), 2),
		})
	}
	return t
}
