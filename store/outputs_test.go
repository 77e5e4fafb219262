package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"simstudy/internal/durable"
	"simstudy/internal/testkit"
)

func writeText(t *testing.T, path, text string) {
	t.Helper()
	testkit.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	testkit.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if !holds(path, []byte(want)) {
		t.Errorf("%s does not hold %q", path, want)
	}
}

func TestOutputsReplaceOnlyTheirOwn(t *testing.T) {
	dir := t.TempDir()
	const name = "figures/a b.svg"
	path := filepath.Join(dir, name)
	write := func(text string) {
		testkit.NoError(t, testkit.Must(OpenOutputs(dir)).Write(name, durable.Bytes([]byte(text))))
		wantText(t, path, text)
	}
	writeText(t, path, "mine")
	write("first")
	write("again")
	writeText(t, path, "AGAIN")
	testkit.NoError(t, testkit.Must(OpenOutputs(dir)).Remove(name))
	write("third")
	testkit.NoError(t, testkit.Must(OpenOutputs(dir)).Remove(name))
	wantText(t, filepath.Join(dir, "figures", "a b.edited.svg"), "mine")
	wantText(t, filepath.Join(dir, "figures", "a b.edited-2.svg"), "AGAIN")
	if len(EditedFiles(dir)) != 2 || exists(path) {
		t.Errorf("the folder holds %v", filesUnder(dir))
	}
}

func TestTheUsersFilesOutliveEveryCommand(t *testing.T) {
	first, second := twoSeeds(t)
	first.Output.Copies = []string{"csv"}
	dir := finished(t, first)
	names := []string{
		"figures/mine.svg", "report.html", "design.yaml", "summary.csv", "undefined.parquet",
		"work/mine.checkpoint", "work/mine.running", "work/earlier/notes.txt", "data/0123456789ab/mine.csv",
	}
	for _, name := range names {
		writeText(t, filepath.Join(dir, name), name)
	}
	wantComputed(t, dir, second, 60)
	wantText(t, filepath.Join(dir, names[0]), names[0])
	for _, name := range []string{"quantiles.csv", "figures/later.png"} {
		writeText(t, filepath.Join(earlierDirs(dir)[0], name), name)
		names = append(names, name)
	}
	for range 2 {
		prune(t, dir, PruneOptions{All: true, Earlier: true})
	}
	paths := filesUnder(dir)
	for _, name := range names {
		if !slices.ContainsFunc(paths, func(path string) bool { return holds(path, []byte(name)) }) {
			t.Errorf("%s is lost", name)
		}
	}
}

// writeAsVersion02 fills a folder with tables and a report, of which the user has since edited some, and no list.
func writeAsVersion02(t *testing.T, dir string) (edited []string) {
	testkit.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	writeText(t, filepath.Join(dir, drawnFile), "power\n")
	written := testkit.Must(os.Stat(filepath.Join(dir, summaryFile))).ModTime()
	edited = []string{"figures/mine.svg", "figures/power.svg", "summary.csv"}
	for _, name := range append([]string{"figures/power.png", "quantiles.csv", pageFile}, edited...) {
		modified := written
		if slices.Contains(edited, name) {
			modified = written.Add(time.Minute)
		}
		writeText(t, filepath.Join(dir, name), name)
		testkit.NoError(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, modified))
	}
	return edited
}

func TestAFolderWithoutAListIsSortedOutSafely(t *testing.T) {
	dir := t.TempDir()
	older := filepath.Join(dir, earlierFolder, "20270101-120000-abcdefghij")
	edited := writeAsVersion02(t, dir)
	writeAsVersion02(t, older)
	m, _ := twoSeeds(t)
	wantComputed(t, dir, m, 60)
	prune(t, dir, PruneOptions{})
	for _, earlier := range earlierDirs(dir) {
		if testkit.Must(Read(earlier)).Name != "format1" {
			t.Errorf("%s holds other tables", earlier)
		}
		wantText(t, filepath.Join(earlier, pageFile), pageFile)
		wantText(t, filepath.Join(earlier, "quantiles.csv"), "quantiles.csv")
	}
	prune(t, dir, PruneOptions{Earlier: true})
	for _, name := range edited {
		wantText(t, filepath.Join(dir, name), name)
		wantText(t, filepath.Join(older, name), name)
	}
	if len(earlierDirs(dir)) != 1 || exists(filepath.Join(older, summaryFile)) || exists(filepath.Join(older, "figures", "power.png")) {
		t.Errorf("the folder holds %v", filesUnder(dir))
	}
}
