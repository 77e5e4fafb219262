package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"simstudy/gof"
	"simstudy/internal/testkit"
	"simstudy/model"
	"simstudy/power"
)

// newStudy returns Erdős–Rényi cells whose first is so sparse that some graphs are empty.
func newStudy(t testing.TB, n, cells, replicates int, tests ...string) *power.Study {
	t.Helper()
	s := &power.Study{Name: "trial", Seed: 1<<53 + 1, Replicates: replicates, Axes: []string{"n", "p"}}
	for i := range cells {
		p := 0.1 + 0.1*float64(i)/float64(cells)
		if i == 0 && cells > 1 {
			p = 2 / float64(n*n)
		}
		cell := power.Cell{Values: []float64{float64(n), p}, Truth: testkit.Must(model.ER{P: p}.New(n)), H0: testkit.Must(model.ER{P: 0.1}.New(n))}
		for _, test := range tests {
			cell.Tests = append(cell.Tests, testkit.Must(gof.New(gof.Options{Test: test})))
		}
		s.Cells = append(s.Cells, cell)
	}
	return s
}

func smallStudy(t testing.TB) *power.Study {
	return newStudy(t, 12, 3, 200, "degree", "degree-variance")
}

func manifestOf(t testing.TB, s *power.Study) Manifest {
	t.Helper()
	plan, err := s.Plan()
	testkit.NoError(t, err)
	return Manifest{Plan: plan, Design: fmt.Sprintf("seed: %d\nreplicates: %d\n", s.Seed, s.Replicates)}
}

// run does what the command does.
func run(ctx context.Context, dir string, m Manifest, o power.Options) error {
	_, err := runCounting(ctx, dir, m, o)
	return err
}

// runCounting also returns the number of replicates computed.
func runCounting(ctx context.Context, dir string, m Manifest, o power.Options) (int, error) {
	f, err := Create(dir, m, o.Shard)
	if err != nil {
		return 0, err
	}
	done, err := m.Plan.Simulate(ctx, f, o)
	if err == nil && o.Shard.Count == 0 {
		_, err = f.WriteTables(ctx, o.Workers)
	}
	return done.Replicates + done.SizeReplicates, errors.Join(err, f.Close())
}

// finished runs a study in a new folder.
func finished(t testing.TB, m Manifest) string {
	t.Helper()
	dir := t.TempDir()
	testkit.NoError(t, run(t.Context(), dir, m, power.Options{Workers: 1}))
	return dir
}

// sameTables fails unless two folders hold the same tables, to the byte.
func sameTables(t testing.TB, got, want string) {
	t.Helper()
	paths := testkit.Must(filesWhere(want, func(name string) bool { return slices.Contains(outputNames(want), name) }))
	if len(paths) < 6 {
		t.Fatalf("%s holds only %v", want, paths)
	}
	for _, path := range paths {
		found, err := os.ReadFile(filepath.Join(got, filepath.Base(path)))
		if err != nil || !bytes.Equal(found, testkit.Must(os.ReadFile(path))) {
			t.Fatalf("%s differs (%v)", filepath.Base(path), err)
		}
	}
}

func logsOf(dir string) []string {
	return testkit.Must(filesEnding(filepath.Join(dir, workFolder), logSuffix))
}
