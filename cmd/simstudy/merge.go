package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/store"
)

func newMergeCommand() *cobra.Command {
	var (
		output   outputFlags
		machine  machineFlags
		noReport bool
	)
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Turn a study's shards into its tables and report",
		Long: `Check that a study's shards are all there, and write its tables, figures and
report. If any work is missing, name it and write nothing.

Shards that ran into folders of their own are copied into the first DIR, once
they are found to be of the same study. A DIR that holds several studies'
folders, such as results, stands for each of them.`,
		Example: `  simstudy merge results/mine
  simstudy merge results/mine laptop/results/mine`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := machine.options(cmd)
			if err != nil {
				return err
			}
			groups, err := store.Match(args)
			if err != nil {
				return err
			}
			r := newRunner(cmd, options, noReport)
			for _, dirs := range groups {
				err = errors.Join(err, r.merge(cmd, dirs, &output))
				if cmd.Context().Err() != nil {
					break
				}
			}
			if err != nil {
				return err
			}
			return r.index(filepath.Dir(groups[0][0]), len(groups))
		},
	}
	output.addTo(cmd)
	machine.addTo(cmd)
	cmd.Flags().BoolVar(&noReport, "no-report", false, "leave the figures and report.html to 'simstudy report'")
	return cmd
}

func (r *runner) merge(cmd *cobra.Command, dirs []string, output *outputFlags) (err error) {
	startStep(r.stderr, "Opening "+dirs[0])
	folder, err := store.Open(dirs[0])
	if err != nil {
		return err
	}
	defer folder.CloseInto(&err)
	chosen, err := output.over(cmd, folder.Output)
	if err != nil {
		return err
	}
	if err := folder.SetOutput(chosen); err != nil {
		return err
	}
	err = r.Merge(cmd.Context(), folder, dirs[1:]...)
	if !errors.Is(err, store.ErrIncomplete) {
		return err
	}
	status, err := folder.Plan.Status(folder)
	if err != nil {
		return err
	}
	var missing strings.Builder
	if err := printMissing(&missing, folder, status, false); err != nil {
		return err
	}
	if folder.HasOtherWork() {
		missing.WriteString("  The folder also holds work of another design or seed, which does not belong with this.\n")
	}
	return fmt.Errorf("cannot merge %s: %w\n%sRun or submit it again: only what is missing is computed",
		folder.Dir, store.ErrIncomplete, &missing)
}
