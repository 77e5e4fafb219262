package verdict

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/internal/tabular"
)

// WriteTable writes the result for people to read: aligned rows, then the verdict.
func (r *Result) WriteTable(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Network: %s\nNull:    %s\n", r.read, prose.OneLine(r.Null))
	if r.Coefficients != nil {
		cells := [][]string{{"term", "log odds", "standard error", ""}}
		for _, c := range r.Coefficients {
			if c.Remark() == "" {
				cells = append(cells, []string{prose.OneLine(c.Name), formatValue(c.Estimate), formatValue(c.SE), ""})
			} else {
				cells = append(cells, []string{prose.OneLine(c.Name), "-", "-", c.Remark()})
			}
		}
		fmt.Fprintf(&text, "\n%s\n", strings.Join(align(cells), "\n"))
	}

	cells := [][]string{{"test", "statistic", "null mean", "null sd", "z", "z in 95% of draws", "p asymptotic", "p Monte Carlo", ""}}
	for _, row := range r.Rows {
		cells = append(cells, []string{
			row.Test, formatValue(row.Statistic), formatValue(row.NullMean), formatValue(row.NullSD),
			formatFixed(row.Z, 2), usualRange(row.NullZ), formatP(row.P), formatP(row.MonteCarloP), row.Reason,
		})
	}
	lines := align(cells)
	for k, row := range r.Rows {
		if k == 0 || row.Blocks != r.Rows[k-1].Blocks {
			fmt.Fprintf(&text, "\n%s%s\n", r.heading(row.Blocks), lines[0])
		}
		fmt.Fprintln(&text, lines[k+1])
	}
	fmt.Fprintf(&text, "\n%s\n", r.Sentence)
	_, err := io.WriteString(w, text.String())
	return err
}

// usualRange writes the range of the middle 95% of some values.
func usualRange(values []float64) string {
	if len(values) == 0 {
		return "-"
	}
	sorted := slices.Sorted(slices.Values(values))
	at := func(p float64) string { return formatFixed(stat.Quantile(p, stat.Empirical, sorted, nil), 1) }
	return at(0.025) + " to " + at(0.975)
}

// heading introduces the rows of one number of blocks in a range.
func (r *Result) heading(blocks int) string {
	k := slices.IndexFunc(r.Candidates, func(c Candidate) bool { return c.Blocks == blocks })
	if k < 0 && r.Isolated > 0 {
		return "With " + prose.Count(r.Isolated, "isolated node") + " added:\n"
	} else if k < 0 {
		return ""
	}
	c := r.Candidates[k]
	heading := fmt.Sprintf("K = %d", c.Blocks)
	if !math.IsNaN(c.ICL) {
		heading += fmt.Sprintf(": ICL %.2f", c.ICL)
	}
	if c.Draws > 0 {
		heading += fmt.Sprintf(", overall p = %s from %s", formatP(c.P), prose.Count(c.Draws, "draw"))
	}
	if c.Isolated > 0 {
		heading += ", with " + prose.Count(c.Isolated, "isolated node") + " added"
	}
	if blocks == r.ChosenBlocks {
		heading += "  <- chosen by " + r.Chooser
	}
	return heading + "\n"
}

// align puts the first and last columns to the left, and the others to the right.
func align(cells [][]string) []string {
	return tabular.Align(cells, func(column int) bool { return 0 < column && column < len(cells[0])-1 })
}

func formatFixed(x float64, decimals int) string {
	if math.IsNaN(x) {
		return "-"
	}
	return decimal.Fixed(x, decimals)
}

func formatValue(x float64) string {
	if size := math.Abs(x); size >= 1e9 || 1e-9 < size && size < 0.1 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return formatFixed(x, 2)
}

func formatP(p float64) string {
	switch {
	case p < 1e-300:
		return "<1e-300"
	case p < 0.001:
		return strconv.FormatFloat(p, 'g', 2, 64)
	default:
		return formatFixed(p, 3)
	}
}
