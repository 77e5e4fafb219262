package configs_test

import (
	"math"
	"slices"
	"testing"

	"simstudy/design"
	"simstudy/gof"
	"simstudy/internal/testenv"
	"simstudy/power"
)

// TestPaperAgreesWithExactMoments compares the simulated mean and sd of W with
// the exact ones, in every cell in CI and otherwise up to n = 1000.
func TestPaperAgreesWithExactMoments(t *testing.T) {
	designs, err := design.Load("paper")
	if err != nil {
		t.Fatal(err)
	}
	checked, want := 0, 2*176+3*18
	if !testenv.InCI() {
		want -= 3 * 6
	}
	for _, d := range designs {
		study, err := d.Study()
		if err != nil {
			t.Fatal(err)
		}
		study.Cells = slices.DeleteFunc(study.Cells, func(c power.Cell) bool { return c.Truth.N() > 1000 && !testenv.InCI() })
		for k, c := range study.Cells {
			study.Cells[k].Tests = []gof.Test{c.Tests[0]} // the plug-in has no exact moments
		}
		tables, err := study.Run(t.Context(), power.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range tables.Summary {
			checked++
			if row.Undefined == row.Replicates && row.NullSD == 0 { // the mask kept no pair
				continue
			}
			mean, sd := (row.Mean-row.TheoryMean)/(row.TheorySD/math.Sqrt(float64(row.Replicates))), (row.SD-row.TheorySD)/row.SDMCSE
			if !(math.Abs(mean) < 4.5 && math.Abs(sd) < 4.5) {
				t.Errorf("%s, %s: the mean is off by %.1f standard errors, and the sd by %.1f", d.Name, power.Label(study.Axes, row.Values), mean, sd)
			}
		}
	}
	if checked != want {
		t.Errorf("checked %d cells, want %d", checked, want)
	}
}
