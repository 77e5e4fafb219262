package report

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"simstudy/design"
	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/power"
	"simstudy/statistic"
	"simstudy/store"
	"simstudy/verdict"
)

const markup = `</script><i id="x">&amp;`

const smallDesign = `
description: '` + markup + `'
replicates: 100
grid: {n: [20, 40], p: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]}
truth: {model: er, p: p}
tests: [degree, {test: degree-variance, name: '` + markup + `'}]
`

func filesIn(t *testing.T, folder string) []string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	testkit.NoError(t, err)
	var names []string
	for _, entry := range entries {
		if entry.Name() != drawnFile {
			names = append(names, entry.Name())
		}
	}
	return names
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing: %s", part)
		}
	}
}

// checkPage checks that a page needs no other file, and shows users' text as text.
func checkPage(t *testing.T, page string) {
	t.Helper()
	found := regexp.MustCompile(`<i |NaN[^(]|ZgotmplZ| src=|url\(|href="http`).FindString(page)
	if found != "" {
		t.Errorf("the page has %q", found)
	}
}

func TestWriteNeedsOnlyTheTablesAndRepeatsItself(t *testing.T) {
	first, second := written(t, smallDesign), t.TempDir()
	for _, name := range filesIn(t, first) {
		if filepath.Ext(name) == ".parquet" {
			testkit.NoError(t, os.WriteFile(filepath.Join(second, name), []byte(readText(t, first, name)), 0o666))
		}
	}
	testkit.NoError(t, Write(t.Context(), second))
	names := filesIn(t, filepath.Join(second, figuresFolder))
	want := strings.Fields("power.pdf power.png power.svg qq.pdf qq.png qq.svg")
	if !slices.Equal(names, want) {
		t.Fatalf("figures are %v, want %v", names, want)
	}
	for _, name := range append(names, "../"+PageFile) {
		if readText(t, first, figuresFolder, name) != readText(t, second, figuresFolder, name) {
			t.Errorf("%s differs", name)
		}
	}
	page := readText(t, first, PageFile)
	checkPage(t, page)
	// At p = 0, two tests are undefined on 100 graphs of each of two sizes.
	wantAll(t, page, "14 cells", "400 undefined results", statistic.NoVariance, "simstudy run design.yaml", "&lt;/script&gt;&lt;i id=")
}

func TestEveryKindOfFigure(t *testing.T) {
	const text = `
replicates: 100
grid: {n: [20, 80], p: 0.3}
truth: {model: er, p: p}
tests: [degree, {test: motif, motifs: [edge, triangle]}]
figures:
  - {kind: rate, y: null_mean, tests: [degree], title: Growth}
  - {kind: table, y: null_mean, tests: [degree]}
  - {kind: line, y: accuracy}
  - {kind: histogram, tests: ["motif:edge"], where: {n: 80}}
  - {kind: correlation, where: {n: 20}}
`
	for _, noReplicates := range []bool{false, true} {
		dir := t.TempDir()
		simulate(t, dir, text, store.Output{NoReplicates: noReplicates})
		testkit.NoError(t, Write(t.Context(), dir))
		svg := func(name string) string { return readText(t, dir, figuresFolder, name+".svg") }
		// The mean of W is (n − 1)p(1 − p), and log(79/19)/log 4 is 1.03.
		wantAll(t, svg("null_mean-rate"), ">Growth<", ">1.03<")
		wantAll(t, svg("null_mean-table"), ">3.99<", ">16.59<")
		wantAll(t, svg("accuracy"), ">no values<")
		wantAll(t, svg("histogram"), ">limit law<")
		if strings.Contains(svg("histogram"), "table of quantiles") != noReplicates {
			t.Errorf("without replicates: %t, but the histogram's note says otherwise", noReplicates)
		}
		tiles := regexp.MustCompile(`>−?[01]\.\d\d<`).FindAllString(svg("correlation"), -1)
		if len(tiles) != 16 {
			t.Errorf("four statistics have the correlations %v", tiles)
		}
	}
}

func TestOldFiguresGoAndOtherFilesStay(t *testing.T) {
	dir := written(t, smallDesign)
	folder := filepath.Join(dir, figuresFolder)
	testkit.NoError(t, os.WriteFile(filepath.Join(folder, "mine.png"), nil, 0o666))
	_, err := writeFigures(t.Context(), testkit.Must(store.OpenOutputs(dir)), figuresFolder, drawnIn(folder), nil)
	testkit.NoError(t, err)
	names := filesIn(t, folder)
	if !slices.Equal(names, []string{"mine.png"}) {
		t.Errorf("figures/ holds %v", names)
	}
}

