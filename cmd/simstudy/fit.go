package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/internal/durable"
	"simstudy/network/netfile"
	"simstudy/verdict"
)

type fitFlags struct {
	networkFlags
	memoryFlag
	output, data string
}

func newFitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use:   "fit NETWORK",
		Short: "Fit a model to a network, for use in a design",
		Long: `Fit a model to a network, and write it as YAML that a design takes as its truth
or h0. Covariates and block labels go to a CSV file: MODEL-pairs.csv,
MODEL-nodes.csv or MODEL-labels.csv beside -o MODEL.yaml. Without -o, that file is written to the
current folder, and only if the model needs it. A file of yours that has that name
is replaced only if --data names it.

NETWORK and the models are as for the command test.`,
		Example: `  simstudy fit edges.csv --h0 sbm --blocks 1..8 -o blocks.yaml
  simstudy fit edges.csv --nodes nodes.csv --covariates 'same(party)' -o party.yaml`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.networkFlags.addTo(cmd, "er, logistic, sbm, degrees or dcsbm")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write the model to this `file`, not to standard output")
	cmd.Flags().StringVar(&f.data, "data", "", "write the covariates or labels to this `file`")
	f.memoryFlag.addTo(cmd)
	f.addDialectTo(cmd)
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, path string) error {
	if f.output == "-" {
		f.output = ""
	}
	if _, err := f.applyMemory(cmd); err != nil {
		return err
	}
	inputs := f.inputs(path)
	if err := checkOutputs(cmd, inputs, f.output, f.data); err != nil {
		return err
	}
	nets, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	if len(nets) > 1 && fileBehind(f.output) == "" {
		return usageError{errors.New("--by gives a model for each network; name their files with -o, as in -o model.yaml"), cmd}
	}
	for _, net := range nets {
		each := *f
		each.output, each.data = groupPath(f.output, net), groupPath(f.data, net)
		if err := each.fit(cmd, inputs, net); err != nil {
			return err
		}
	}
	return nil
}

func (f *fitFlags) fit(cmd *cobra.Command, inputs []string, net *netfile.Network) error {
	null, err := f.nullFor(net)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, inputs, f.output, f.data); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)
	table := null.Describe().Table
	if f.data == "" && fileBehind(f.output) != "" {
		if err := f.chooseData(cmd, inputs, dataBeside(f.output, table), writtenWith(f.output)); err != nil {
			return err
		}
	}
	startStep(cmd.ErrOrStderr(), "Fitting")
	fitted, err := verdict.Fit(cmd.Context(), net, null, f.seed)
	if err != nil {
		return err
	}
	printNotes(cmd, fitted.Notices)
	startStep(cmd.ErrOrStderr(), "Writing the model")
	if err := f.nameDataByContents(cmd, inputs, table, fitted); err != nil {
		return err
	}
	return f.write(cmd, fitted)
}

// chooseData takes a name for the data file that the user did not give.
func (f *fitFlags) chooseData(cmd *cobra.Command, inputs []string, name string, wrote func(digest string) bool) error {
	f.data = name
	if err := checkOutputs(cmd, inputs, f.output, f.data); err != nil {
		return err
	}
	return checkReplaceable(f.data, wrote)
}

// nameDataByContents names any data that a model without a file needs, so that no other model loses its own.
func (f *fitFlags) nameDataByContents(cmd *cobra.Command, inputs []string, table string, fitted *verdict.Fitted) error {
	if f.data != "" || fitted.Table == nil || !fitted.Table.Needed {
		return nil
	}
	digest, err := digestOf(fitted.WriteTable)
	if err != nil {
		return err
	}
	return f.chooseData(cmd, inputs, table+"-"+digest+".csv", func(found string) bool { return found == digest })
}

func (f *fitFlags) write(cmd *cobra.Command, fitted *verdict.Fitted) (err error) {
	var link, comment string
	if f.data != "" {
		link, err = pathFrom(f.output, f.data)
		if err != nil {
			return err
		}
		digest, err := f.writeData(fitted)
		if err != nil {
			return err
		}
		comment = dataComment(digest)
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", f.data)
	}
	if f.output == "" {
		return fitted.WriteYAML(cmd.OutOrStdout(), link)
	}
	err = durable.WriteFile(f.output, func(w io.Writer) error {
		if err := fitted.WriteYAML(w, link); err != nil {
			return err
		}
		_, err := io.WriteString(w, comment)
		return err
	})
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s: %s.\n", f.output, fitted.Words)
	}
	return err
}

func (f *fitFlags) writeData(fitted *verdict.Fitted) (digest string, err error) {
	if fitted.Table != nil {
		if err := checkOutputFits(f.data, fitted.Table.LeastBytes); err != nil {
			return "", err
		}
	}
	return digestOf(func(hash io.Writer) error {
		return durable.WriteFile(f.data, func(w io.Writer) error { return fitted.WriteTable(io.MultiWriter(w, hash)) })
	})
}
