package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"simstudy/internal/prose"
	"simstudy/power"
	"simstudy/report"
	"simstudy/store"
)

func newRunCommand() *cobra.Command {
	var (
		study    studyFlags
		machine  machineFlags
		shard    shardFlag
		noReport bool
	)
	cmd := &cobra.Command{
		Use:   "run DESIGN...",
		Short: "Run studies, and write their tables, figures and reports",
		Long: `Run each design into a folder of its name, and write its tables, figures and report.

Work is saved as it is done. Run the same command again to carry on after an
interruption. After a change to the design, only what is new is computed.`,
		Example: `  simstudy run paper
  simstudy run mine.yaml --replicates 10000 --tables parquet,csv
  simstudy run mine.yaml --shard 3/8     one share of the work, for 'simstudy merge'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := machine.options(cmd)
			if err != nil {
				return err
			}
			options.Shard = shard.Shard
			studies, err := study.load(cmd, args)
			if err != nil {
				return err
			}
			r := runner{options, noReport, cmd.OutOrStdout(), cmd.ErrOrStderr()}
			return r.runAll(cmd.Context(), study.root, studies)
		},
	}
	study.addTo(cmd)
	machine.addTo(cmd)
	cmd.Flags().Var(&shard, "shard", "run only share I of N, from 1, and write no tables")
	cmd.Flags().BoolVar(&noReport, "no-report", false, "leave the figures and report.html to 'simstudy report'")
	return cmd
}

// A runner takes studies from their plans to their reports.
type runner struct {
	power.Options
	noReport       bool
	stdout, stderr io.Writer
}

func (r runner) runAll(ctx context.Context, root string, studies []checkedStudy) error {
	for _, s := range studies {
		if err := s.Plan.CheckMemory(r.Memory); err != nil {
			return fmt.Errorf("%s: %w", s.Plan.Name, err)
		}
		if err := store.CheckFolder(s.dir); err != nil {
			return err
		}
	}
	if err := checkStudiesFit(studies, r.Shard); err != nil {
		return err
	}
	for i, s := range studies {
		if i > 0 {
			fmt.Fprintln(r.stdout)
		}
		if err := r.run(ctx, s); err != nil {
			return err
		}
	}
	return r.index(root, len(studies))
}

// index writes the page that links several studies' reports.
func (r runner) index(root string, studies int) error {
	if studies == 1 || r.noReport || r.Shard.Count > 0 {
		return nil
	}
	defer watchEdited(r.stderr, root)()
	if err := report.Index(root); err != nil {
		return err
	}
	fmt.Fprintf(r.stdout, "\nIndex: %s\n", filepath.Join(root, report.IndexFile))
	return nil
}

func (r runner) run(ctx context.Context, s checkedStudy) (err error) {
	s.Shards = r.Shard.Count
	folder, err := createFolder(r.stderr, s, r.Shard)
	if err != nil {
		return err
	}
	defer closeFolder(folder, &err)
	started := time.Now()
	computed, err := r.simulate(ctx, folder)
	if isInterruption(ctx, err) {
		return errors.Join(interrupted(ctx), r.tellPartial(ctx, folder))
	} else if err != nil {
		return err
	}
	fmt.Fprintf(r.stdout, "%s: %s\n", r.label(folder), describeWork(computed, time.Since(started)))
	if r.Shard.Count > 0 {
		return nil
	}
	return r.finish(ctx, folder)
}

// createFolder readies a study's folder, and tells what that changed.
func createFolder(stderr io.Writer, s checkedStudy, shard power.Shard) (*store.Folder, error) {
	defer watchEdited(stderr, s.dir)()
	startStep(stderr, "Opening "+s.dir)
	folder, err := store.Create(s.dir, s.Manifest, shard)
	if err == nil {
		noteEarlier(stderr, folder)
	}
	return folder, err
}

// closeFolder adds any failure to save that *err does not already tell of.
func closeFolder(folder *store.Folder, err *error) {
	closeErr := folder.Close()
	if closeErr != nil && !errors.Is(*err, closeErr) {
		*err = errors.Join(*err, closeErr)
	}
}

func (r runner) label(folder *store.Folder) string {
	if r.Shard.Count > 0 {
		return fmt.Sprintf("%s, shard %v", folder.Plan.Name, r.Shard)
	}
	return folder.Plan.Name
}

func (r runner) simulate(ctx context.Context, folder *store.Folder) (power.Progress, error) {
	bar := startProgress(r.stderr, r.label(folder))
	defer bar.stop()
	cellsDone, note := -1, ""
	r.Progress = func(p power.Progress) {
		if p.CellsDone != cellsDone {
			cellsDone, note = p.CellsDone, fmt.Sprintf("%d of %s", p.CellsDone, prose.Count(p.Cells, "cell"))
		}
		bar.set(p.Fraction, note)
	}
	computed, err := abandonAfter(ctx, workGrace, func() (power.Progress, error) {
		return folder.Plan.Simulate(ctx, folder, r.Options)
	})
	bar.stop()
	if computed.Replicates+computed.SizeReplicates > 0 && folder.Damaged() {
		fmt.Fprintf(r.stderr, "Some saved work in %s was damaged, and is set aside. What it held is computed again.\n", folder.Dir)
	}
	return computed, err
}

// finish writes the outputs of a complete study.
func (r runner) finish(ctx context.Context, folder *store.Folder) error {
	defer limitGarbage(folder.Plan)()
	defer watchEdited(r.stderr, folder.Dir)()
	startStep(r.stderr, "Writing the tables")
	tables, err := abandonAfter(ctx, workGrace, func() (*power.Tables, error) { return folder.WriteTables(ctx, r.Workers) })
	if isInterruption(ctx, err) {
		return interrupted(ctx)
	} else if err != nil {
		return err
	}
	printSummary(r.stdout, tables)
	noteLevels(r.stderr, tables.Summary)
	if r.noReport {
		fmt.Fprintf(r.stdout, "Tables: %s\n", folder.Dir)
		return nil
	}
	startStep(r.stderr, "Drawing the figures")
	if err := report.Write(ctx, folder.Dir); err != nil {
		return fmt.Errorf("the tables are in %s, but their report failed: %w", folder.Dir, err)
	}
	fmt.Fprintf(r.stdout, "Tables, figures and %s: %s\n", report.PageFile, folder.Dir)
	return nil
}
