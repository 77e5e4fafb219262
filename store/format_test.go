package store

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"simstudy/internal/testkit"
	"simstudy/power"
)

// testdata/format1 is a folder as format version 1 wrote it. Never write it
// again: every later version must still open it.
func TestFormat1Opens(t *testing.T) {
	dir := t.TempDir()
	testkit.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	old := testkit.Must(Read(dir))
	if old.Format != 1 || old.Seed != 9007199254740993 || old.Partial || !holds(DesignPath(dir), []byte(old.Design)) ||
		len(old.Summary) != 20 || len(old.Quantiles) != 10 || len(old.Correlations) != 20 || old.Undefined[0].Count != 4 {
		t.Fatalf("got %+v", old)
	}
	// As pandas reads it.
	if s := old.Summary[0]; s.Test != "degree" || power.Label(old.Axes, s.Values) != "n=10,p=0.03" || s.Power != 1 ||
		math.Abs(s.Mean-6.06) > 1e-12 || math.Abs(s.KS-0.999807) > 1e-6 || !math.IsNaN(s.Accuracy) {
		t.Errorf("the first row is %+v", s)
	}
	rows := 0
	testkit.NoError(t, ReadReplicates(dir, func(r *power.Replicates) error {
		rows += len(r.Z)
		return nil
	}))
	if rows != 200 {
		t.Errorf("read %d replicates", rows)
	}

	// Its checkpoints still give the same summary.
	testkit.NoError(t, os.Remove(filepath.Join(dir, "summary.parquet")))
	testkit.NoError(t, merge(t, dir))
	again := testkit.Must(Read(dir))
	for i, want := range old.Summary {
		testkit.Close(t, "power", again.Summary[i].Power, want.Power, 0)
		testkit.Close(t, "sd", again.Summary[i].SD, want.SD, 1e-9)
		testkit.Close(t, "ks", again.Summary[i].KS, want.KS, 1e-9)
	}
}
