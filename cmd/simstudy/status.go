package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/internal/prose"
	"simstudy/internal/slurm"
	"simstudy/power"
	"simstudy/store"
)

func newStatusCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "status DIR",
		Short: "Say what is done, running and missing in a study's folder",
		Long: `Say what is done, running and missing in a study's folder, or in each study's
folder under DIR. It changes nothing, and is safe while the study runs.`,
		Example: `  simstudy status results/her-power
  simstudy status results`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dirs, err := store.Find(args[0])
			for _, dir := range dirs {
				startStep(cmd.ErrOrStderr(), "Reading "+dir)
				if err := printStatus(cmd.OutOrStdout(), dir, all); err != nil {
					return err
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "list every cell that has replicates missing")
	return cmd
}

func printStatus(w io.Writer, dir string, all bool) (err error) {
	folder, err := store.Inspect(dir)
	if err != nil {
		return err
	}
	defer folder.CloseInto(&err)
	status, err := folder.Plan.Status(folder)
	if err != nil {
		return err
	}
	runners, err := folder.Runners()
	if err != nil {
		return err
	}
	complete := !slices.ContainsFunc(status, power.CellStatus.Short)
	tablesErr := folder.CheckTables()
	hasTables := tablesErr == nil
	damagedTables := !hasTables && !errors.Is(tablesErr, store.ErrNoTables)
	var state string
	switch {
	case len(runners) > 0:
		state = "running"
	case complete && hasTables:
		state = "complete"
	case complete && damagedTables:
		state = "simulated, but its tables are damaged ('simstudy merge' writes them again)"
	case complete:
		state = "simulated, but without tables ('simstudy merge' writes them)"
	case hasTables:
		fmt.Fprintf(w, "%s: complete, but its checkpoints are pruned or damaged, so another run would compute them again\n", dir)
		return nil
	default:
		state = "incomplete"
	}
	fmt.Fprintf(w, "%s: %s, %s\n", dir, state, describeStatus(status))
	for _, r := range runners {
		fmt.Fprintf(w, "  running: %v, for %s\n", r, roughly(max(1, time.Since(r.Since).Seconds())))
	}
	if damagedTables && len(runners) == 0 {
		fmt.Fprintf(w, "  damaged: %v\n", tablesErr)
	}
	for _, path := range folder.ChangedData() {
		fmt.Fprintf(w, "  changed: %s is no longer the data that the study was run on\n", path)
	}
	if err := printMissing(w, folder, status, all); err != nil {
		return err
	}
	if folder.Damaged() {
		fmt.Fprintln(w, "  Some saved work is damaged, and counts as missing; 'simstudy prune' removes it.")
	}
	if folder.HasOtherWork() {
		fmt.Fprintln(w, "  The folder also holds work of another design or seed; see 'simstudy prune --dry-run'.")
	}
	return nil
}

func describeStatus(status []power.CellStatus) string {
	var cells, done, saved, wanted, missingForSizes int
	for _, s := range status {
		if s.ForSize {
			missingForSizes += s.Wanted - s.Saved
			continue
		}
		cells++
		saved += s.Saved
		wanted += s.Wanted
		if !s.Short() {
			done++
		}
	}
	text := fmt.Sprintf("%s of %s and %s of %s done", humanize.Comma(int64(done)), prose.Count(cells, "cell"),
		humanize.Comma(int64(saved)), prose.Count(wanted, "replicate"))
	if missingForSizes > 0 {
		text += ", with " + prose.Count(missingForSizes, "graph") + " from h0 left for the sizes"
	}
	return text
}

// fewMissing is how many cells, and ranges of each, are named unless all are asked for.
const fewMissing = 8

// printMissing names the shards and the replicates that a study lacks.
func printMissing(w io.Writer, folder *store.Folder, status []power.CellStatus, all bool) error {
	shards, err := folder.Plan.MissingShards(folder, folder.Shards)
	if err != nil {
		return err
	}
	if len(shards) > 0 {
		fmt.Fprintf(w, "  missing shards: %s of %d\n", slurm.List(shards), folder.Shards)
	}
	short := 0
	for i, s := range status {
		if !s.Short() {
			continue
		}
		short++
		if short > fewMissing && !all {
			continue
		}
		var ranges []string
		for _, r := range s.Missing {
			ranges = append(ranges, r.String())
		}
		if len(ranges) > fewMissing && !all {
			ranges = append(ranges[:fewMissing], "...")
		}
		fmt.Fprintf(w, "  missing: %s, replicates %s\n", folder.Plan.CellName(i), strings.Join(ranges, ", "))
	}
	if short > fewMissing && !all {
		fmt.Fprintf(w, "  and %s; 'simstudy status --all' lists them\n", prose.Count(short-fewMissing, "more cell"))
	}
	return nil
}
