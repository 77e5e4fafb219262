package design

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"simstudy/internal/testkit"

	"pgregory.net/rapid"
)

func TestAxisValues(t *testing.T) {
	for text, want := range map[string][]float64{
		"[0,1]":                                  {0, 1},
		"{from: 0, to: 1, step: 0.2}":            {0, 0.2, 0.4, 0.6, 0.8, 1},
		"{from: -0.3, to: 0.15, step: 0.1}":      {-0.3, -0.2, -0.1, 0, 0.1},
		"{from: 3, to: 1, step: -1}":             {3, 2, 1},
		"{from: 0.001, to: 1, factor: 10}":       {0.001, 0.01, 0.1, 1},
		"[{from: 1, to: 3}, 10^-2, 0.1 + 0.2]":   {1, 2, 3, 0.01, 0.3},
		"[1.05, 1e-05, 100.5e+02, '2 - 0.0625']": {1.05, 1e-5, 10050, 1.9375},
	} {
		if got := mustParse(t, with("grid: {n: 10, x: "+text+"}")).Axes[1].Values; !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", text, got, want)
		}
	}
}

// A range of decimals must equal the same range of integers, with the point put back in the text.
func TestRangesGiveTypedDecimals(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		from, step := rapid.IntRange(-9999, 9999).Draw(t, "from"), rapid.IntRange(1, 999).Draw(t, "step")
		count, exponent := rapid.IntRange(1, 200).Draw(t, "count"), rapid.IntRange(-12, 2).Draw(t, "exponent")
		typed := func(i int) float64 {
			x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", i, exponent), 64)
			return x
		}
		var want []float64
		for i := range count {
			want = append(want, typed(from+i*step))
		}
		got, err := span{From: typed(from), To: want[count-1], Step: new(typed(step))}.values()
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v (%v), want %v", got, err, want)
		}
	})
}

func TestLastAxisChangesFastest(t *testing.T) {
	var got []string
	for _, cell := range mustStudy(t, mustParse(t, with("grid: {p: [0.2, 0.1], n: [5, 6], q: [0.3, 0.4]}\ntruth: {model: er, p: p}\nh0: {model: er, p: q}"))).Cells {
		got = append(got, fmt.Sprint(cell.Values))
		if p, n, q := cell.Values[0], int(cell.Values[1]), cell.Values[2]; cell.Truth.Density() != p || cell.H0.Density() != q || cell.Truth.N() != n || cell.H0.N() != n {
			t.Errorf("cell %v has the models %s and %s", cell.Values, cell.Truth.Key(), cell.H0.Key())
		}
	}
	want := "[0.2 5 0.3][0.2 5 0.4][0.2 6 0.3][0.2 6 0.4][0.1 5 0.3][0.1 5 0.4][0.1 6 0.3][0.1 6 0.4]"
	if strings.Join(got, "") != want {
		t.Errorf("got %v", got)
	}
}

func TestTruthPicksACell(t *testing.T) {
	d := mustParse(t, with("grid: {n: [100, 1001], rho: [10^-2.5, 0.1], one: 1, q: [0.1, 0.2]}\ntruth: {model: er, p: one*rho}\nh0: {model: er, p: q}"))
	for cell, want := range map[string]string{
		"n=100,rho=0.1":        "er n=100 p=0.1",
		"rho=10^-2.5, n=1e2":   "er n=100 p=0.00316227766017",
		"n=100,rho=0.00316":    "er n=100 p=0.00316227766017",
		"n=100,rho=0.003":      "rho is never 0.003",
		"n=1000,rho=0.1":       "n is never 1000; it takes 100 or 1001",
		"n=100":                "needs a value of rho",
		"n=100,roh=0.1":        `no axis "roh"`,
		"n=100,n=1001,rho=0.1": "twice",
		"n=100,rho=0,1":        "rho is never 0",
	} {
		truth, err := d.Truth(cell)
		got := fmt.Sprint(err)
		if err == nil {
			got = truth.Key()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}
