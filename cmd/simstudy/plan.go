package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/floats"

	"simstudy/internal/prose"
	"simstudy/internal/tabular"
	"simstudy/model"
	"simstudy/power"
	"simstudy/store"
	"simstudy/sweep"
)

func newPlanCommand() *cobra.Command {
	var (
		study     studyFlags
		machine   machineFlags
		allTheory bool
		format    string
	)
	cmd := &cobra.Command{
		Use:   "plan DESIGN...",
		Short: "Check a design, and list its cells, theoretical power and cost",
		Long: `Check every cell of a design, and list them with their theoretical power, time
and memory. The time comes from trying a few cells on this machine. If the
study's folder holds some of the work, it also says what is left. No file is written.`,
		Example: `  simstudy plan her-power
  simstudy plan mine.yaml --replicates 100000 --workers 64`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkFormat(format); err != nil {
				return usageError{err, cmd}
			}
			options, err := machine.options(cmd)
			if err != nil {
				return err
			}
			studies, err := study.load(cmd, args)
			if err != nil {
				return err
			}
			limit, total := theoryTime, 0.0
			if allTheory {
				limit = math.MaxInt64
			}
			var records []tabular.Record
			for i, s := range studies {
				startStep(cmd.ErrOrStderr(), "Timing "+s.Plan.Name)
				f, err := newForecast(cmd.Context(), s, options, limit)
				if err != nil {
					return fmt.Errorf("%s: %w", s.Plan.Name, err)
				}
				if format != "table" {
					records = append(records, f.records()...)
					continue
				}
				if i > 0 {
					fmt.Fprintln(cmd.OutOrStdout())
				}
				seconds, err := f.print(cmd.OutOrStdout(), options)
				if err != nil {
					return fmt.Errorf("%s: %w", s.Plan.Name, err)
				}
				total += seconds
			}
			if format != "table" {
				return recordFormats[format](cmd.OutOrStdout(), records)
			}
			if len(studies) > 1 {
				fmt.Fprintf(cmd.OutOrStdout(), "\nAll %d studies: about %s\n", len(studies), roughly(total))
			}
			return nil
		},
	}
	study.addTo(cmd)
	machine.addTo(cmd)
	cmd.Flags().StringVar(&format, "format", "table", "print a `table|json|csv`; the last two have a row for each cell and test")
	cmd.Flags().BoolVar(&allTheory, "all-theory", false, "find every cell's theoretical power, however long its set-up takes")
	return cmd
}

// theoryTime is how long plan spends on a study's theoretical powers.
const theoryTime = 2 * time.Second

// What a run takes beside its cells.
const (
	programBytes  = 100 << 20
	reportSeconds = 0.3
	reportBytes   = 1 << 20
)

// A forecast is what a study will cost, and what theory expects of it.
type forecast struct {
	sweep.Study
	estimate power.Estimate
	powers   []map[string]float64 // by cell and row
}

func newForecast(ctx context.Context, s sweep.Study, o power.Options, limit time.Duration) (f forecast, err error) {
	f.Study = s
	if err := s.Plan.CheckMemory(o.Memory); err != nil {
		return f, err
	}
	if f.estimate, err = s.Plan.Estimate(ctx, o); err != nil {
		return f, err
	}
	f.powers, err = s.Plan.TheoryPowers(ctx, o, limit)
	return f, err
}

func (f forecast) records() (records []tabular.Record) {
	for i, c := range f.Plan.Cells {
		for _, test := range c.Rows() {
			r := tabular.Record{}.With("study", f.Plan.Name).With("cell", i+1)
			for k, axis := range f.Plan.Axes {
				r = r.With(axis, f.Plan.Texts.Value(axis, c.Values[k]))
			}
			theory, known := f.powers[i][test]
			if !known {
				theory = math.NaN()
			}
			records = append(records, r.With("test", test).With("theory_power", theory).
				With("cell_seconds", f.estimate.CellSeconds[i]).With("cell_bytes", c.Cost.SharedBytes+c.Cost.WorkerBytes))
		}
	}
	return records
}

