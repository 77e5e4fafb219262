package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/power"
	"simstudy/store"
	"simstudy/sweep"
)

// studyFlags choose a study and its outputs, for run, plan and submit.
type studyFlags struct {
	root string
	designFlags
	outputFlags
}

func (f *studyFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.root, "output", "o", "results", "keep each study in a folder of its name under this `folder`")
	f.designFlags.addTo(cmd)
	f.outputFlags.addTo(cmd)
}

// load checks all the designs, so that none fails after hours spent on another.
func (f *studyFlags) load(cmd *cobra.Command, sources []string) ([]sweep.Study, error) {
	output, err := f.over(cmd, store.Output{})
	if err != nil {
		return nil, err
	}
	var studies []sweep.Study
	named := map[string]*design.Design{}
	for _, source := range sources {
		designs, err := f.loadAll(cmd, source)
		if err != nil {
			return nil, err
		}
		for _, d := range designs {
			folder := strings.ToLower(d.Name) // as some file systems see it
			other := named[folder]
			if other != nil && other.Source == d.Source {
				continue
			} else if other != nil {
				return nil, fmt.Errorf("%s and %s are both named %q, and would share a folder: rename one", other.Source, d.Source, d.Name)
			}
			named[folder] = d
			s, err := f.check(cmd, d)
			if err != nil {
				return nil, err
			}
			s.Output = output
			studies = append(studies, s)
		}
	}
	return studies, nil
}

func (f *studyFlags) check(cmd *cobra.Command, d *design.Design) (s sweep.Study, err error) {
	study, err := f.study(cmd, d)
	if err != nil {
		return s, err
	}
	startStep(cmd.ErrOrStderr(), "Planning "+d.Name)
	return sweep.Plan(d, study, f.root)
}

// outputFlags choose the tables' files.
type outputFlags struct {
	formats      []string
	noReplicates bool
}

func (f *outputFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.formats, "tables", nil, "write the tables in these `formats`: parquet (always), arrow, csv, latex")
	cmd.Flags().BoolVar(&f.noReplicates, "no-replicates-table", false, "leave out replicates.parquet, the table of single replicates")
}

// over returns an output with the changes that the flags ask for.
func (f *outputFlags) over(cmd *cobra.Command, output store.Output) (store.Output, error) {
	if cmd.Flags().Changed("tables") {
		output.Copies = f.formats
	}
	if cmd.Flags().Changed("no-replicates-table") {
		output.NoReplicates = f.noReplicates
	}
	if err := output.Check(); err != nil {
		return output, usageError{fmt.Errorf("--tables: %w", err), cmd}
	}
	return output, nil
}

// shardFlag is the value of --shard.
type shardFlag struct{ power.Shard }

func (f *shardFlag) Type() string { return "I/N" }

func (f *shardFlag) String() string {
	if f.Count == 0 {
		return ""
	}
	return f.Shard.String()
}

func (f *shardFlag) Set(text string) (err error) {
	f.Shard, err = power.ParseShard(text)
	return err
}
