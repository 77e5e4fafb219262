package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/internal/tabular"
	"simstudy/model"
	"simstudy/power"
	"simstudy/solve"
)

// writeSolutions prints a row for each solution, after the other axes.
func writeSolutions(w io.Writer, study *power.Study, search solve.Search, solutions []solve.Solution) {
	solved := slices.Index(study.Axes, search.Axis)
	var rows [][]string
	add := func(axes []string, test, alpha string, answer []string) {
		row := append(slices.Delete(slices.Clone(axes), solved, solved+1), test)
		if len(study.Alphas) > 1 {
			row = append(row, alpha)
		}
		rows = append(rows, append(row, answer...))
	}
	add(study.Axes, "test", "alpha", []string{search.Axis, "interval", "by theory", "size", "power there"})
	for _, s := range solutions {
		answer, interval, check := describeSolution(s, s.Values[solved], search.Whole)
		add(study.Texts.SpellAll(study.Axes, s.Values), s.Test, decimal.Short(s.Alpha), []string{answer, interval, valueOr(s.Theory, "-"), prose.OrDash("%.3f", s.Size), check})
	}
	fmt.Fprintf(w, "%s: the %s that gives power %g\n\n", study.Name, search.Axis, search.Target)
	printColumns(w, "", rows)
	if slices.ContainsFunc(solutions, func(s solve.Solution) bool { return s.Traits == model.FixedTraits }) {
		fmt.Fprintf(w, "\n%s\n", power.FixedTraitsNote)
	}
}

// describeSolution rounds the answer x and its interval, outwards, to the digits that the interval supports.
func describeSolution(s solve.Solution, x float64, whole bool) (answer, interval, check string) {
	if s.Outcome != solve.Solved {
		return "-", "-", fmt.Sprintf("%s: %s", s.Outcome, s.Note)
	}
	answer, interval = decimal.Short(x), valueOr(s.Lo, "?")+" to "+valueOr(s.Hi, "?")
	if width := s.Hi - s.Lo; width > 0 && !whole {
		places := max(0, -int(math.Floor(math.Log10(width/5))))
		unit := math.Pow10(-places)
		answer = decimal.Fixed(x, places)
		interval = decimal.Fixed(unit*math.Floor(s.Lo/unit+1e-9), places) + " to " + decimal.Fixed(unit*math.Ceil(s.Hi/unit-1e-9), places)
	}
	return answer, interval, strings.TrimSpace(fmt.Sprintf("%.3f (%.3f to %.3f)  %s", s.Power, s.PowerLo, s.PowerHi, s.Note))
}

// solutionRecord lists what programs are told of a solution.
func solutionRecord(s solve.Solution, study *power.Study, solved string) (record tabular.Record) {
	axes := study.Axes
	for j, axis := range axes {
		record = record.With(axis, study.Texts.Value(axis, s.Values[j]))
	}
	return record.With("test", s.Test).With("alpha", s.Alpha).
		With(solved+"_lo", s.Lo).With(solved+"_hi", s.Hi).With(solved+"_theory", s.Theory).
		With("power", s.Power).With("power_lo", s.PowerLo).With("power_hi", s.PowerHi).With("replicates", s.Replicates).
		With("outcome", s.Outcome).With("note", s.Note).
		With(power.ColumnName("size", axes), s.Size).With(power.ColumnName("size_mcse", axes), s.SizeMCSE).
		With(power.ColumnName("traits", axes), s.Traits)
}
