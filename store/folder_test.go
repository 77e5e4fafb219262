package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"simstudy/internal/testkit"
	"simstudy/power"
)

func merge(t *testing.T, dir string, others ...string) (err error) {
	f, err := Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	for _, other := range others {
		if err := f.Absorb(other); err != nil {
			return err
		}
	}
	_, err = f.WriteTables(t.Context(), 1)
	return err
}

func TestAForeignFolderIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "summary.parquet")
	testkit.NoError(t, os.WriteFile(path, []byte("mine"), 0o666))
	testkit.ErrorWith(t, run(t.Context(), dir, manifestOf(t, smallStudy(t)), power.Options{}), "that simstudy did not write, such as summary.parquet")
	_, err := Prune(t.Context(), dir, PruneOptions{})
	testkit.ErrorWith(t, err, "not a study's folder")
	if len(testkit.Must(os.ReadDir(dir))) != 1 || !holds(path, []byte("mine")) {
		t.Error("the folder was changed")
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	m := manifestOf(t, smallStudy(t))
	dir := finished(t, m)
	testkit.NoError(t, os.WriteFile(filepath.Join(dir, manifestFile), []byte(`{"format": 2, "plan": []}`), 0o666))
	testkit.ErrorWith(t, run(t.Context(), dir, m, power.Options{}), "format version 2")
}

func TestWhoMayWorkSideBySide(t *testing.T) {
	dir, m, other := t.TempDir(), manifestOf(t, smallStudy(t)), manifestOf(t, newStudy(t, 5, 1, 5, "degree"))
	shard := power.Options{Shard: power.Shard{Index: 1, Count: 2}}
	whole := testkit.Must(Create(dir, m, power.Shard{}))
	testkit.ErrorWith(t, run(t.Context(), dir, m, power.Options{}), "in use by process")
	testkit.ErrorWith(t, run(t.Context(), dir, m, shard), "in use by process")
	testkit.ErrorWith(t, merge(t, dir), "in use by process")
	testkit.NoError(t, whole.Close())

	merging := testkit.Must(Open(dir))
	testkit.NoError(t, errors.Join(run(t.Context(), dir, m, shard), merging.Close()))

	second := testkit.Must(Create(dir, m, power.Shard{Index: 2, Count: 2}))
	testkit.NoError(t, run(t.Context(), dir, m, shard))
	testkit.ErrorWith(t, run(t.Context(), dir, other, shard), "the design has changed, and "+dir+" is in use by shard 2/2")
	_, err := Prune(t.Context(), dir, PruneOptions{})
	testkit.ErrorWith(t, err, "in use by shard 2/2")
	testkit.NoError(t, second.Close())

	// A shard on another machine counts until its mark is old.
	mark := filepath.Join(dir, workFolder, "far"+markSuffix)
	testkit.NoError(t, os.WriteFile(mark, testkit.Must(json.Marshal(Runner{Host: "far away", Shard: shard.Shard})), 0o666))
	testkit.ErrorWith(t, run(t.Context(), dir, other, shard), "far away")
	testkit.NoError(t, os.Chtimes(mark, time.Time{}, time.Now().Add(-2*markLife)))
	testkit.NoError(t, run(t.Context(), dir, other, shard))
}

