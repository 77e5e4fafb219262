package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"simstudy/internal/durable"
	"simstudy/internal/testkit"
	"simstudy/power"
	"simstudy/stream"
)

var errDiskFull = errors.New("the disk is full")

// A faultyDisk fails at one operation, and for good if it is full.
type faultyDisk struct {
	failAt int64
	full   bool
	count  atomic.Int64
}

func (d *faultyDisk) fault() error {
	count := d.count.Add(1)
	if count == d.failAt || d.full && count > d.failAt {
		return errDiskFull
	}
	return nil
}

// during makes every write of f go to the faulty disk.
func (d *faultyDisk) during(f func() error) error {
	create, rename := durable.Create, durable.Rename
	defer func() { durable.Create, durable.Rename = create, rename }()
	durable.Create = func(path string) (durable.File, error) {
		if err := d.fault(); err != nil {
			return nil, err
		}
		file, err := create(path)
		return faultyFile{file, d}, err
	}
	durable.Rename = func(from, to string) error {
		if err := d.fault(); err != nil {
			return err
		}
		return rename(from, to)
	}
	return f()
}

type faultyFile struct {
	durable.File
	disk *faultyDisk
}

func (f faultyFile) Write(data []byte) (int, error) {
	if err := f.disk.fault(); err != nil {
		half, _ := f.File.Write(data[:len(data)/2])
		return half, err
	}
	return f.File.Write(data)
}

func (f faultyFile) Sync() error  { return f.disk.fault() }
func (f faultyFile) Close() error { return errors.Join(f.File.Close(), f.disk.fault()) }

// everyFault fails each write of an action in turn, in a copy of a folder. Each
// failure must be reported, and leave a folder that passes the check.
func everyFault(t *testing.T, from string, action func(dir string) error, afterwards func(dir string)) (writes int64) {
	t.Helper()
	for failAt := int64(1); ; failAt++ {
		dir, disk := t.TempDir(), &faultyDisk{failAt: failAt, full: failAt%2 == 0}
		testkit.NoError(t, os.CopyFS(dir, os.DirFS(from)))
		err := disk.during(func() error { return action(dir) })
		if disk.count.Load() < failAt {
			testkit.NoError(t, err)
			return failAt - 1
		}
		if !errors.Is(err, errDiskFull) {
			t.Fatalf("write %d failed, and the error is %v", failAt, err)
		}
		afterwards(dir)
	}
}

func TestEveryFailedWriteIsReportedAndHarmless(t *testing.T) {
	study := newStudy(t, 12, 2, 20, "degree", "degree-variance")
	old := manifestOf(t, study)
	study.Seed++
	m := manifestOf(t, study)
	m.Output.Copies = []string{"arrow", "csv"}
	want := finished(t, m)
	runIn := func(dir string) error { return run(t.Context(), dir, m, power.Options{Workers: 1}) }
	writes := everyFault(t, finished(t, old), runIn, func(dir string) {
		if results, err := Read(dir); err == nil && !holds(DesignPath(dir), []byte(results.Design)) {
			t.Fatal("the tables are not those of the design beside them")
		}
		testkit.NoError(t, (&faultyDisk{}).during(func() error { return runIn(dir) }))
		sameTables(t, dir, want)
	})
	if writes < 15*5 {
		t.Errorf("only %d writes were tried, and 15 tables take 5 each", writes)
	}
}

func TestFailedPruningAndMergingLoseNothing(t *testing.T) {
	m := manifestOf(t, newStudy(t, 12, 2, 20, "degree"))
	mixed := finished(t, manifestOf(t, smallStudy(t)))
	current := manifestOf(t, newStudy(t, 12, 3, 200, "degree"))
	testkit.NoError(t, run(t.Context(), mixed, current, power.Options{}))
	writes := everyFault(t, mixed, func(dir string) error {
		_, err := Prune(t.Context(), dir, PruneOptions{Earlier: true})
		return err
	}, func(dir string) {
		count := testkit.Must(runCounting(t.Context(), dir, current, power.Options{}))
		if count != 0 {
			t.Errorf("%d replicates were lost", count)
		}
	})
	first, second, want := t.TempDir(), t.TempDir(), finished(t, m)
	testkit.NoError(t, run(t.Context(), first, m, power.Options{Shard: power.Shard{Index: 1, Count: 2}}))
	testkit.NoError(t, run(t.Context(), second, m, power.Options{Shard: power.Shard{Index: 2, Count: 2}}))
	writes += everyFault(t, first, func(dir string) error { return merge(t, dir, second) }, func(dir string) {
		testkit.NoError(t, merge(t, dir, second))
		sameTables(t, dir, want)
	})
	if writes < 40 {
		t.Errorf("only %d writes were tried", writes)
	}
}

