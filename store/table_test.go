package store

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/power"
)

func TestTablesReadBackAsTheyWereComputed(t *testing.T) {
	study := smallStudy(t)
	m := manifestOf(t, study)
	dir, archive := finished(t, m), power.NewMemory()
	want, got := testkit.Must(study.Run(t.Context(), power.Options{Archive: archive})), testkit.Must(Read(dir))
	if len(want.Undefined) == 0 || fmt.Sprint(got.Tables) != fmt.Sprint(*want) {
		t.Errorf("got  %+v\nwant %+v", got.Tables, *want)
	}
	if got.Format != Format || got.Seed != study.Seed || got.Design != m.Design || got.Name != "trial" {
		t.Errorf("the metadata is %+v", got.Metadata)
	}
	var read, computed strings.Builder
	printTo := func(text *strings.Builder) func(*power.Replicates) error {
		return func(r *power.Replicates) error {
			_, err := fmt.Fprintln(text, *r)
			return err
		}
	}
	testkit.NoError(t, errors.Join(ReadReplicates(dir, printTo(&read)), m.Plan.EachReplicate(t.Context(), archive, printTo(&computed))))
	if read.Len() == 0 || read.String() != computed.String() {
		t.Errorf("got  %s\nwant %s", &read, &computed)
	}
}

func TestATableOfManyRowGroups(t *testing.T) {
	const count = frameRows + 20_000
	dir, next := finished(t, manifestOf(t, newStudy(t, 4, 1, count, "degree"))), int64(1)
	testkit.NoError(t, ReadReplicates(dir, func(r *power.Replicates) error {
		for _, number := range r.Replicate {
			if number != next {
				return fmt.Errorf("replicate %d is where %d should be", number, next)
			}
			next++
		}
		return nil
	}))
	if next != count+1 {
		t.Errorf("read %d replicates", next-1)
	}
}

func TestAColumnAddedSinceReadsAsNull(t *testing.T) {
	type later struct {
		power.Subject
		Count int     `column:"count"`
		Share float64 `column:"share"`
	}
	var rows []later
	testkit.Must(readTable(finished(t, manifestOf(t, smallStudy(t))), undefinedTable, collect(&rows)))
	if len(rows) == 0 || rows[0].Count == 0 || !math.IsNaN(rows[0].Share) {
		t.Errorf("got %+v", rows)
	}
}

func TestCSVKeepsNamesAsText(t *testing.T) {
	study := newStudy(t, 12, 1, 5)
	study.Cells[0].Tests = []gof.Test{testkit.Must(gof.New(gof.Options{Test: "degree", Name: `=SUM(1,"2")`}))}
	m := manifestOf(t, study)
	m.Output = Output{Copies: []string{"csv"}, NoReplicates: true}
	dir := finished(t, m)
	rows := testkit.Must(csv.NewReader(strings.NewReader(string(testkit.Must(os.ReadFile(filepath.Join(dir, "summary.csv")))))).ReadAll())
	if len(rows) != 2 || rows[1][3] != `'=SUM(1,"2")` || rows[1][slices.Index(rows[0], "accuracy")] != "" {
		t.Errorf("got %q", rows)
	}
	if err := ReadReplicates(dir, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the replicates were written: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	whole := testkit.Must(os.ReadFile(filepath.Join(finished(f, manifestOf(f, smallStudy(f))), "undefined.parquet")))
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		testkit.NoError(t, os.WriteFile(filepath.Join(dir, "undefined.parquet"), data, 0o666))
		var rows []power.Undefined
		if _, err := readTable(dir, undefinedTable, collect(&rows)); err != nil && !strings.Contains(err.Error(), "undefined.parquet") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
