// Package sweep takes a design from its plan to a folder with tables, figures and a report.
//
// Work is saved as it is done, so the same call carries on after an interruption.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	"simstudy/design"
	"simstudy/internal/parallel"
	"simstudy/power"
	"simstudy/report"
	"simstudy/store"
)

// Study is a design whose every cell has been checked, and the folder that it goes to.
type Study struct {
	Dir string
	store.Manifest
}

// Plan checks the study of a design, and gives it a folder of its name under root.
func Plan(d *design.Design, study *power.Study, root string) (Study, error) {
	plan, err := study.Plan()
	if err != nil {
		return Study{}, fmt.Errorf("%s: %w", d.Source, err)
	}
	text, files, err := d.AsRun()
	return Study{filepath.Join(root, d.Name), store.Manifest{Plan: plan, Design: string(text), Files: files}}, err
}

// Runner runs studies, or one shard of each.
type Runner struct {
	power.Options
	NoReport bool // stop at the tables
	// Watch, if set, is told of each stage.
	Watch func(Event)
}

// Check refuses studies that would fail for want of memory, of disk, or of a folder of their own.
func (r Runner) Check(studies ...Study) error {
	for _, s := range studies {
		if err := s.Plan.CheckMemory(r.Memory); err != nil {
			return fmt.Errorf("%s: %w", s.Plan.Name, err)
		}
		if err := store.CheckFolder(s.Dir); err != nil {
			return err
		}
	}
	return CheckDisk(r.Shard, studies...)
}

// Run computes what a study's folder lacks and, unless it runs a shard, writes the outputs.
func (r Runner) Run(ctx context.Context, s Study) (err error) {
	s.Shards = r.Shard.Count
	folder, err := r.Create(s)
	if err != nil {
		return err
	}
	defer folder.CloseInto(&err)
	r.tell(Event{Stage: Simulating, Folder: folder})
	computed, err := parallel.AbandonAfter(ctx, workGrace, func() (power.Progress, error) {
		return folder.Plan.Simulate(ctx, folder, r.Options)
	})
	if computed.Replicates+computed.SizeReplicates > 0 && folder.Damaged() {
		r.tell(Event{Stage: Repaired, Folder: folder})
	}
	if parallel.Interrupted(ctx, err) {
		return errors.Join(interrupted(ctx), r.summarisePartial(ctx, folder))
	}
	if err != nil {
		return err
	}
	r.tell(Event{Stage: Simulated, Folder: folder, Computed: computed})
	if r.Shard.Count > 0 {
		return nil
	}
	return r.finish(ctx, folder)
}

// Create readies a study's folder. The caller must close it.
func (r Runner) Create(s Study) (*store.Folder, error) {
	defer r.WatchEdited(s.Dir)()
	r.tell(Event{Stage: Opening, Path: s.Dir})
	folder, err := store.Create(s.Dir, s.Manifest, r.Shard)
	if err == nil && folder.EarlierDir != "" {
		r.tell(Event{Stage: Changed, Folder: folder})
	}
	return folder, err
}

// finish writes the outputs of a complete study.
func (r Runner) finish(ctx context.Context, folder *store.Folder) error {
	defer limitGarbage(folder.Plan)()
	defer r.WatchEdited(folder.Dir)()
	r.tell(Event{Stage: Summarising, Folder: folder})
	tables, err := parallel.AbandonAfter(ctx, workGrace, func() (*power.Tables, error) { return folder.WriteTables(ctx, r.Workers) })
	if parallel.Interrupted(ctx, err) {
		return interrupted(ctx)
	}
	if err != nil {
		return err
	}
	r.tell(Event{Stage: Summarised, Folder: folder, Tables: tables})
	if slices.Contains(folder.Output.Copies, store.LaTeX) {
		if err := report.WriteLaTeX(folder.Dir); err != nil {
			return err
		}
	}
	if !r.NoReport {
		r.tell(Event{Stage: Drawing, Folder: folder})
		if err := report.Write(ctx, folder.Dir); err != nil {
			return fmt.Errorf("the tables are in %s, but their report failed: %w", folder.Dir, err)
		}
		_ = r.Index(filepath.Dir(folder.Dir)) // the folder above may be the user's, or closed to them
	}
	r.tell(Event{Stage: Finished, Folder: folder})
	return nil
}

// Index writes the page that links the reports of the studies under root.
func (r Runner) Index(root string) error {
	defer r.WatchEdited(root)()
	return report.Index(root)
}

// limitGarbage keeps the garbage of writing tables from doubling a heap that
// holds a large cell's columns. It returns the function that lifts the limit.
func limitGarbage(p *power.Plan) func() {
	const slack = 200 << 20
	var used runtime.MemStats
	runtime.ReadMemStats(&used)
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, int64(used.HeapAlloc)+int64(p.SummaryBytes())+slack))
	return func() { debug.SetMemoryLimit(limit) }
}