func (f forecast) print(w io.Writer, o power.Options) (seconds float64, err error) {
	s, p, estimate, powers := f.Study, f.Plan, f.estimate, f.powers
	size, about := prose.Count(p.Replicates, "replicate"), "about"
	if p.Precision > 0 {
		size, about = fmt.Sprintf("a standard error of %g, or at most %s", p.Precision, size), "up to about"
	}
	fmt.Fprintf(w, "%s: %s, each with %s\n", p.Name, prose.Count(len(p.Cells), "cell"), size)
	printCells(w, p, estimate, powers)

	disk := store.Estimate(p, estimate.Replicates, s.Output)
	seconds = estimate.Seconds + disk.TableSeconds/float64(min(o.Workers, 2)) + reportSeconds
	fmt.Fprintf(w, "Time: %s %s on %s\n", about, roughly(seconds), prose.Count(o.Workers, "worker"))
	if err := printSaved(w, s, estimate); err != nil {
		return 0, err
	}
	fmt.Fprintf(w, "Memory: %s %s\n", about, prose.Bytes(estimate.Bytes+programBytes))
	fmt.Fprintf(w, "Disk: %s %s\n", about, prose.Bytes(disk.CheckpointBytes+disk.TableBytes+reportBytes))
	if err := sweep.CheckDisk(power.Shard{}, s); err != nil {
		fmt.Fprintf(w, "A run would be refused: %v\n", err)
	}
	return seconds, nil
}

// printSaved says how much of the study its folder already holds, if any.
func printSaved(w io.Writer, s sweep.Study, estimate power.Estimate) error {
	status, err := store.Status(s.Dir, s.Plan)
	if err != nil {
		return err
	}
	saved := 0.0
	for i, cell := range status {
		saved += estimate.CellSeconds[i] * float64(cell.Saved) / float64(cell.Wanted)
	}
	if saved > 0 {
		fmt.Fprintf(w, "Saved: %s has %s, which leaves at most about %.0f%% of that time\n",
			s.Dir, describeStatus(status), max(0, 100-100*saved/floats.Sum(estimate.CellSeconds)))
	}
	return nil
}

// printCells gives a column to each test that has a theoretical power, at the first alpha.
func printCells(w io.Writer, p *power.Plan, estimate power.Estimate, powers []map[string]float64) {
	var tests []string
	for i := range p.Cells {
		for _, name := range p.Cells[i].Rows() {
			_, known := powers[i][name]
			if known && !slices.Contains(tests, name) {
				tests = append(tests, name)
			}
		}
	}
	rows := [][]string{slices.Concat([]string{"cell"}, p.Axes, tests, []string{"CPU time", "memory"})}
	skipped := 0
	for i, c := range p.Cells {
		row := append([]string{fmt.Sprint(i + 1)}, p.Texts.SpellAll(p.Axes, c.Values)...)
		unknown := "-"
		if powers[i] == nil {
			unknown, skipped = "?", skipped+1
		}
		for _, test := range tests {
			text := unknown
			value, ok := powers[i][test]
			if ok {
				text = fmt.Sprintf("%.3f", value)
			}
			row = append(row, text)
		}
		rows = append(rows, append(row, roughly(estimate.CellSeconds[i]), prose.Bytes(c.Cost.SharedBytes+c.Cost.WorkerBytes)))
	}
	printColumns(w, "  ", rows)
	if len(tests) > 0 {
		fmt.Fprintf(w, "Under each test is its theoretical power at alpha = %g.\n", p.Alphas[0])
	}
	if len(tests) > 0 && slices.ContainsFunc(p.Cells, func(c power.PlannedCell) bool { return c.Traits == model.FixedTraits }) {
		fmt.Fprintln(w, power.FixedTraitsNote)
	}
	if len(p.SizeCells) > 0 {
		fmt.Fprintf(w, "The tests' sizes take %s of graphs from h0, about %s of CPU time.\n",
			prose.Count(len(p.SizeCells), "more cell"), roughly(floats.Sum(estimate.CellSeconds[len(p.Cells):])))
	}
	if skipped > 0 {
		fmt.Fprintf(w, "The theory of %s takes longer; --all-theory waits for it.\n", prose.Count(skipped, "cell"))
	}
}
