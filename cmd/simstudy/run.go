package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/internal/tabular"
	"simstudy/sweep"
)

func newRunCommand() *cobra.Command {
	var (
		study    studyFlags
		machine  machineFlags
		shard    shardFlag
		noReport bool
		format   string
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
			if err := checkFormat(format); err != nil {
				return usageError{err, cmd}
			}
			options, err := machine.options(cmd)
			if err != nil {
				return err
			}
			options.Shard = shard.Shard
			studies, err := study.load(cmd, args)
			if err != nil {
				return err
			}
			r := newRunner(cmd, options, noReport)
			if format != "table" {
				r.stdout = io.Discard
			}
			if err := r.runAll(cmd.Context(), study.root, studies); err != nil || format == "table" {
				return err
			}
			var folders []tabular.Record
			for _, s := range studies {
				folders = append(folders, tabular.Record{}.With("study", s.Plan.Name).With("folder", s.Dir))
			}
			return recordFormats[format](cmd.OutOrStdout(), folders)
		},
	}
	study.addTo(cmd)
	machine.addTo(cmd)
	cmd.Flags().Var(&shard, "shard", "run only share I of N, from 1, and write no tables")
	cmd.Flags().BoolVar(&noReport, "no-report", false, "leave the figures and report.html to 'simstudy report'")
	cmd.Flags().StringVar(&format, "format", "table", "print a `table|json|csv`; the last two list only the studies' folders")
	return cmd
}

func (r *runner) runAll(ctx context.Context, root string, studies []sweep.Study) error {
	defer r.stopBar()
	if err := r.Check(studies...); err != nil {
		return err
	}
	for i, s := range studies {
		if i > 0 {
			fmt.Fprintln(r.stdout)
		}
		if err := r.Run(ctx, s); err != nil {
			return err
		}
	}
	return r.index(root, len(studies))
}
