package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/internal/durable"
	"simstudy/verdict"
)

type fitFlags struct {
	networkFlags
	output, data string
}

func newFitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use:   "fit NETWORK",
		Short: "Fit a model to a network, for use in a design",
		Long: `Fit a model to a network, and write it as YAML that a design takes as its truth
or h0. Covariates and block labels go to a CSV file: MODEL-pairs.csv or
MODEL-labels.csv beside -o MODEL.yaml. Without -o, that file is written to the
current folder, and only if the model needs it.

NETWORK and the models are as for the command test.`,
		Example: `  simstudy fit edges.csv --h0 sbm --blocks 1..8 -o blocks.yaml
  simstudy fit edges.csv --nodes nodes.csv --covariates 'same(party)' -o party.yaml`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.addTo(cmd, "er, logistic or sbm")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write the model to this `file`, not to standard output")
	cmd.Flags().StringVar(&f.data, "data", "", "write the covariates or labels to this `file`")
	f.addDialectTo(cmd)
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, path string) error {
	if f.output == "-" {
		f.output = ""
	}
	if f.data != "" && filepath.Clean(f.data) == filepath.Clean(f.output) {
		return usageError{errors.New("--data and --output name the same file"), cmd}
	}
	net, null, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Read", net)
	fitted, err := verdict.Fit(cmd.Context(), net, null, f.seed)
	if err != nil {
		return err
	}
	printNotes(cmd, fitted.Notices)
	if err := f.nameData(fitted); err != nil {
		return err
	}
	if err := f.checkNotInput(path, f.output, f.data); err != nil {
		return err
	}
	return f.write(cmd, fitted)
}

// nameData chooses the file of covariates or labels, if one is to be written.
func (f *fitFlags) nameData(fitted *verdict.Fitted) error {
	switch kind, needed := fitted.Data(); {
	case f.data != "" || kind == "":
	case f.output != "":
		f.data = strings.TrimSuffix(f.output, filepath.Ext(f.output)) + "-" + kind + ".csv"
	case needed: // named by its content, so that no other model loses its file
		hash := sha256.New()
		if err := fitted.WriteData(hash); err != nil {
			return err
		}
		f.data = fmt.Sprintf("%s-%x.csv", kind, hash.Sum(nil)[:4])
	}
	return nil
}

func (f *fitFlags) write(cmd *cobra.Command, fitted *verdict.Fitted) error {
	link := ""
	if f.data != "" {
		if err := durable.WriteFile(f.data, fitted.WriteData); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s.\n", f.data)
		var err error
		if link, err = pathFrom(f.output, f.data); err != nil {
			return err
		}
	}
	write := func(w io.Writer) error { return fitted.WriteYAML(w, link) }
	if f.output == "" {
		return write(cmd.OutOrStdout())
	}
	if err := durable.WriteFile(f.output, write); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s: %s.\n", f.output, fitted.Null)
	return nil
}

// pathFrom returns the path by which one file names another: its bare name in
// the same folder, and otherwise a full path.
func pathFrom(file, target string) (string, error) {
	if file != "" && filepath.Dir(file) == filepath.Dir(target) {
		if name := filepath.Base(target); filepath.Ext(name) != "" {
			return name, nil
		}
	}
	path, err := filepath.Abs(target)
	return filepath.ToSlash(path), err
}
