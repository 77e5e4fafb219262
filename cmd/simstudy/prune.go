package main

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/store"
)

func newPruneCommand() *cobra.Command {
	var options store.PruneOptions
	cmd := &cobra.Command{
		Use:   "prune DIR",
		Short: "Delete the saved work that a study's current design does not use",
		Long: `Delete from a study's folder, or from each study's folder under DIR, the work
and outputs of its earlier designs. Nothing else in simstudy deletes work.

The current design keeps its tables and its checkpoints, so it can still grow.`,
		Example: `  simstudy prune results/mine --dry-run
  simstudy prune results --all          keep only the tables, figures and reports`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dirs, err := store.Find(args[0])
			verb := "freed"
			if options.DryRun {
				verb = "would free"
			}
			for _, dir := range dirs {
				freed, err := store.Prune(cmd.Context(), dir, options)
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s %s\n", dir, verb, humanize.IBytes(uint64(freed)))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&options.All, "all", false, "delete the current design's checkpoints too, if its tables are complete")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "say how much would be freed, and delete nothing")
	return cmd
}
