package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/power"
)

// setFlag changes a design as it is read.
type setFlag struct{ settings []string }

func (f *setFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "change the design by `KEY=VALUE`, such as truth.p=0.2 or 'n=[100, 200]'")
}

// loadAll reads a design or a group. The source - is standard input.
func (f *setFlag) loadAll(cmd *cobra.Command, source string) ([]*design.Design, error) {
	if source != "-" {
		return design.Load(source, f.settings...)
	}
	d, err := design.Read(cmd.InOrStdin(), f.settings...)
	return []*design.Design{d}, err
}

// loadOne reads a design for a command that takes no group.
func (f *setFlag) loadOne(cmd *cobra.Command, source string) (*design.Design, error) {
	designs, err := f.loadAll(cmd, source)
	if err != nil {
		return nil, err
	}
	if len(designs) != 1 {
		return nil, groupError(source, designs)
	}
	return designs[0], nil
}

func groupError(group string, designs []*design.Design) error {
	names := make([]string, len(designs))
	for i, d := range designs {
		names[i] = d.Name
	}
	return fmt.Errorf("%s is a group; name one of its designs: %s", group, strings.Join(names, ", "))
}

// designFlags override a design's settings.
type designFlags struct {
	setFlag
	replicates int
	seed       uint64
}

func (f *designFlags) addTo(cmd *cobra.Command) {
	f.setFlag.addTo(cmd)
	cmd.Flags().IntVar(&f.replicates, "replicates", 0, "use this `number` of replicates in place of the design's")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "use this `seed` in place of the design's")
}

// study applies the flags to a design, and returns its study.
func (f *designFlags) study(cmd *cobra.Command, d *design.Design) (*power.Study, error) {
	if cmd.Flags().Changed("seed") {
		d.Seed = f.seed
	}
	if cmd.Flags().Changed("replicates") {
		if err := d.SetReplicates(f.replicates); err != nil {
			return nil, usageError{fmt.Errorf("--%w", err), cmd}
		}
	}
	startStep(cmd.ErrOrStderr(), "Checking "+d.Name)
	study, err := d.Study()
	for _, notice := range d.Notices() {
		fmt.Fprintln(cmd.ErrOrStderr(), notice)
	}
	return study, err
}