func TestShardsStartTogetherAndMerge(t *testing.T) {
	m := manifestOf(t, smallStudy(t))
	m.Shards = 8
	want := finished(t, m)
	for _, dir := range []string{filepath.Join(t.TempDir(), "new"), finished(t, manifestOf(t, newStudy(t, 5, 1, 5, "degree")))} {
		runShard := func(dir string, index int) error {
			return run(t.Context(), dir, m, power.Options{Shard: power.Shard{Index: index, Count: 8}})
		}
		var group errgroup.Group
		for _, index := range []int{1, 2, 4, 5, 6, 8} {
			group.Go(func() error { return runShard(dir, index) })
		}
		testkit.NoError(t, group.Wait())
		missing := testkit.Must(MissingShards(dir, m.Plan, 8))
		if !slices.Equal(missing, []int{3, 7}) || !errors.Is(merge(t, dir), ErrIncomplete) {
			t.Errorf("the missing shards are %v", missing)
		}
		elsewhere := t.TempDir()
		testkit.NoError(t, errors.Join(runShard(dir, 3), runShard(elsewhere, 7)))
		testkit.ErrorWith(t, merge(t, dir, finished(t, manifestOf(t, newStudy(t, 12, 3, 7, "degree")))), "they have 200 and 7 replicates")
		testkit.NoError(t, merge(t, dir, elsewhere))
		sameTables(t, dir, want)
		if len(earlierDirs(dir)) > 1 || EditedFiles(dir) != nil {
			t.Errorf("the shards disagreed about the old outputs: %v", filesUnder(dir))
		}
	}
}

func TestAChangedDesignKeepsTheOld(t *testing.T) {
	first, second := manifestOf(t, smallStudy(t)), manifestOf(t, newStudy(t, 12, 3, 200, "degree"))
	dir := finished(t, first)
	f := testkit.Must(Create(dir, second, power.Shard{}))
	testkit.NoError(t, f.Close())
	if _, err := Read(dir); err == nil || !f.Earlier.SameTables(first.Plan) {
		t.Error("the old tables are beside the new design")
	}
	sameTables(t, f.EarlierDir, finished(t, first))
	wantComputed(t, dir, first, 0)
	wantComputed(t, dir, second, 0)
}

// Where locks hold on one machine only, a run elsewhere shows by its mark alone.
func TestARunOnAnotherMachineIsRespected(t *testing.T) {
	m, _ := twoSeeds(t)
	dir := finished(t, m)
	mark := filepath.Join(dir, workFolder, "far"+markSuffix)
	writeText(t, mark, `{"Host": "far away", "PID": 7}`)
	_, err := Prune(t.Context(), dir, PruneOptions{All: true})
	for _, err := range []error{err, merge(t, dir), run(t.Context(), dir, m, power.Options{})} {
		testkit.ErrorWith(t, err, "in use by process 7 on far away")
	}
	testkit.NoError(t, os.Chtimes(mark, time.Time{}, time.Now().Add(-2*markLife)))
	wantComputed(t, dir, m, 0)
}

func TestFewLogsAreOpenAtOnce(t *testing.T) {
	const shards = 3 * maxOpenFiles
	dir, m := t.TempDir(), manifestOf(t, newStudy(t, 12, 1, 100*shards, "degree"))
	for index := range shards {
		testkit.NoError(t, run(t.Context(), dir, m, power.Options{Shard: power.Shard{Index: index + 1, Count: shards}}))
	}
	f := testkit.Must(Open(dir))
	testkit.Must(f.WriteTables(t.Context(), 4))
	if len(f.logs) <= 2*maxOpenFiles || len(f.reader.files) > maxOpenFiles {
		t.Errorf("%d of %d logs are open", len(f.reader.files), len(f.logs))
	}
	testkit.NoError(t, f.Close())
	sameTables(t, dir, finished(t, m))
}

func TestPartialTablesSaySo(t *testing.T) {
	dir, m := t.TempDir(), manifestOf(t, smallStudy(t))
	testkit.NoError(t, run(t.Context(), dir, m, power.Options{Shard: power.Shard{Index: 1, Count: 2}}))
	writePartial := func() {
		f := testkit.Must(Open(dir))
		testkit.Must(f.WritePartialTables(t.Context(), 1))
		testkit.NoError(t, f.Close())
	}
	writePartial()
	if !testkit.Must(Read(dir)).Partial {
		t.Error("the tables are not marked")
	}
	_, err := Prune(t.Context(), dir, PruneOptions{All: true})
	testkit.ErrorWith(t, err, "the only copy")

	testkit.NoError(t, run(t.Context(), dir, m, power.Options{}))
	testkit.NoError(t, os.Remove(logsOf(dir)[0]))
	writePartial()
	sameTables(t, dir, finished(t, m))
}
