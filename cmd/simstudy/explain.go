package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/calibration"
	"simstudy/explain"
	"simstudy/network/netfile"
	"simstudy/power"
	"simstudy/report"
)

type explainFlags struct {
	readingFlags
	machineFlags
	settings       explain.Options
	format, output string
}

func newExplainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain NETWORK",
		Short: "Find what explains a network, and what is left over",
		Long: `Try null models from simple to rich: Erdős–Rényi, reciprocity, the degrees, the
attributes that matter, and hidden blocks. Stop at the first that the network
passes. Print a table and a paragraph, and write the final model, a page and figures.

NETWORK is as for the command test.`,
		Example: `  simstudy explain edges.csv --nodes nodes.csv
  simstudy explain arcs.csv --nodes nodes.csv --directed -o school`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.readingFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write to this `folder` (default results/NETWORK-explained)")
	flags.IntVar(&f.settings.Draws, "draws", 999, "the most `graphs` to simulate for each null")
	flags.Float64Var(&f.settings.Alpha, "alpha", 0.05, "the `level` of the tests")
	flags.StringVar(&f.format, "format", "table", "print a `table|json|csv`")
	f.machineFlags.addTo(cmd)
	f.addDialectTo(cmd)
	return cmd
}

func (f *explainFlags) check() error {
	o := f.settings
	if !(0 < o.Alpha && o.Alpha < 1) || o.Alpha*float64(o.Draws+1) < 1 || o.Draws > calibration.MaxDraws {
		return fmt.Errorf("--alpha must be between 0 and 1, and --draws from 1/alpha to %d", calibration.MaxDraws)
	}
	return checkFormat(f.format)
}

func (f *explainFlags) run(cmd *cobra.Command, path string) error {
	if err := f.check(); err != nil {
		return usageError{err, cmd}
	}
	machine, err := f.options(cmd)
	if err != nil {
		return err
	}
	f.output = cmp.Or(f.output, filepath.Join("results", networkName(path)+"-explained"))
	if err := checkFolder(f.output); err != nil {
		return err
	}
	nets, err := f.read(cmd, []string{path}, func(net *netfile.Network) []string { return net.Nodes.AttributeNames() })
	if err != nil {
		return err
	}
	f.settings.Seed, f.settings.Workers = f.seed, machine.Workers
	for _, net := range nets {
		if err := f.explain(cmd, net); err != nil {
			return err
		}
	}
	return nil
}

// networkName is that of a file, after that of any folder in its path: many networks are called edges.csv.
func networkName(path string) string {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	return cmp.Or(strings.Trim(filepath.Base(filepath.Dir(path))+"-"+stem, `-./\`), "network")
}

func (f *explainFlags) explain(cmd *cobra.Command, net *netfile.Network) error {
	bar := startProgress(cmd.ErrOrStderr(), "Explaining")
	f.settings.Progress = bar.set
	e, err := explain.Network(cmd.Context(), net, f.settings)
	bar.stop()
	if err != nil {
		return err
	}
	printNotes(cmd, e.Notices)
	printErr := printAs(cmd, f.format, e)
	dir := groupPath(f.output, net)
	startStep(cmd.ErrOrStderr(), "Writing "+dir)
	defer newRunner(cmd, power.Options{}, false).WatchEdited(dir)()
	if err := report.Explanation(cmd.Context(), dir, e); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "\nThe model, figures and %s: %s\n", report.PageFile, dir)
	return printErr
}
