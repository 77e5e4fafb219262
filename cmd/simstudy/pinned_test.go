package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
	"simstudy/store"
)

// These tests pin what users have saved or published: the keys of saved work, and
// the figures for every model, fit and calibration. They show that a change leaves
// results alone, and other tests show that the results are right. A change that
// needs -update also needs a line in the changelog.
var update = flag.Bool("update", false, "rewrite the pinned results in testdata/pinned")

var pinnedDir = filepath.Join(testenv.Root(), "cmd", "simstudy", "testdata", "pinned")

func TestPinnedStudies(t *testing.T) {
	for _, design := range testkit.Must(filepath.Glob(filepath.Join(pinnedDir, "*.yaml"))) {
		name := strings.TrimSuffix(filepath.Base(design), ".yaml")
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			simstudy(t, "run", design, "-o", root, "--no-report", "--tables", "csv")
			dir := filepath.Join(root, name)
			summary := testkit.Must(os.ReadFile(filepath.Join(dir, "summary.csv")))
			checkPinned(t, name, savedKeys(t, dir)+string(summary))
		})
	}
}

// savedKeys lists the key of each test in each cell of a study's folder.
func savedKeys(t *testing.T, dir string) string {
	folder := testkit.Must(store.Open(dir))
	var text strings.Builder
	for i, cell := range folder.Plan.AllCells() {
		for _, test := range cell.Tests {
			fmt.Fprintf(&text, "cell %d, %s: key-%x\n", i+1, test.Rows[0], test.Key[:])
		}
	}
	testkit.NoError(t, folder.Close())
	return text.String()
}

func TestPinnedNetworks(t *testing.T) {
	const karate = " edges.csv --nodes nodes.csv "
	for name, line := range map[string]string{
		"test-er":       "test" + karate + "--draws 99 --format json",
		"test-logistic": "test" + karate + "--draws 99 --format csv --covariates same(club)",
		"test-labels":   "test" + karate + "--draws 99 --labels club",
		"test-blocks":   "test" + karate + "--draws 99 --blocks 1..3",
		"test-given":    "test" + karate + "--draws 99 --format csv --h0 given-er.json",
		"fit-blocks":    "fit" + karate + "--h0 sbm",
		"reveal":        "reveal" + karate + "--missing same(club),sum(?) --tests degree --draws 99 --replicates 100 --format json",
	} {
		t.Run(name, func(t *testing.T) {
			command := exec.Command("simstudy", strings.Fields(line)...)
			command.Dir = t.TempDir()
			testkit.NoError(t, os.CopyFS(command.Dir, os.DirFS(pinnedDir)))
			testkit.NoError(t, os.CopyFS(command.Dir, os.DirFS(filepath.Join(testenv.Root(), "examples", "karate"))))
			checkPinned(t, name, string(testkit.Must(command.Output())))
		})
	}
}

func TestFormat1IsNotComputedAgain(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "format1")
	testkit.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "store", "testdata", "format1"))))
	output := simstudy(t, "run", filepath.Join(dir, "design.yaml"), "-o", root, "--no-report")
	if !strings.Contains(output, "found all the work already done") {
		t.Errorf("saved work was computed again:\n%s", output)
	}
}

// checkPinned compares a text with the saved one. Numbers may differ by as much as they do between processors.
func checkPinned(t *testing.T, name, got string) {
	path := filepath.Join(pinnedDir, name+".txt")
	if *update {
		testkit.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	gotLines := strings.Split(got, "\n")
	wantLines := strings.Split(string(testkit.Must(os.ReadFile(path))), "\n")
	if len(gotLines) != len(wantLines) {
		t.Fatalf("got %d lines, want %d:\n%s", len(gotLines), len(wantLines), got)
	}
	for i, want := range wantLines {
		if !slices.EqualFunc(word.FindAllString(gotLines[i], -1), word.FindAllString(want, -1), sameWord) {
			t.Errorf("line %d:\ngot  %s\nwant %s", i+1, gotLines[i], want)
		}
	}
}

var word = regexp.MustCompile(`[\w.+-]+|\S`)

func sameWord(a, b string) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return a == b || xErr == nil && yErr == nil && math.Abs(x-y) <= 1e-6*(1+math.Abs(y))
}
