package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simstudy/design"
	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/power"
	"simstudy/report/internal/chart"
)

func halfPower(s *power.Summary) { s.Power, s.Mean, s.SD = 0.5, 1, 1 }

func TestSuggestedLayouts(t *testing.T) {
	one, two, many := []string{"a"}, []string{"a", "b"}, strings.Split("abcde", "")
	for _, c := range []struct {
		axes  string
		sizes []int
		tests []string
		want  string
	}{
		{"n", []int{1}, one, "x=test sheets=1"},
		{"n", []int{4}, two, "x=n colour=test sheets=1"},
		{"n beta", []int{4, 4}, one, "x=beta colour=n sheets=1"},
		{"n rho beta", []int{4, 4, 11}, two, "x=beta colour=n marker=test panels=rho sheets=1"},
		{"n rho beta", []int{1, 2, 9}, many, "x=beta colour=test panels=rho sheets=1"},
		{"n rho beta a", []int{3, 2, 9, 5}, one, "x=beta colour=n panels=a panels=rho sheets=1"},
		{"n rho beta a b", []int{3, 3, 9, 4, 2}, one, "x=beta colour=n panels=a panels=rho sheets=2"},
		{"n rho beta a b", []int{10, 10, 10, 10, 10}, one, "x=b colour=n panels=a panels=beta sheets=6"},
	} {
		d := newDataset(gridTables(strings.Fields(c.axes), c.sizes, c.tests, halfPower))
		figures, err := d.figures(d.requests(nil)[:1]) // power comes first
		testkit.NoError(t, err)
		got, f := "", figures[0]
		for k, dim := range append([]int{f.x, f.colour, f.marker}, f.panels...) {
			if dim != none {
				got += []string{"x", "colour", "marker", "panels", "panels"}[k] + "=" + d.dimensions[dim].name + " "
			}
		}
		got += fmt.Sprint("sheets=", len(figures))
		if got != c.want {
			t.Errorf("%s of sizes %v: %s, want %s", c.axes, c.sizes, got, c.want)
		}
	}
}

// Whatever the grid and the request, sheets are few and small, no row is drawn
// twice or on top of another, and a figure that leaves any out says so.
func TestSheetsOfAnyGrid(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{1, 1, 2, 3, 9, 20}), 1, 5).
			Filter(func(sizes []int) bool { return product(sizes) <= 400 }).Draw(t, "sizes")
		axes := []string{"n", "a", "b", "c", "d"}[:len(sizes)]
		tests := strings.Split("ABCDEFGHIJ", "")[:rapid.SampledFrom([]int{1, 2, 4, 10}).Draw(t, "tests")]
		d := newDataset(gridTables(axes, sizes, tests, halfPower))

		parts := rapid.Permutation(append([]string{"test", "alpha", "", "", "", ""}, axes...)).Draw(t, "parts")
		kinds := []string{kindPower, kindLine, kindRate, kindQQ, kindCorrelation, kindTable}
		r := request{maxSheets: 3, suggested: rapid.Bool().Draw(t, "suggested"), Figure: design.Figure{
			Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), X: parts[0], Colour: parts[1],
			Panels: slices.DeleteFunc(parts[2:4], func(name string) bool { return name == "" }),
		}}
		figures, err := d.figures([]request{r})
		if err != nil || len(figures) == 0 || len(figures) > r.maxSheets {
			t.Fatalf("%d sheets, error %v", len(figures), err)
		}
		drawn := map[*power.Summary]bool{}
		for _, f := range figures {
			checkSheet(t, f.sheet)
			for _, r := range f.rows {
				if drawn[r.Summary] {
					t.Fatalf("%+v is on two sheets", r.Subject)
				}
				drawn[r.Summary] = true
			}
		}
		complete := len(drawn) == len(d.rows)
		if complete != (figures[0].note == "") {
			t.Fatalf("%d of %d rows are drawn, and the note is %q", len(drawn), len(d.rows), figures[0].note)
		}
		width := figures[0].draw(&details{}).Width()
		if !(width < 1000) {
			t.Fatalf("the sheet is %g points wide", width)
		}
	})
}