func TestWriteReportsFailure(t *testing.T) {
	dir := t.TempDir()
	simulate(t, dir, smallDesign, store.Output{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	testkit.NoError(t, os.MkdirAll(filepath.Join(dir, figuresFolder, "qq.pdf", "in the way"), 0o777))
	testkit.ErrorWith(t, Write(t.Context(), dir), "qq.pdf")
}

func TestIndex(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "a #1 50%")
	simulate(t, dir, smallDesign, store.Output{})
	testkit.NoError(t, Write(t.Context(), dir))
	testkit.NoError(t, os.Mkdir(filepath.Join(root, "broken"), 0o777))
	testkit.NoError(t, os.WriteFile(filepath.Join(root, "broken", "summary.parquet"), []byte("cut"), 0o666))
	testkit.NoError(t, Index(root))
	testkit.NoError(t, Index(root)) // it replaces its own
	wantAll(t, readText(t, root, IndexFile),
		`href="./a%20%231%2050%25/report.html"`, `src="./a%20%231%2050%25/figures/power.svg"`, "&lt;/script&gt;", "cannot read")

	testkit.NoError(t, os.WriteFile(filepath.Join(root, IndexFile), []byte("mine"), 0o666))
	if err := Index(root); err == nil || readText(t, root, IndexFile) != "mine" {
		t.Errorf("somebody else's index.html was not left alone: %v", err)
	}
}

func TestHugeSummaryKeepsItsFlaggedRows(t *testing.T) {
	const cells = maxSummaryRows + 10
	d := newDataset(gridTables([]string{"n"}, []int{cells}, []string{"t"}, func(s *power.Summary) {
		s.UnderNull, s.Power = true, 0.05
		if s.Cell == cells {
			s.Power = 0.5
		}
	}))
	table := d.summaryTable(d.checkLevels())
	first := strings.Join(table.Rows[0], " ")
	if table.Omitted != 10 || first != "20010 t level 0.05 0.500 1000" {
		t.Errorf("%d rows left out, and the first is %s", table.Omitted, first)
	}
}

func TestPartialTablesSaySo(t *testing.T) {
	for _, cells := range []int{0, 2} {
		tables := gridTables([]string{"n"}, []int{cells}, []string{"t"}, halfPower)
		tables.Partial = true
		s := &study{dataset: newDataset(tables), design: &design.Design{}}
		figures, err := s.figures(s.requests([]design.Figure{{Kind: kindPower}, {Kind: kindTable}, {Kind: kindCorrelation}}))
		testkit.NoError(t, err)
		var shown []picture
		for _, f := range figures {
			shown = append(shown, newPicture(f.name, f.draw(&details{})))
		}
		var page strings.Builder
		testkit.NoError(t, render(&page, "study.html", s.page(shown)))
		checkPage(t, page.String())
		wantAll(t, page.String(), "These results are partial", "(partial results)")
	}
}

func TestVerdict(t *testing.T) {
	nan := math.NaN()
	row := func(blocks int, z float64) verdict.Row {
		return verdict.Row{Test: "motif:paw", Result: gof.Result{Z: z, Blocks: blocks}, MonteCarloP: 0.25, NullZ: []float64{-1, nan, 0, 1}}
	}
	r := &verdict.Result{
		Network: markup, N: 3, Edges: 2, Notices: []string{markup}, Sentence: "Not rejected.", P: 0.25, Draws: 3, Alpha: 0.05,
		Rows:   []verdict.Row{row(1, 7.25), row(2, -400)},
		Blocks: 2, ChosenBlocks: 2, Candidates: []verdict.Candidate{{Blocks: 1, P: nan}, {Blocks: 2, P: 0.25}},
		Degrees: verdict.Degrees{
			Name:     func(node int) string { return []string{"ann", markup, "cy"}[node] },
			Observed: []int32{1, 5, 1}, Expected: []float64{1, 0.5, 1}, SD: []float64{1, 0.5, 0},
		},
	}
	var page strings.Builder
	testkit.NoError(t, Verdict(&page, r))
	checkPage(t, page.String())
	wantAll(t, page.String(), "Not rejected.", "← z = −400", ">7.25<", ">2*<", "Observed against expected degrees",
		"&amp;amp;</td><td>5</td><td>0.50</td><td>0.50</td><td>9.00</td></tr>\n</tbody>")

	page.Reset()
	testkit.NoError(t, Verdict(&page, &verdict.Result{P: nan, Rows: []verdict.Row{{Test: "degree", Result: gof.Undefined("no edges"), MonteCarloP: nan}}}))
	checkPage(t, page.String())
	wantAll(t, page.String(), "no edges", "none, so the p-values")
}
