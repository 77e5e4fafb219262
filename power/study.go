// Package power runs Monte Carlo studies of goodness-of-fit tests.
//
// A [Study] is a list of cells. In each, graphs are drawn from one model and
// tests judge them against another. [Study.Run] does it all in memory. Its three
// steps are also open to callers who keep results between runs:
//
//  1. [Study.Plan] checks the cells, and names their work by what determines it.
//  2. [Plan.Simulate] computes the replicates that an [Archive] lacks.
//  3. [Plan.Summarise] turns the archive's replicates into [Tables].
//
// The tables depend on the study alone: not on workers, shards or interruptions.
// NaN stands for a value that does not apply.
package power

import (
	"strings"

	"simstudy/gof"
	"simstudy/internal/decimal"
	"simstudy/model"
)

// Study is a simulation study, ready to run.
type Study struct {
	Name string
	Seed uint64
	// Replicates is the number of graphs in each cell or, with a Precision, the most.
	Replicates int
	// Precision, unless 0, stops each cell once the Monte Carlo standard error
	// of all its powers is safely below this value.
	Precision float64
	Alphas    []float64 // the tests' levels; 0.05 if there are none
	Axes      []string  // the names of each cell's Values
	Texts     Texts
	Cells     []Cell
	// WithoutSizes leaves out the graphs from h0 that measure each test's size.
	WithoutSizes bool
}

// Cell is one point of a study's grid.
type Cell struct {
	Values []float64   // one for each axis
	Truth  model.Model // draws the graphs
	H0     model.Model // the truth, if nil
	Tests  []gof.Test
}

// MaxReplicates is the most replicates that a cell may have.
const MaxReplicates = 1_000_000_000

// Texts has the values of each axis of text, by its name. A cell holds the index of its own among them.
type Texts map[string][]string

// Spell writes a value of an axis.
func (t Texts) Spell(axis string, value float64) string {
	if value >= 0 && int(value) < len(t[axis]) {
		return t[axis][int(value)]
	}
	return decimal.Short(value)
}

// Value returns the text of an axis of text, and else the number.
func (t Texts) Value(axis string, value float64) any {
	if t[axis] != nil {
		return t.Spell(axis, value)
	}
	return value
}

// SpellAll writes a value of each axis.
func (t Texts) SpellAll(axes []string, values []float64) []string {
	texts := make([]string, len(axes))
	for i, axis := range axes {
		texts[i] = t.Spell(axis, values[i])
	}
	return texts
}

// Label spells out a cell's place in the grid, as in "n=100,beta=0.5".
func (t Texts) Label(axes []string, values []float64) string {
	parts := t.SpellAll(axes, values)
	for i, axis := range axes {
		parts[i] = axis + "=" + parts[i]
	}
	return strings.Join(parts, ",")
}

// Label is [Texts.Label] for a grid of numbers.
func Label(axes []string, values []float64) string { return Texts{}.Label(axes, values) }

// NamesRow reports whether a name is that of a row, or of the test that the row is part of.
func NamesRow(name, row string) bool { return row == name || strings.HasPrefix(row, name+":") }
