package store

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"simstudy/internal/durable"
	"simstudy/internal/version"
	"simstudy/power"
)

// ErrIncomplete is the error of [Folder.WriteTables] when replicates are missing.
var ErrIncomplete = errors.New("the study is incomplete")

// WriteTables summarises a complete study, and writes its tables. They are the
// same to the byte however the work was done. workers is as in [power.Options].
func (f *Folder) WriteTables(ctx context.Context, workers int) (tables *power.Tables, err error) {
	status, err := f.Plan.Status(f)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(status, power.CellStatus.Short) {
		return nil, ErrIncomplete
	}
	if err := errors.Join(f.openOutputs(), f.removeTemporaryFiles()); err != nil {
		return nil, err
	}
	var syncing sync.WaitGroup // only waits for the disk, which Close would otherwise do
	syncing.Go(f.sync)
	defer syncing.Wait()

	h := f.heading(false, workers)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(h.workers)
	group.Go(func() (err error) {
		tables, err = f.Plan.Summarise(ctx, f, workers)
		return err
	})
	if !f.Output.NoReplicates {
		for _, format := range f.Output.formats() {
			group.Go(func() error {
				return writeTable(h, replicatesTable, format, func(add func(*power.Replicates) error) error {
					return f.Plan.EachReplicate(ctx, f, add)
				})
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, format := range f.Output.formats() {
		if err := writeSummaries(h, format, tables); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// WritePartialTables summarises what is done of a study. It writes only the
// Parquet summaries, whose metadata can say that they are partial, and never
// replaces complete ones.
func (f *Folder) WritePartialTables(ctx context.Context, workers int) (*power.Tables, error) {
	tables, err := f.Plan.Summarise(ctx, f, workers)
	if err != nil || len(tables.Summary) == 0 || f.hasCompleteSummary() {
		return tables, err
	}
	if err := f.openOutputs(); err != nil {
		return nil, err
	}
	return tables, writeSummaries(f.heading(true, workers), "parquet", tables)
}

// hasCompleteSummary asks less than [Folder.CheckTables], as a sound summary is worth keeping by itself.
func (f *Folder) hasCompleteSummary() bool {
	info, err := readTable[power.Summary](f.Dir, summaryTable, nil)
	return err == nil && !info.partial
}

// SetOutput changes which tables the folder should hold.
func (f *Folder) SetOutput(o Output) error {
	if slices.Equal(o.Copies, f.Output.Copies) && o.NoReplicates == f.Output.NoReplicates {
		return nil
	}
	if err := o.Check(); err != nil {
		return err
	}
	f.Output = o
	manifest, err := f.marshal()
	if err != nil {
		return err
	}
	return durable.WriteBytes(f.path(manifestFile), manifest)
}

func (f *Folder) openOutputs() (err error) {
	if f.outputs == nil {
		f.outputs, err = OpenOutputs(f.Dir)
	}
	return err
}

func (f *Folder) heading(partial bool, workers int) heading {
	m := Metadata{
		Format: Format, Program: version.String(), Sampler: f.Plan.Sampler,
		Name: f.Plan.Name, Seed: f.Plan.Seed, Design: f.Design,
	}
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	keys, values := m.pairs(partial)
	if len(f.Plan.Texts) > 0 {
		texts, _ := json.Marshal(f.Plan.Texts) // strings cannot fail
		keys, values = append(keys, textsKey), append(values, string(texts))
	}
	return heading{f.outputs, f.Plan.Axes, f.Plan.Texts, keys, values, workers}
}

// writeSummaries writes the summary last, as the sign that the others are there.
func writeSummaries(h heading, format string, t *power.Tables) error {
	var group errgroup.Group
	group.SetLimit(h.workers)
	group.Go(func() error { return writeRows(h, quantilesTable, format, t.Quantiles) })
	group.Go(func() error { return writeRows(h, correlationsTable, format, t.Correlations) })
	group.Go(func() error { return writeRows(h, undefinedTable, format, t.Undefined) })
	if err := group.Wait(); err != nil {
		return err
	}
	return writeRows(h, summaryTable, format, t.Summary)
}

// removeTemporaryFiles removes the half-written tables of a process that was killed.
func (f *Folder) removeTemporaryFiles() error {
	paths, err := filesWhere(f.Dir, durable.IsTemporary)
	for _, path := range paths {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return err
}
