package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/tabular"
)

type solveFlags struct {
	axis, span, format string
	target             float64
	tests              []string
	designFlags
	machineFlags
}

func newSolveCommand() *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve DESIGN --for AXIS",
		Short: "Find the n, or the effect, at which the tests reach a given power",
		Long: `Find the value of one axis at which each test reaches a given power, for every
value of the other axes. The search starts from the theoretical power where there
is one, and is settled by simulation. Each answer comes with an interval, and with
its power on replicates that the search did not use.`,
		Example: `  simstudy solve eg-power --for n --power 0.8
  simstudy solve her-power --for beta --tests degree --format json
  simstudy solve mine.yaml --for n --range 1000..50000`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runSolve(cmd, args[0], flags) },
	}
	f := cmd.Flags()
	f.StringVar(&flags.axis, "for", "n", "the `axis` to solve for")
	f.Float64Var(&flags.target, "power", 0.8, "the `power` wanted")
	f.StringVar(&flags.span, "range", "", "search only `FROM..TO` (default: the axis's values, and beyond them if need be)")
	f.StringSliceVar(&flags.tests, "tests", nil, "solve only for these `tests`, such as degree or motif:chi2")
	f.StringVar(&flags.format, "format", "table", "print a `table|json|csv`")
	flags.designFlags.addTo(cmd)
	flags.machineFlags.addTo(cmd)
	return cmd
}

func runSolve(cmd *cobra.Command, source string, flags solveFlags) error {
	from, to, err := flags.check()
	if err != nil {
		return usageError{err, cmd}
	}
	options, err := flags.options(cmd)
	if err != nil {
		return err
	}
	d, err := flags.loadOne(cmd, source)
	if err != nil {
		return err
	}
	search, err := d.Search(flags.axis, flags.target)
	if err != nil {
		return err
	}
	study, err := flags.study(cmd, d)
	if err != nil {
		return err
	}
	bar := startProgress(cmd.ErrOrStderr(), "Solving")
	search.From, search.To, search.Tests = from, to, flags.tests
	search.Progress = func(done, total int) {
		bar.set(float64(done)/float64(total), fmt.Sprintf("%d of %d searches", done, total))
	}
	solutions, err := search.Run(cmd.Context(), study, options)
	bar.stop()
	if err != nil {
		return err
	}
	if flags.format == "table" {
		writeSolutions(cmd.OutOrStdout(), study, search, solutions)
		return nil
	}
	var records []tabular.Record
	for _, s := range solutions {
		records = append(records, solutionRecord(s, study, flags.axis))
	}
	return recordFormats[flags.format](cmd.OutOrStdout(), records)
}

// check returns the ends of the range, which are equal if there is none.
func (f solveFlags) check() (from, to float64, err error) {
	first, last, isRange := strings.Cut(f.span, "..")
	if err := cmp.Or(checkFormat(f.format), checkPower(f.target)); err != nil {
		return 0, 0, err
	}
	if f.span == "" {
		return 0, 0, nil
	}
	from, errFrom := design.Constant(first)
	to, errTo := design.Constant(last)
	if !isRange || errFrom != nil || errTo != nil || from >= to {
		return 0, 0, fmt.Errorf("--range is two rising numbers, as in 100..5000, not %q", f.span)
	}
	return from, to, nil
}

func checkPower(target float64) error {
	if !(target > 0 && target < 1) {
		return errors.New("--power is between 0 and 1; write 80% as 0.8")
	}
	return nil
}
