package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/power"
)

// twoSeeds returns manifests that share no work.
func twoSeeds(t *testing.T) (first, second Manifest) {
	study := newStudy(t, 12, 2, 20, "degree")
	first = manifestOf(t, study)
	study.Seed++
	return first, manifestOf(t, study)
}

// prune also checks that a dry run tells the truth, and that so does the real one.
func prune(t *testing.T, dir string, o PruneOptions) *Pruned {
	t.Helper()
	size := func() (bytes int64) {
		for _, path := range filesUnder(dir) {
			bytes += sizeOf(path)
		}
		return bytes
	}
	before := size()
	promised := testkit.Must(Prune(t.Context(), dir, PruneOptions{o.All, o.Earlier, true}))
	pruned := testkit.Must(Prune(t.Context(), dir, o))
	if !slices.Equal(pruned.Removed, promised.Removed) || pruned.Freed() != before-size() {
		t.Errorf("%d bytes went; promised %v, and reported %v", before-size(), promised, pruned)
	}
	return pruned
}

func earlierDirs(dir string) []string {
	return testkit.Must(filesWhere(filepath.Join(dir, earlierFolder), generatedName.MatchString))
}

func wantComputed(t *testing.T, dir string, m Manifest, want int) {
	t.Helper()
	count := testkit.Must(runCounting(t.Context(), dir, m, power.Options{}))
	if count != want {
		t.Errorf("%d replicates were computed, want %d", count, want)
	}
	sameTables(t, dir, finished(t, m))
}

func TestPruneRemovesWhatIsHeldTwice(t *testing.T) {
	both, one := manifestOf(t, smallStudy(t)), manifestOf(t, newStudy(t, 12, 3, 200, "degree"))
	dir := finished(t, one)
	wantComputed(t, dir, both, 800)
	prune(t, dir, PruneOptions{})
	if earlierDirs(dir) != nil {
		t.Error("the tables of one test stayed, though the checkpoints of both hold their results")
	}
	wantComputed(t, dir, one, 0)
	prune(t, dir, PruneOptions{})
	sameTables(t, earlierDirs(dir)[0], finished(t, both))
	wantComputed(t, dir, one, 0)
	wantComputed(t, dir, both, 800)
	prune(t, dir, PruneOptions{All: true})
	sameTables(t, dir, finished(t, both))
	if logsOf(dir) != nil {
		t.Error("checkpoints are left")
	}
}

func TestTheLastTablesGoOnlyOnRequest(t *testing.T) {
	first, second := twoSeeds(t)
	dir := finished(t, first)
	prune(t, dir, PruneOptions{All: true})
	wantComputed(t, dir, second, 60)
	for _, o := range []PruneOptions{{}, {All: true}} {
		kept := prune(t, dir, o).LastCopies
		sameTables(t, kept[0].Path, finished(t, first))
	}
	prune(t, dir, PruneOptions{Earlier: true})
	if exists(filepath.Join(dir, earlierFolder)) {
		t.Error("the earlier tables stayed")
	}
	sameTables(t, dir, finished(t, second))
}

func TestTheLastCheckpointsGoOnlyOnRequest(t *testing.T) {
	first, second := twoSeeds(t)
	dir := t.TempDir()
	testkit.NoError(t, run(t.Context(), dir, first, power.Options{Shard: power.Shard{Index: 1, Count: 1}}))
	wantComputed(t, dir, second, 60)
	prune(t, dir, PruneOptions{})
	wantComputed(t, dir, first, 0)

	// Damaged tables are no copy either.
	for _, earlier := range earlierDirs(dir) {
		_ = os.Truncate(filepath.Join(earlier, "replicates.parquet"), 100) // only one has tables
	}
	prune(t, dir, PruneOptions{})
	wantComputed(t, dir, second, 0)
	prune(t, dir, PruneOptions{Earlier: true})
	wantComputed(t, dir, first, 60)
}

func TestCheckpointsStayBesideDamagedTables(t *testing.T) {
	m, _ := twoSeeds(t)
	m.Output.Copies = []string{"csv"}
	truncate := func(path string) error { return os.Truncate(path, sizeOf(path)/2) }
	flipBit := func(path string) error {
		data := testkit.Must(os.ReadFile(path))
		data[40] ^= 1
		return os.WriteFile(path, data, 0o666)
	}
	for _, c := range []struct {
		name  string
		spoil func(path string) error
		plain bool // without reading it all
	}{
		{"replicates.parquet", truncate, true}, {"quantiles.parquet", os.Remove, true},
		{"replicates.parquet", flipBit, false}, {"summary.csv", truncate, false},
	} {
		dir := finished(t, m)
		testkit.NoError(t, c.spoil(filepath.Join(dir, c.name)))
		if c.plain {
			testkit.ErrorWith(t, checkTables(dir, m.Output), c.name)
		}
		_, err := Prune(t.Context(), dir, PruneOptions{All: true, Earlier: true})
		testkit.ErrorWith(t, err, "the only copy", c.name)
		wantComputed(t, dir, m, 0)
	}
}

// withData gives a manifest a data file, and returns the name of its copy.
func withData(t *testing.T, m *Manifest, text string) string {
	source := filepath.Join(t.TempDir(), "p.csv")
	writeText(t, source, text)
	hash := sha256.Sum256([]byte(text))
	name := fmt.Sprintf("data/%x/p.csv", hash[:6])
	m.Files = map[string]string{name: source}
	m.Design += "p: " + name + "\n"
	return name
}

func TestDataCopiesAreKnownByTheirContents(t *testing.T) {
	first, second := twoSeeds(t)
	name := withData(t, &first, "0.1")
	dir := finished(t, first)
	copied := filepath.Join(dir, name)
	writeText(t, copied, "0.2")
	f := testkit.Must(Inspect(dir))
	if !slices.Equal(f.ChangedData(), []string{copied}) {
		t.Errorf("the changed data is %v", f.ChangedData())
	}
	testkit.NoError(t, f.Close())
	wantComputed(t, dir, first, 0)

	wantComputed(t, dir, second, 60)
	prune(t, dir, PruneOptions{})
	wantText(t, copied, "0.1")
	prune(t, dir, PruneOptions{Earlier: true})
	if exists(copied) {
		t.Error("a copy that no design names stayed")
	}
	wantText(t, EditedFiles(dir)[0], "0.2")
}

func TestAnUnreadableLogIsNotTakenForDamaged(t *testing.T) {
	m, _ := twoSeeds(t)
	dir := finished(t, m)
	c := testkit.Must(openCheckpoints(filepath.Join(dir, workFolder)))
	testkit.NoError(t, os.Remove(logsOf(dir)[0]))
	_, err := c.soundEntries()
	testkit.ErrorWith(t, err, "cannot read")
}