func checkSheet(t *rapid.T, s sheet) {
	count := len(s.split(nil, s.panels...))
	if count > 24 {
		t.Fatalf("%d panels", count)
	}
	places := append([]int{s.x, s.colour, s.marker}, s.panels...)
	if s.Kind == kindCorrelation {
		places = append(places, s.test)
	}
	for _, rows := range s.split(s.rows, places...) {
		if len(rows) > 1 {
			t.Fatalf("%+v and %+v are in one place", rows[0].Subject, rows[1].Subject)
		}
	}
}

func TestFiltersAndNames(t *testing.T) {
	d := newDataset(gridTables([]string{"n"}, []int{3}, []string{"motif:edge", "motif:paw", "motif2"}, halfPower))
	figures, err := d.figures(d.requests([]design.Figure{
		{Kind: kindPower, Tests: []string{"motif"}, Where: map[string][]float64{"n": {1, 3}}},
		{Kind: kindPower, Name: "Power"},
		{Kind: kindTable, Y: "sd", Tests: []string{"motif:paw"}},
	}))
	testkit.NoError(t, err)
	var got []string
	for _, f := range figures {
		got = append(got, fmt.Sprintf("%s %d %s", f.name, len(f.rows), f.subtitle()))
	}
	want := []string{"power_2 4 α\u00a0=\u00a00.05, test: motif", "Power 9 α\u00a0=\u00a00.05", "sd-table 3 test: motif:paw"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNullLeavesAGapInTheCurve(t *testing.T) {
	d := newDataset(gridTables([]string{"n"}, []int{5}, []string{"t"}, func(s *power.Summary) {
		if s.Cell != 3 {
			s.Power = s.Values[0] / 10
		}
	}))
	figures, err := d.figures(d.requests(nil))
	testkit.NoError(t, err)
	var f chart.Figure
	figures[0].drawCurves(&f)
	k := slices.IndexFunc(f.Panels[0].Layers, func(l chart.Layer) bool { _, is := l.(chart.Points); return is })
	points := f.Panels[0].Layers[k].(chart.Points)
	if fmt.Sprint(points.X, points.Y) != "[1 2 3 4 5] [0.1 0.2 NaN 0.4 0.5]" {
		t.Errorf("points at %v, %v", points.X, points.Y)
	}
}

func TestLogSlope(t *testing.T) {
	slope, last := logSlope([]float64{1, 4, 9, 100, 400}, []float64{8, 1, math.NaN(), 0.008, 0})
	testkit.Close(t, "slope", slope, -1.5, 1e-12)
	if last != 3 {
		t.Errorf("the last point is %d, want 3", last)
	}
}

func TestLevelLabels(t *testing.T) {
	for want, values := range map[string][]float64{
		"10^−2.5 10^−2":    {math.Pow(10, -2.5), 0.01},
		"100 1,000 10,000": {100, 1000, 10000},
		"−0.5 0 0.3333":    {-0.5, 0, 1.0 / 3},
		"1 1.000001":       {1, 1.000001},
	} {
		got := strings.Join(levelLabels(values), " ")
		if got != want {
			t.Errorf("labels of %v are %s, want %s", values, got, want)
		}
	}
}

func TestHistogramAndLawAreDensities(t *testing.T) {
	const count = 100_000
	normal := func(x float64) float64 { return math.Exp(-x*x/2) / math.Sqrt(2*math.Pi) }
	random, h := rand.New(rand.NewPCG(3, 4)), newHistogram(0, 1, count)
	for range count {
		h.add([]float64{random.NormFloat64(), math.NaN()})
	}
	bars, _ := h.bars()
	for k, height := range bars.Heights {
		want := count * (gof.Normal.CDF(bars.Edges[k+1]) - gof.Normal.CDF(bars.Edges[k]))
		got := height * h.width * count
		if want > 20 && math.Abs(got-want) > 4.5*math.Sqrt(want) {
			t.Errorf("the bar from %.2f holds %.0f, want %.0f", bars.Edges[k], got, want)
		}
	}
	var q power.Quantiles
	for percent := 1.0; percent < 100; percent++ {
		q.Prob, q.Theoretical = append(q.Prob, percent/100), append(q.Theoretical, gof.Normal.Quantile(percent/100))
	}
	law := lawDensity(q, 1)
	for k := range len(q.Prob) - 1 {
		testkit.Close(t, "density", law.Y[k], normal(law.X[k]), 0.02)
	}
}
