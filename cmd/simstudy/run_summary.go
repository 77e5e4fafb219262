package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"simstudy/internal/prose"
	"simstudy/internal/slurm"
	"simstudy/model"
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
	} else {
		printPowers(w, t)
	}
	if slices.ContainsFunc(t.Summary, func(s power.Summary) bool { return s.Traits == model.FixedTraits && !math.IsNaN(s.Power) }) {
		fmt.Fprintf(w, "  %s\n", power.FixedTraitsNote)
	}
}

func printPowers(w io.Writer, t *power.Tables) {
	rows := [][]string{slices.Concat(t.Axes, []string{"test", "alpha", "replicates", "undefined", "power", "mcse", "size", "theory", "mean", "sd"})}
	for _, s := range t.Summary {
		rows = append(rows, append(t.Texts.SpellAll(t.Axes, s.Values), s.Test, fmt.Sprint(s.Alpha), fmt.Sprint(s.Replicates), fmt.Sprint(s.Undefined),
			prose.OrDash("%.3f", s.Power), prose.OrDash("%.2g", s.PowerMCSE), prose.OrDash("%.3f", s.Size), prose.OrDash("%.3f", s.TheoryPower), prose.OrDash("%.4g", s.Mean), prose.OrDash("%.4g", s.SD)))
	}
	printColumns(w, "  ", rows)
}

// printDigest gives each test's range of sizes and powers, at the first alpha.
func printDigest(w io.Writer, summary []power.Summary) {
	type digest struct {
		sizes, powers    []float64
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
		d.sizes = append(d.sizes, s.Size)
		if s.UnderNull {
			d.sizes = append(d.sizes, s.Power)
		} else {
			d.powers = append(d.powers, s.Power)
		}
	}
	rows := [][]string{{"test", "cells", fmt.Sprintf("size at %g", alpha), "power", "undefined"}}
	for _, test := range tests {
		d := digests[test]
		rows = append(rows, []string{test, fmt.Sprint(d.cells), spread(d.sizes), spread(d.powers), fmt.Sprint(d.undefined)})
	}
	printColumns(w, "  ", rows)
}

func spread(values []float64) string {
	values = slices.DeleteFunc(values, math.IsNaN)
	if len(values) == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f to %.3f", slices.Min(values), slices.Max(values))
}

func describeWork(p power.Progress, took time.Duration) string {
	var parts []string
	if p.Replicates > 0 {
		parts = append(parts, prose.Count(p.Replicates, "replicate")+" of "+prose.Count(p.Cells, "cell"))
	}
	if p.SizeReplicates > 0 {
		parts = append(parts, prose.Count(p.SizeReplicates, "graph")+" from h0 for the sizes")
	}
	if parts == nil {
		return "found all the work already done"
	}
	return fmt.Sprintf("computed %s in %s", prose.List(parts, "and"), roughly(took.Seconds()))
}

// noteLevels names the tests that surely reject a true null too often.
func noteLevels(w io.Writer, summary []power.Summary) {
	var tests []string
	worst := 0.0
	for _, s := range summary {
		size, standardError := s.Size, s.SizeMCSE
		if s.UnderNull {
			size, standardError = s.Power, s.PowerMCSE
		}
		if !power.Oversized(size, standardError, s.Alpha) {
			continue
		}
		worst = max(worst, size)
		if !slices.Contains(tests, s.Test) {
			tests = append(tests, s.Test)
		}
	}
	if tests != nil {
		fmt.Fprintf(w, "Note: false alarms reach %.0f%%, which overstates the power of %s; calibration: size-adjusted corrects that.\n",
			100*worst, prose.List(tests, "and"))
	}
}

// noteUndefined gives the first few reasons why a statistic had no value, each with the command that writes such a graph.
func noteUndefined(w io.Writer, designPath string, t *power.Tables) {
	const most = 3
	var told []string
	for _, u := range t.Undefined {
		what := fmt.Sprintf("%s is undefined where %s", u.Test, u.Reason)
		if len(told) == most || slices.Contains(told, u.Reason) {
			continue
		}
		told = append(told, u.Reason)
		fmt.Fprintf(w, "Note: %s. To see such a graph:\n  simstudy sample %s --cell %s --replicate %.0f\n",
			prose.OneLine(what), slurm.Quote(designPath), slurm.Quote(t.Texts.Label(t.Axes, u.Values)), u.First)
	}
}
