package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"simstudy/calibration"
	"simstudy/internal/durable"
	"simstudy/network/netfile"
	"simstudy/report"
	"simstudy/script"
	"simstudy/statistic"
	"simstudy/verdict"
)

type testFlags struct {
	networkFlags
	machineFlags
	settings              verdict.Options
	format, html, figures string
}

func newTestCommand() *cobra.Command {
	var f testFlags
	cmd := &cobra.Command{
		Use:   "test NETWORK...",
		Short: "Test whether a model explains a network",
		Long: `Fit a null model to a network, and run every test that suits it. The verdict
rests on one Monte Carlo p-value over all the tests: graphs are drawn from the
fitted null, and each is fitted and tested from scratch.

NETWORK is an edge list, an adjacency matrix, or a Matrix Market, GraphML, GML,
Pajek or Parquet file, with or without gzip; - is standard input. Several files,
or --by, give a line for each network and one verdict over all.`,
		Example: `  simstudy test edges.csv
  simstudy test edges.csv --nodes nodes.csv --covariates 'same(party),absdiff(age)'
  simstudy test edges.csv --h0 sbm --blocks 1..8 --html verdict.html
  simstudy test edges.csv --h0 degrees --figures figures
  simstudy test arcs.csv --directed --reciprocity --by class
  simstudy test network.graphml --labels club --format json`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.networkFlags.addTo(cmd, "er, logistic, sbm, degrees, dcsbm or MODEL.yaml")
	flags := cmd.Flags()
	flags.StringVar(&f.nullGraphs, "null-graphs", "", "take the null from graphs that another program drew: a `folder`, or an edge list with a column graph")
	flags.StringSliceVar(&f.settings.Tests, "tests", nil, "the `tests` to run, such as degree,motif or a script mine.py (default all that suit the null)")
	flags.StringSliceVar(&f.settings.Motifs, "motifs", nil, "the `motifs` of the test motif, such as edge,triangle,four-cycle")
	flags.StringArrayVar(&f.moreTerms, "term", nil, "add score tests of these `terms`, which the null leaves out")
	flags.IntVar(&f.settings.Draws, "draws", 999, "the most `graphs` to simulate; unless given, a clear rejection of a costly null takes fewer; 0 gives no verdict")
	flags.Float64Var(&f.settings.Alpha, "alpha", 0.05, "the `level` of the verdict")
	flags.StringVar(&f.format, "format", "table", "print a `table|json|csv`")
	flags.StringVar(&f.html, "html", "", "also write a page with figures to this `file`")
	flags.StringVar(&f.figures, "figures", "", "also write the figures to this `folder`, as SVG, PDF and PNG")
	f.machineFlags.addTo(cmd)
	f.addDialectTo(cmd)
	return cmd
}

func (f *testFlags) check() error {
	o := f.settings
	switch {
	case checkFormat(f.format) != nil:
		return checkFormat(f.format)
	case o.Draws < 0 || o.Draws > calibration.MaxDraws:
		return fmt.Errorf("--draws must be from 0 to %d", calibration.MaxDraws)
	case !(0 < o.Alpha && o.Alpha < 1):
		return fmt.Errorf("--alpha is %g, but must be between 0 and 1", o.Alpha)
	}
	return nil
}

func (f *testFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(); err != nil {
		return usageError{err, cmd}
	}
	machine, err := f.options(cmd)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkOutputs(cmd, slices.Concat(f.inputs(paths...), f.settings.Tests), f.html), checkFolder(f.figures)); err != nil {
		return err
	}
	nets, err := f.load(cmd, paths...)
	if err != nil {
		return err
	}
	o := &f.settings
	o.Workers, o.Seed, o.Terms = machine.Workers, f.seed, splitTerms(f.moreTerms)
	o.AllDraws, o.Forecast = cmd.Flags().Changed("draws"), forecaster(cmd)
	if err := f.takeScripts(cmd.Context(), nets[0]); err != nil {
		return err
	}
	if len(nets) > 1 || f.files.By != "" {
		return f.testSeveral(cmd, nets)
	}
	return f.testOne(cmd, nets[0])
}

