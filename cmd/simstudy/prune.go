package main

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/power"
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
				unused, err := describeUnused(dir)
				if err != nil {
					return err
				}
				freed, err := store.Prune(cmd.Context(), dir, options)
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s %s\n%s", dir, verb, humanize.IBytes(uint64(freed)), unused)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&options.All, "all", false, "delete the current design's checkpoints too, if its tables are complete")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "say how much would be freed, and delete nothing")
	return cmd
}

// describeUnused lists, a line each, the simulated work that the folder's design does not use.
func describeUnused(dir string) (lines string, err error) {
	folder, err := store.Inspect(dir)
	if err != nil {
		return "", err
	}
	defer closeFolder(folder, &err)
	if folder.HasOtherWork() {
		lines += "  the cells and tests of earlier designs or seeds\n"
	}
	if most := folder.MostReplicates(); most > folder.Plan.Replicates {
		lines += fmt.Sprintf("  the replicates %v, which the last run did not ask for\n", power.Range{From: folder.Plan.Replicates, To: most})
	}
	return lines, nil
}
