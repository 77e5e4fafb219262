package report

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"simstudy/design"
	"simstudy/internal/testkit"
	"simstudy/power"
	"simstudy/store"
)

func readText(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	testkit.NoError(t, err)
	return string(text)
}

// simulate runs a design, and leaves its tables in dir.
func simulate(t testing.TB, dir, text string, output store.Output) {
	t.Helper()
	d, err := design.Parse([]byte(text), "study.yaml")
	testkit.NoError(t, err)
	study, err := d.Study()
	testkit.NoError(t, err)
	plan, err := study.Plan()
	testkit.NoError(t, err)
	folder, err := store.Create(dir, store.Manifest{Design: text, Plan: plan, Output: output}, power.Shard{})
	testkit.NoError(t, err)
	_, err = plan.Simulate(t.Context(), folder, power.Options{})
	testkit.NoError(t, err)
	_, err = folder.WriteTables(t.Context(), 0)
	testkit.NoError(t, err)
	testkit.NoError(t, folder.Close())
}

// written runs a design and reports on it, and returns its folder.
func written(t *testing.T, text string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "study")
	simulate(t, dir, text, store.Output{})
	testkit.NoError(t, Write(t.Context(), dir))
	return dir
}

// blankSummary returns a row of 1,000 replicates in which no estimate applies.
func blankSummary(cell int, values []float64, test string) power.Summary {
	s := power.Summary{Subject: power.Subject{Cell: cell, Values: values, Test: test}, Replicates: 1000}
	for _, field := range reflect.ValueOf(&s).Elem().Fields() {
		if field.CanFloat() {
			field.SetFloat(math.NaN())
		}
	}
	s.Alpha = 0.05
	return s
}

// gridTables makes up a summary for the full product of axes with the values 1, 2, …, sizes[k].
func gridTables(axes []string, sizes []int, tests []string, fill func(*power.Summary)) *power.Tables {
	tables := &power.Tables{Axes: axes}
	for cell := range int(product(sizes)) {
		values, rest := make([]float64, len(axes)), cell
		for k, size := range sizes {
			values[k], rest = float64(1+rest%size), rest/size
		}
		for _, test := range tests {
			s := blankSummary(cell+1, values, test)
			fill(&s)
			tables.Summary = append(tables.Summary, s)
		}
	}
	return tables
}