// takeScripts turns the tests that name files into statistics, which it tries on a network.
func (f *testFlags) takeScripts(ctx context.Context, net *netfile.Network) error {
	o := &f.settings
	for _, path := range slices.DeleteFunc(slices.Clone(o.Tests), func(name string) bool { return !script.IsFile(name) }) {
		code, err := script.Read(path)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(o.Statistics, func(s statistic.Statistic) bool { return s.Describe().Name == code.Name() }) {
			return fmt.Errorf("two scripts are called %s, so their rows could not be told apart; rename one", code.Name())
		}
		h0, err := f.nullFor(net)
		if err != nil {
			return err
		}
		fitted, err := verdict.Given(ctx, net, h0, f.seed)
		if err != nil {
			return err
		}
		own, err := code.Statistic(ctx, nil, statistic.NoTail, script.Observed(fitted.Network.Graph, fitted.Fit))
		if err != nil {
			return err
		}
		o.Statistics = append(o.Statistics, own)
	}
	o.Tests = slices.DeleteFunc(o.Tests, script.IsFile)
	return nil
}

func (f *testFlags) testOne(cmd *cobra.Command, net *netfile.Network) (err error) {
	if f.settings.Null, err = f.nullFor(net); err != nil {
		return err
	}
	if f.format != "table" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)
	}
	bar := startProgress(cmd.ErrOrStderr(), "Testing")
	f.settings.Progress = bar.set
	result, err := verdict.Test(cmd.Context(), net, f.settings)
	bar.stop()
	if err != nil && result != nil && cmd.Context().Err() != nil {
		return errors.Join(err, printAs(cmd, f.format, result))
	}
	if err != nil {
		return err
	}
	printNotes(cmd, result.Notices[len(net.Notices):])
	printErr := f.print(cmd, result, result.Sentence)
	if f.figures != "" {
		err = report.VerdictFigures(cmd.Context(), f.figures, result)
	}
	return cmp.Or(err, f.writePage(cmd, func(w io.Writer) error { return report.Verdict(w, result) }), printErr)
}

func (f *testFlags) testSeveral(cmd *cobra.Command, nets []*netfile.Network) error {
	if f.figures != "" || f.nullGraphs != "" {
		return usageError{errors.New("--figures and --null-graphs take one network at a time"), cmd}
	}
	bar := startProgress(cmd.ErrOrStderr(), "Testing")
	f.settings.Progress = bar.set
	combined, err := verdict.TestSeveral(cmd.Context(), nets, f.settings, f.nullFor)
	bar.stop()
	if err != nil {
		return err
	}
	for k, result := range combined.Results {
		printNotes(cmd, result.Notices[min(len(result.Notices), len(nets[k].Notices)):])
	}
	printErr := f.print(cmd, combined, combined.Sentence)
	return cmp.Or(f.writePage(cmd, func(w io.Writer) error { return report.Several(w, combined) }), printErr)
}

func (f *testFlags) print(cmd *cobra.Command, result printable, sentence string) error {
	if f.format == "csv" {
		fmt.Fprintln(cmd.ErrOrStderr(), sentence)
	}
	return printAs(cmd, f.format, result)
}

func (f *testFlags) writePage(cmd *cobra.Command, write func(io.Writer) error) error {
	if f.html == "" {
		return nil
	}
	startStep(cmd.ErrOrStderr(), "Writing "+f.html)
	return durable.WriteFile(f.html, write)
}

// forecaster returns a function that warns, once, of draws that may take over a minute.
func forecaster(cmd *cobra.Command) func(least, most float64) {
	warned := false
	return func(least, most float64) {
		if warned || most <= 60 {
			return
		}
		warned = true
		fmt.Fprintf(cmd.ErrOrStderr(), "The draws will take %s if the verdict is clear, and %s if it is close. Ctrl-C prints the result so far.\n",
			roughly(least), roughly(most))
	}
}
