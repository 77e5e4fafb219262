package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/internal/prose"
	"simstudy/store"
)

func newPruneCommand() *cobra.Command {
	var options store.PruneOptions
	cmd := &cobra.Command{
		Use:   "prune DIR",
		Short: "Delete the saved work that a study's current design does not use",
		Long: `Delete what a study's folder, or each study's folder under DIR, holds twice over
or cannot use, and list it. Nothing else in simstudy deletes work.

The last copy of a result stays unless you give --earlier. Files that you made or
edited always stay. The current design keeps its checkpoints, so it can still grow.`,
		Example: `  simstudy prune results/mine --dry-run
  simstudy prune results/mine --earlier   the results of earlier designs go too
  simstudy prune results --all            the current checkpoints go too`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dirs, err := store.Find(args[0])
			for _, dir := range dirs {
				startStep(cmd.ErrOrStderr(), "Pruning "+dir)
				pruned, err := store.Prune(cmd.Context(), dir, options)
				if err != nil {
					return err
				}
				printPruned(cmd.OutOrStdout(), dir, pruned, options.DryRun)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&options.All, "all", false, "delete the current design's checkpoints too, if its tables are complete and intact")
	cmd.Flags().BoolVar(&options.Earlier, "earlier", false, "delete all results that the current design does not use, even their last copy")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "list what would be deleted, and delete nothing")
	return cmd
}

func printPruned(w io.Writer, dir string, p *store.Pruned, dryRun bool) {
	freed, removed := "freed", "removed"
	if dryRun {
		freed, removed = "would free", "would remove"
	}
	fmt.Fprintf(w, "%s: %s %s\n", dir, freed, prose.Bytes(float64(p.Freed())))
	list := func(verb string, items []store.PrunedItem) {
		for _, item := range items {
			fmt.Fprintf(w, "  %s %s (%s): %s\n", verb, item.Path, prose.Bytes(float64(item.Bytes)), item.What)
		}
	}
	list(removed, p.Removed)
	list("kept", p.LastCopies)
	if len(p.LastCopies) > 0 {
		fmt.Fprintln(w, "  What is kept may be the last copy of its results; --earlier deletes it.")
	}
	for _, path := range p.UserFiles {
		fmt.Fprintf(w, "  left %s: simstudy did not write it as it is\n", path)
	}
}
