package main

import (
	"context"
	"fmt"

	"simstudy/sweep"

	"github.com/spf13/cobra"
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
			return newRunner(cmd, options, noReport).runAll(cmd.Context(), study.root, studies)
		},
	}
	study.addTo(cmd)
	machine.addTo(cmd)
	cmd.Flags().Var(&shard, "shard", "run only share I of N, from 1, and write no tables")
	cmd.Flags().BoolVar(&noReport, "no-report", false, "leave the figures and report.html to 'simstudy report'")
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
