package report

import (
	"io"
	"path/filepath"
	"strconv"

	"simstudy/report/internal/chart"
	"simstudy/verdict"
)

// verdictPage fills verdict.html.
type verdictPage struct {
	*verdict.Result
	Title                     string
	Passed, Calibrated        bool
	Tests, Terms, Fits, Nodes table
	DegreeFigures, NullLaws   []picture
	ByBlocks                  []picture
}

// Verdict writes the outcome of testing a network as one self-contained HTML
// page: the tests, observed against expected degrees, each test's null
// distribution and, if several numbers of blocks were fitted, z for each.
func Verdict(w io.Writer, r *verdict.Result) error {
	page := verdictPage{Result: r, Title: filepath.Base(r.Network), Passed: r.Outcome == verdict.NotRejected, Calibrated: r.Draws > 0, Tests: testsTable(r)}
	page.Terms = termsTable(r)
	if len(r.Degrees.Expected) > 0 {
		outliers := r.Degrees.Outliers(mostOutliers)
		page.Nodes = nodesTable(r.Degrees, outliers)
		page.DegreeFigures = pictures(degreeScatter(r.Degrees, outliers), degreeProfile(r.Degrees))
	}
	page.NullLaws = pictures(nullLaws(r))
	if len(r.Candidates) > 1 {
		page.Fits = fitsTable(r)
		page.ByBlocks = pictures(zByBlocks(r))
	}
	return render(w, "verdict.html", page)
}

// pictures draws the figures that have anything to show.
func pictures(figures ...*chart.Figure) []picture {
	var all []picture
	for _, f := range figures {
		if len(f.Panels) > 0 {
			all = append(all, newPicture("", f.Draw()))
		}
	}
	return all
}

// testsTable lists the rows that the verdict rests on, then those of other numbers of blocks.
func testsTable(r *verdict.Result) table {
	t := table{Example: "p_value<0.05 motif", Headings: []heading{
		{Name: "test", Text: true}, {Name: "blocks"}, {Name: "z"}, {Name: "p_value", Help: "Monte Carlo, for this row alone"},
		{Name: "p_asymptotic", Help: "From the limit law, which a fit can make far too large or too small"},
		{Name: "statistic"}, {Name: "null_mean"}, {Name: "null_sd"}, {Name: "undefined", Text: true},
	}}
	for _, chosen := range []bool{true, false} {
		for _, row := range r.Rows {
			if chosen != (row.Blocks == r.Blocks) {
				continue
			}
			t.Rows = append(t.Rows, []string{
				row.Test, blankZero(row.Blocks), decimals(row.Z, 2), significant(row.MonteCarloP, 3), significant(row.P, 3),
				significant(row.Statistic, 4), significant(row.NullMean, 4), significant(row.NullSD, 4), row.Reason,
			})
		}
	}
	return t.withoutBlankColumns()
}

func termsTable(r *verdict.Result) table {
	t := table{Headings: []heading{{Name: "term", Text: true}, {Name: "estimate", Help: "In log odds"}, {Name: "se"}, {Name: "remark", Text: true}}}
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
	t := table{Headings: []heading{
		{Name: "blocks"}, {Name: "ICL", Help: "Integrated classification likelihood: larger is better"},
		{Name: "p_value", Help: "Monte Carlo, over all the tests"}, {Name: "draws"}, {Name: "choice", Text: true},
	}}
	for _, c := range r.Candidates {
		choice := ""
		if c.Blocks == r.ChosenBlocks {
			choice = "chosen by ICL"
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
	t := table{Headings: []heading{{Name: "node", Text: true}, {Name: "degree"}, {Name: "expected"}, {Name: "sd"}, {Name: "z"}}}
	for _, node := range nodes {
		t.Rows = append(t.Rows, []string{
			d.Name(node), strconv.Itoa(int(d.Observed[node])),
			decimals(d.Expected[node], 2), decimals(d.SD[node], 2), decimals(residual(d, node), 2),
		})
	}
	return t
}
