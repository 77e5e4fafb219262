package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"simstudy/power"
)

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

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
	check(t, os.WriteFile(path, []byte("mine"), 0o666))
	refused(t, run(t.Context(), dir, manifestOf(t, smallStudy(t)), power.Options{}), "that simstudy did not write, such as summary.parquet")
	_, err := Prune(t.Context(), dir, PruneOptions{})
	refused(t, err, "not a study's folder")
	if len(must(os.ReadDir(dir))) != 1 || !holds(path, []byte("mine")) {
		t.Error("the folder was changed")
	}
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	m := manifestOf(t, smallStudy(t))
	dir := finished(t, m)
	check(t, os.WriteFile(filepath.Join(dir, manifestFile), []byte(`{"format": 2, "plan": []}`), 0o666))
	refused(t, run(t.Context(), dir, m, power.Options{}), "format version 2")
}

func TestWhoMayWorkSideBySide(t *testing.T) {
	dir, m, other := t.TempDir(), manifestOf(t, smallStudy(t)), manifestOf(t, newStudy(t, 5, 1, 5, "degree"))
	shard := power.Options{Shard: power.Shard{Index: 1, Count: 2}}
	whole := must(Create(dir, m, power.Shard{}))
	refused(t, run(t.Context(), dir, m, power.Options{}), "in use by process")
	refused(t, run(t.Context(), dir, m, shard), "in use by process")
	refused(t, merge(t, dir), "in use by process")
	check(t, whole.Close())

	merging := must(Open(dir))
	check(t, errors.Join(run(t.Context(), dir, m, shard), merging.Close()))

	second := must(Create(dir, m, power.Shard{Index: 2, Count: 2}))
	check(t, run(t.Context(), dir, m, shard))
	refused(t, run(t.Context(), dir, other, shard), "the design has changed, and "+dir+" is in use by shard 2/2")
	_, err := Prune(t.Context(), dir, PruneOptions{})
	refused(t, err, "in use by shard 2/2")
	check(t, second.Close())

	// A shard on another machine counts until its mark is old.
	mark := filepath.Join(dir, workFolder, "far"+markSuffix)
	check(t, os.WriteFile(mark, must(json.Marshal(Runner{Host: "far away", Shard: shard.Shard})), 0o666))
	refused(t, run(t.Context(), dir, other, shard), "far away")
	check(t, os.Chtimes(mark, time.Time{}, time.Now().Add(-2*markLife)))
	check(t, run(t.Context(), dir, other, shard))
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
		check(t, group.Wait())
		if missing := must(MissingShards(dir, m.Plan, 8)); !slices.Equal(missing, []int{3, 7}) || !errors.Is(merge(t, dir), ErrIncomplete) {
			t.Errorf("the missing shards are %v", missing)
		}
		elsewhere := t.TempDir()
		check(t, errors.Join(runShard(dir, 3), runShard(elsewhere, 7)))
		refused(t, merge(t, dir, finished(t, manifestOf(t, newStudy(t, 12, 3, 7, "degree")))), "they have 200 and 7 replicates")
		check(t, merge(t, dir, elsewhere))
		sameTables(t, dir, want)
	}
}

func TestAChangedDesignKeepsTheOldUntilPruned(t *testing.T) {
	first, second := manifestOf(t, smallStudy(t)), manifestOf(t, newStudy(t, 12, 3, 200, "degree"))
	dir := finished(t, first)
	f := must(Create(dir, second, power.Shard{}))
	check(t, f.Close())
	if _, err := Read(dir); err == nil || !f.Earlier.SameTables(first.Plan) {
		t.Error("the old tables are beside the new design")
	}
	sameTables(t, f.EarlierDir, finished(t, first))
	computes := func(m Manifest, want int) {
		t.Helper()
		if count := must(runCounting(t.Context(), dir, m, power.Options{})); count != want {
			t.Errorf("%d replicates were computed, want %d", count, want)
		}
		sameTables(t, dir, finished(t, m))
	}
	computes(first, 0)
	computes(second, 0)

	before, promised := sizeOf(dir), must(Prune(t.Context(), dir, PruneOptions{DryRun: true}))
	if freed := must(Prune(t.Context(), dir, PruneOptions{})); freed != promised || freed != before-sizeOf(dir) || exists(f.EarlierDir) {
		t.Errorf("%d bytes went, of %d promised and %d reported", before-sizeOf(dir), promised, freed)
	}
	computes(second, 0)
	computes(first, 600)
	must(Prune(t.Context(), dir, PruneOptions{All: true}))
	if sameTables(t, dir, finished(t, first)); logsOf(dir) != nil {
		t.Error("checkpoints are left")
	}
}

func TestPartialTablesSaySo(t *testing.T) {
	dir, m := t.TempDir(), manifestOf(t, smallStudy(t))
	check(t, run(t.Context(), dir, m, power.Options{Shard: power.Shard{Index: 1, Count: 2}}))
	writePartial := func() {
		f := must(Open(dir))
		must(f.WritePartialTables(t.Context(), 1))
		check(t, f.Close())
	}
	if writePartial(); !must(Read(dir)).Partial {
		t.Error("the tables are not marked")
	}
	_, err := Prune(t.Context(), dir, PruneOptions{All: true})
	refused(t, err, "the only copy")

	check(t, run(t.Context(), dir, m, power.Options{}))
	check(t, os.Remove(logsOf(dir)[0]))
	writePartial()
	sameTables(t, dir, finished(t, m))
}
