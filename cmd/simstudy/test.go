package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/calibration"
	"simstudy/internal/durable"
	"simstudy/report"
	"simstudy/verdict"
)

type testFlags struct {
	networkFlags
	machineFlags
	settings     verdict.Options
	format, html string
}

var verdictFormats = map[string]func(*verdict.Result, io.Writer) error{
	"table": (*verdict.Result).WriteTable,
	"json":  (*verdict.Result).WriteJSON,
	"csv":   (*verdict.Result).WriteCSV,
}

func newTestCommand() *cobra.Command {
	var f testFlags
	cmd := &cobra.Command{
		Use:   "test NETWORK",
		Short: "Test whether a model explains a network",
		Long: `Fit a null model to a network, and run every test that suits it. The verdict
rests on one Monte Carlo p-value over all the tests: graphs are drawn from the
fitted null, and each is fitted and tested from scratch.

NETWORK is an edge list, an adjacency matrix, or a Matrix Market, GraphML, GML,
Pajek or Parquet file, with or without gzip; - is standard input.`,
		Example: `  simstudy test edges.csv
  simstudy test edges.csv --nodes nodes.csv --covariates 'same(party),absdiff(age)'
  simstudy test edges.csv --h0 sbm --blocks 1..8 --html verdict.html
  simstudy test network.graphml --labels club --format json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.networkFlags.addTo(cmd, "er, logistic, sbm or MODEL.yaml")
	flags := cmd.Flags()
	flags.StringSliceVar(&f.settings.Tests, "tests", nil, "the `tests` to run, such as degree,motif (default all that suit the null)")
	flags.StringSliceVar(&f.settings.Motifs, "motifs", nil, "the `motifs` of the test motif, such as edge,triangle,four-cycle")
	flags.IntVar(&f.settings.Draws, "draws", 999, "the most `graphs` to simulate; unless given, a clear rejection of a costly null takes fewer; 0 gives no verdict")
	flags.Float64Var(&f.settings.Alpha, "alpha", 0.05, "the `level` of the verdict")
	flags.StringVar(&f.format, "format", "table", "print a `table|json|csv`")
	flags.StringVar(&f.html, "html", "", "also write a page with figures to this `file`")
	f.machineFlags.addTo(cmd)
	f.addDialectTo(cmd)
	return cmd
}

func (f *testFlags) check() error {
	o := f.settings
	switch {
	case verdictFormats[f.format] == nil:
		return checkFormat(f.format)
	case o.Draws < 0 || o.Draws > calibration.MaxDraws:
		return fmt.Errorf("--draws must be from 0 to %d", calibration.MaxDraws)
	case !(0 < o.Alpha && o.Alpha < 1):
		return fmt.Errorf("--alpha is %g, but must be between 0 and 1", o.Alpha)
	}
	return nil
}

func (f *testFlags) run(cmd *cobra.Command, path string) error {
	if err := f.check(); err != nil {
		return usageError{err, cmd}
	}
	machine, err := f.options(cmd)
	if err != nil {
		return err
	}
	f.settings.Workers = machine.Workers
	if err := checkOutputs(cmd, f.inputs(path), f.html); err != nil {
		return err
	}
	net, null, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	if f.format != "table" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)
	}
	bar := startProgress(cmd.ErrOrStderr(), "Testing")
	f.settings.Null, f.settings.Seed, f.settings.Progress = null, f.seed, bar.set
	f.settings.AllDraws, f.settings.Forecast = cmd.Flags().Changed("draws"), forecaster(cmd)
	result, err := verdict.Test(cmd.Context(), net, f.settings)
	bar.stop()
	if err != nil && result != nil && cmd.Context().Err() != nil {
		return errors.Join(err, verdictFormats[f.format](result, cmd.OutOrStdout()))
	}
	if err != nil {
		return err
	}
	printNotes(cmd, result.Notices[len(net.Notices):])
	if f.format == "csv" {
		fmt.Fprintln(cmd.ErrOrStderr(), result.Sentence)
	}
	printErr := verdictFormats[f.format](result, cmd.OutOrStdout())
	if f.html == "" {
		return printErr
	}
	startStep(cmd.ErrOrStderr(), "Writing "+f.html)
	err = durable.WriteFile(f.html, func(w io.Writer) error { return report.Verdict(w, result) })
	return cmp.Or(err, printErr)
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
