package main

import (
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"simstudy/internal/prose"
	"simstudy/power"
	"simstudy/report"
	"simstudy/store"
	"simstudy/sweep"
)

// A runner tells the user of each stage of its studies.
type runner struct {
	sweep.Runner
	stdout, stderr io.Writer

	bar     *progress // of the simulation
	started time.Time
}

func newRunner(cmd *cobra.Command, options power.Options, noReport bool) *runner {
	r := &runner{stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr()}
	r.Runner = sweep.Runner{Options: options, NoReport: noReport, Watch: r.watch}
	cellsDone, cells, note := -1, -1, ""
	r.Progress = func(p power.Progress) {
		if p.CellsDone != cellsDone || p.Cells != cells {
			cellsDone, cells = p.CellsDone, p.Cells
			note = fmt.Sprintf("%d of %s", cellsDone, prose.Count(cells, "cell"))
		}
		r.bar.set(p.Fraction, note)
	}
	return r
}

func (r *runner) watch(e sweep.Event) {
	r.stopBar()
	switch e.Stage {
	case sweep.Opening:
		startStep(r.stderr, "Opening "+e.Path)
	case sweep.Changed:
		noteEarlier(r.stderr, e.Folder)
	case sweep.Kept:
		fmt.Fprintf(r.stderr, "A file that was not as simstudy wrote it is kept as %s.\n", e.Path)
	case sweep.Simulating:
		r.bar, r.started = startProgress(r.stderr, r.label(e)), time.Now()
	case sweep.Repaired:
		fmt.Fprintf(r.stderr, "Some saved work in %s was damaged, and is set aside. What it held is computed again.\n", e.Folder.Dir)
	case sweep.Simulated:
		fmt.Fprintf(r.stdout, "%s: %s\n", r.label(e), describeWork(e.Computed, time.Since(r.started)))
	case sweep.Stopped:
		r.printPartial(e)
	case sweep.Merged:
		fmt.Fprintf(r.stdout, "%s: %s\n", r.label(e), describeStatus(e.Status))
	case sweep.Summarising:
		startStep(r.stderr, "Writing the tables")
	case sweep.Summarised:
		printSummary(r.stdout, e.Tables)
		noteLevels(r.stderr, e.Tables.Summary)
		noteUndefined(r.stderr, store.DesignPath(e.Folder.Dir), e.Tables)
	case sweep.Drawing:
		startStep(r.stderr, "Drawing the figures")
	case sweep.Finished:
		r.printFolder(e.Folder.Dir)
	}
}

func (r *runner) stopBar() {
	if r.bar != nil {
		r.bar.stop()
	}
}

func (r *runner) label(e sweep.Event) string {
	if r.Shard.Count > 0 {
		return fmt.Sprintf("%s, shard %v", e.Folder.Plan.Name, r.Shard)
	}
	return e.Folder.Plan.Name
}

func (r *runner) printPartial(e sweep.Event) {
	fmt.Fprintf(r.stdout, "%s: PARTIAL results\n", r.label(e))
	if e.Status != nil {
		fmt.Fprintf(r.stdout, "  %s\n", describeStatus(e.Status))
	}
	if e.Tables == nil {
		fmt.Fprintln(r.stdout, "  There is too much to summarise before stopping.")
		return
	}
	printSummary(r.stdout, e.Tables)
}

func (r *runner) printFolder(dir string) {
	if r.NoReport {
		fmt.Fprintf(r.stdout, "Tables: %s\n", dir)
		return
	}
	fmt.Fprintf(r.stdout, "Tables, figures and %s: %s\n", report.PageFile, dir)
}

// index writes the page that links several studies' reports.
func (r *runner) index(root string, studies int) error {
	if studies == 1 || r.NoReport || r.Shard.Count > 0 {
		return nil
	}
	if err := r.Index(root); err != nil {
		return err
	}
	fmt.Fprintf(r.stdout, "\nIndex: %s\n", filepath.Join(root, report.IndexFile))
	return nil
}
