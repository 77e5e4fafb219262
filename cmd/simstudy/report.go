package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"simstudy/power"
	"simstudy/report"
	"simstudy/store"
)

func newReportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report DIR...",
		Short: "Redraw a study's figures and report.html from its tables",
		Long: `Redraws figures/ and report.html from the Parquet tables alone, and prints the
path of each page. DIR is a study's folder, or a folder of them: that also gets
an index.html.

To change the figures, edit the design's list of figures and run it again:
finished replicates are not recomputed.`,
		Example: `  simstudy report results/her-power   one study
  simstudy report results             every study, and the index`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, roots []string) error {
			var failures []error
			for _, root := range roots {
				failures = append(failures, redraw(cmd, root))
			}
			return errors.Join(failures...)
		},
	}
}

// redraw reports on the study in root, or on each one there. One that fails does not stop the others.
func redraw(cmd *cobra.Command, root string) error {
	dirs, err := store.Find(root)
	if err != nil {
		return err
	}
	var failures []error
	draw := func(dir, page string, write func() error) {
		defer newRunner(cmd, power.Options{}, false).WatchEdited(dir)()
		startStep(cmd.ErrOrStderr(), "Drawing "+dir)
		err := write()
		if err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), filepath.Join(dir, page))
		}
		failures = append(failures, err)
	}
	for _, dir := range dirs {
		draw(dir, report.PageFile, func() error { return report.Write(cmd.Context(), dir) })
		if err := cmd.Context().Err(); err != nil {
			return err
		}
	}
	if dirs[0] != root {
		draw(root, report.IndexFile, func() error { return report.Index(root) })
	} else {
		failures = append(failures, report.RefreshIndex(filepath.Join(root, "..")))
	}
	return errors.Join(failures...)
}
