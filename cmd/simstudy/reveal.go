package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"simstudy/internal/prose"
	"simstudy/internal/tabular"
	"simstudy/reveal"
)

type revealFlags struct {
	networkFlags
	machineFlags
	reveal.Options
	format string
}

func newRevealCommand() *cobra.Command {
	var f revealFlags
	cmd := &cobra.Command{
		Use:   "reveal NETWORK",
		Short: "Find the smallest effect of a missing covariate that a network could reveal",
		Long: `Fit a null model to a network, add a covariate that it lacks, and find how strong
that would have to be for the verdict to reject with a given power.

--missing takes terms as --covariates does, and tries each in turn. The attribute ?
is one that nobody observed: two equal groups in same(?), and a standard normal
trait in absdiff(?) and sum(?). Each simulated graph draws it anew. NETWORK is as for the command test.`,
		Example: `  simstudy reveal edges.csv --nodes nodes.csv --covariates 'same(party)'
  simstudy reveal edges.csv --nodes nodes.csv --missing 'absdiff(age)' --tests verdict,degree`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.networkFlags.addTo(cmd, "er or logistic")
	flags := cmd.Flags()
	_, _ = flags.MarkHidden("blocks"), flags.MarkHidden("labels") // refused with a reason
	flags.StringArrayVar(&f.missing, "missing", nil, "the missing `terms` (default 'same(?),absdiff(?),sum(?)')")
	flags.StringSliceVar(&f.Tests, "tests", nil, "the `tests`, such as degree or motif:triangle (default verdict)")
	flags.Float64Var(&f.Power, "power", 0.8, "the `power` wanted")
	flags.Float64Var(&f.Alpha, "alpha", 0.05, "the `level` of the tests")
	flags.IntVar(&f.Replicates, "replicates", 400, "the `number` of graphs at each step of the search")
	flags.IntVar(&f.Draws, "draws", 1999, "the `number` of graphs that set the critical values")
	flags.StringVar(&f.format, "format", "table", "print a `table|json|csv`")
	f.machineFlags.addTo(cmd)
	f.addDialectTo(cmd)
	return cmd
}

func (f *revealFlags) run(cmd *cobra.Command, path string) error {
	err := cmp.Or(checkFormat(f.format), checkPower(f.Power))
	if err == nil && !(f.Alpha > 0 && f.Replicates > 0 && f.Draws > 0) {
		err = errors.New("--alpha, --replicates and --draws must be above 0")
	}
	if err != nil {
		return usageError{err, cmd}
	}
	options, err := f.options(cmd)
	if err != nil {
		return err
	}
	net, null, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)

	bar := startProgress(cmd.ErrOrStderr(), "Searching")
	f.Null, f.Missing, f.Seed, f.Progress = null, splitTerms(f.missing), f.seed, bar.set
	f.Notice = func(notice string) { printNotes(cmd, []string{notice}) }
	found, err := reveal.Find(cmd.Context(), net, f.Options, options)
	bar.stop()
	if err != nil {
		return err
	}
	if f.format == "table" {
		f.print(cmd.OutOrStdout(), found)
		return nil
	}
	var records []tabular.Record
	for _, d := range found {
		record := append(tabular.Record{}.With("covariate", d.Covariate).With("fitted", d.Fitted), solutionRecord(d.Solution, []string{"effect"}, "effect")...)
		records = append(records, slices.DeleteFunc(record, func(f tabular.Field) bool { return f.Name == "effect_theory" || f.Name == "traits" }))
	}
	return recordFormats[f.format](cmd.OutOrStdout(), records)
}

func (f *revealFlags) print(w io.Writer, found []reveal.Detectable) {
	rows := [][]string{{"missing covariate", "test", "effect", "interval", "in the network", "size", "power there"}}
	for _, d := range found {
		effect, interval, check := describeSolution(d.Solution, d.Values[0], false)
		rows = append(rows, []string{prose.Printable(d.Covariate), d.Test, effect, interval, orDash("%.3g", d.Fitted), orDash("%.3f", d.Size), check})
	}
	fmt.Fprintf(w, "The smallest effect, in log odds, that is noticed with power %g at level %g\n\n", f.Power, f.Alpha)
	printColumns(w, "", rows)
}
