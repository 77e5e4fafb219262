package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"simstudy/power"
)

// shortTable is the most rows that are printed one by one.
const shortTable = 24

// printSummary prints a small study's powers, or a line for each test of a large one.
func printSummary(w io.Writer, t *power.Tables) {
	if len(t.Summary) == 0 {
		return
	}
	if len(t.Summary) > shortTable {
		printDigest(w, t.Summary)
		return
	}
	rows := [][]string{slices.Concat(t.Axes, []string{"test", "alpha", "replicates", "undefined", "power", "mcse", "theory", "mean", "sd"})}
	for _, s := range t.Summary {
		rows = append(rows, append(axisValues(s.Values), s.Test, fmt.Sprint(s.Alpha), fmt.Sprint(s.Replicates), fmt.Sprint(s.Undefined),
			orDash("%.3f", s.Power), orDash("%.2g", s.PowerMCSE), orDash("%.3f", s.TheoryPower), orDash("%.4g", s.Mean), orDash("%.4g", s.SD)))
	}
	printColumns(w, rows)
}

// printDigest gives each test's range of levels and powers, at the first alpha.
func printDigest(w io.Writer, summary []power.Summary) {
	type digest struct {
		levels, powers   []float64
		cells, undefined int
	}
	var tests []string
	digests, alpha := map[string]*digest{}, summary[0].Alpha
	for _, s := range summary {
		if s.Alpha != alpha {
			continue
		}
		d := digests[s.Test]
		if d == nil {
			d = new(digest)
			tests, digests[s.Test] = append(tests, s.Test), d
		}
		d.cells, d.undefined = d.cells+1, d.undefined+s.Undefined
		if s.UnderNull {
			d.levels = append(d.levels, s.Power)
		} else {
			d.powers = append(d.powers, s.Power)
		}
	}
	rows := [][]string{{"test", "cells", fmt.Sprintf("level at %g", alpha), "power", "undefined"}}
	for _, test := range tests {
		d := digests[test]
		rows = append(rows, []string{test, fmt.Sprint(d.cells), spread(d.levels), spread(d.powers), fmt.Sprint(d.undefined)})
	}
	printColumns(w, rows)
}

func spread(values []float64) string {
	if values = slices.DeleteFunc(values, math.IsNaN); len(values) == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f to %.3f", slices.Min(values), slices.Max(values))
}

func orDash(format string, x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	return fmt.Sprintf(format, x)
}

func axisValues(values []float64) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = power.Format(value)
	}
	return texts
}

// printColumns prints rows as an indented table.
func printColumns(w io.Writer, rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, "  "+strings.Join(row, "\t"))
	}
	_ = table.Flush() // a Builder cannot fail
	fmt.Fprint(w, text.String())
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(count)) + " " + noun
}

func describeWork(p power.Progress, took time.Duration) string {
	if p.Replicates == 0 {
		return "found all the work already done"
	}
	return fmt.Sprintf("computed %s of %s in %s", counted(p.Replicates, "replicate"), counted(p.Cells, "cell"), roughly(took.Seconds()))
}
