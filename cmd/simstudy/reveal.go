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
	"simstudy/network/netfile"
	"simstudy/power"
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
that would have to be for a test to reject with a given power.

--missing takes terms as --covariates does, and tries each in turn. The attribute ?
is one that nobody observed: two equal groups in same(?), and a standard normal
trait in absdiff(?) and sum(?). Each simulated graph draws it anew. NETWORK is as for the command test.`,
		Example: `  simstudy reveal edges.csv --nodes nodes.csv --covariates 'same(party)'
  simstudy reveal edges.csv --nodes nodes.csv --missing 'absdiff(age)' --tests verdict,degree`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.networkFlags.addTo(cmd, "er, logistic, sbm, degrees, dcsbm or MODEL.yaml")
	flags := cmd.Flags()
	flags.StringArrayVar(&f.moreTerms, "missing", nil, "the missing `terms` (default 'same(?),absdiff(?),sum(?)')")
	flags.StringSliceVar(&f.Tests, "tests", nil, "the `tests`, such as degree or motif:triangle (default score, or verdict for the attribute ?)")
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
	nets, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	var records []tabular.Record
	for _, net := range nets {
		found, err := f.find(cmd, net, options)
		if err != nil {
			return err
		}
		if f.format == "table" {
			f.print(cmd.OutOrStdout(), found)
		}
		for _, d := range found {
			record := tabular.Record{}.WithIf(net.Group != "", "network", net.Group).With("covariate", d.Covariate).With("fitted", d.Fitted)
			record = append(record, solutionRecord(d.Solution, &power.Study{Axes: []string{"effect"}}, "effect")...)
			records = append(records, slices.DeleteFunc(record, func(f tabular.Field) bool { return f.Name == "effect_theory" || f.Name == "traits" }))
		}
	}
	if f.format == "table" {
		return nil
	}
	return recordFormats[f.format](cmd.OutOrStdout(), records)
}

func (f *revealFlags) find(cmd *cobra.Command, net *netfile.Network, options power.Options) (_ []reveal.Detectable, err error) {
	if f.Null, err = f.nullFor(net); err != nil {
		return nil, err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)
	if net.Group != "" && f.format == "table" {
		fmt.Fprintln(cmd.OutOrStdout(), "Network:", net)
	}
	bar := startProgress(cmd.ErrOrStderr(), "Searching")
	defer bar.stop()
	f.Missing, f.Seed, f.Progress = splitTerms(f.moreTerms), f.seed, bar.set
	f.Notice = func(notice string) { printNotes(cmd, []string{notice}) }
	return reveal.Find(cmd.Context(), net, f.Options, options)
}

func (f *revealFlags) print(w io.Writer, found []reveal.Detectable) {
	rows := [][]string{{"missing covariate", "test", "effect", "interval", "in the network", "size", "power there"}}
	for _, d := range found {
		effect, interval, check := describeSolution(d.Solution, d.Values[0], false)
		rows = append(rows, []string{prose.Printable(d.Covariate), d.Test, effect, interval, prose.OrDash("%.3g", d.Fitted), prose.OrDash("%.3f", d.Size), check})
	}
	fmt.Fprintf(w, "The smallest effect, in log odds, that is noticed with power %g at level %g\n\n", f.Power, f.Alpha)
	printColumns(w, "", rows)
}