func TestDamageCostsOnlyTheRecordsItTouches(t *testing.T) {
	m := manifestOf(t, newStudy(t, 12, 6, 20, "degree"))
	want, random := finished(t, m), stream.New(1, "damage").Rand()
	whole := testkit.Must(os.ReadFile(logsOf(want)[0]))
	for trial := range 40 {
		data, at, most := bytes.Clone(whole), random.IntN(len(whole)), 20
		switch trial % 5 {
		case 0:
			data, most = data[:at], 120
		case 1:
			data[at] ^= 1 << random.IntN(8)
		case 2:
			data[trial%headerSize] ^= 1
		case 3:
			data, most = slices.Delete(data, at, at+1), 40
		case 4:
			copy(data[at:], bytes.Repeat([]byte{0x55}, 100))
			most = 40
		}
		dir := t.TempDir()
		testkit.NoError(t, os.CopyFS(dir, os.DirFS(want)))
		testkit.NoError(t, os.WriteFile(logsOf(dir)[0], data, 0o666))
		count := testkit.Must(runCounting(t.Context(), dir, m, power.Options{}))
		if count < 20 || count > most {
			t.Errorf("trial %d, at byte %d: %d replicates were computed again", trial, at, count)
		}
		sameTables(t, dir, want)
	}
}

func TestADamagedManifestLosesNoWork(t *testing.T) {
	m := manifestOf(t, smallStudy(t))
	want := finished(t, m)
	for _, spoil := range []func(path string) error{os.Remove, func(path string) error { return os.Truncate(path, 50) }} {
		dir := finished(t, m)
		testkit.NoError(t, spoil(filepath.Join(dir, manifestFile)))
		if _, err := Inspect(dir); err == nil {
			t.Error("the damage went unnoticed")
		}
		count := testkit.Must(runCounting(t.Context(), dir, m, power.Options{}))
		if count != 0 {
			t.Errorf("%d replicates were computed again", count)
		}
		sameTables(t, dir, want)
	}
}

func FuzzLog(f *testing.F) {
	record := []byte("a record")
	framed := append(entryFor(recordID{power.Key{1}, power.Range{From: 3, To: 9}}, record).appendHeader(nil), record...)
	f.Add([]byte(magic))
	f.Add(framed[:headerSize-1])
	f.Fuzz(func(t *testing.T, junk []byte) {
		dir := t.TempDir()
		testkit.NoError(t, os.WriteFile(filepath.Join(dir, "a"+logSuffix), slices.Concat(junk, framed, junk), 0o666))
		c := testkit.Must(openCheckpoints(dir))
		defer func() { testkit.NoError(t, c.close()) }()
		// Only junk with a sound header of its own can hide the record.
		found := c.Ranges(power.Key{1})
		if len(found) == 1 {
			got := testkit.Must(c.Load(power.Key{1}, found[0], nil))
			if !bytes.Equal(got, record) {
				t.Errorf("got %q", got)
			}
		} else if !bytes.Contains(junk, framed[:headerSize]) {
			t.Errorf("found %v", found)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add(testkit.Must(manifestOf(f, smallStudy(f)).marshal()))
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := parseManifest(text)
		if err != nil {
			return
		}
		status, err := m.Plan.Status(power.NewMemory())
		if err != nil || len(status) == 0 || status[0].Saved != 0 {
			t.Errorf("status %v, error %v", status, err)
		}
		if _, err := m.Plan.MissingShards(power.NewMemory(), min(m.Shards, 3)); err != nil {
			t.Error(err)
		}
	})
}
