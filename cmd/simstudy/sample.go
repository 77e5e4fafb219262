package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/network/netfile"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/stream"
)

type sampleFlags struct {
	cell      string
	replicate int
	seed      uint64
	output    string
}

func newSampleCommand() *cobra.Command {
	var flags sampleFlags
	cmd := &cobra.Command{
		Use:   "sample DESIGN",
		Short: "Write one of a study's graphs as an edge list",
		Long: `Write the very graph that a study draws as one replicate of one cell, as a CSV
edge list with nodes numbered from 1. The study need not have been run.`,
		Example: `  simstudy sample her-power --cell n=100,rho=0.1,beta=1 --replicate 7 -o edges.csv
  simstudy sample eg-sparse-a --cell n=1000,a=0.4 | simstudy test -`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.replicate < 1 || flags.replicate > power.MaxReplicates {
				return usageError{errors.New("--replicate counts from 1, up to a billion"), cmd}
			}
			d, err := loadOne(args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("seed") {
				d.Seed = flags.seed
			}
			return sample(cmd.Context(), d, flags, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&flags.cell, "cell", "", "the cell, as `AXIS=VALUE,...`; an axis with one value may be left out")
	cmd.Flags().IntVar(&flags.replicate, "replicate", 1, "the replicate's `number`, from 1")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "use this `seed` in place of the design's")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to this `file`, not to standard output")
	return cmd
}

func sample(ctx context.Context, d *design.Design, flags sampleFlags, stdout, stderr io.Writer) error {
	truth, err := d.Truth(flags.cell)
	if err != nil {
		return err
	}
	s, err := sampler.New(ctx, truth, true)
	if err != nil {
		return err
	}
	key := sampler.Root(d.Seed, truth).Child(uint64(flags.replicate))
	return s.NewWorker().Sample(ctx, []stream.Key{key}, func(_ int, draw *sampler.Draw) error {
		write := func(w io.Writer) error { return netfile.Write(w, draw.Graph) }
		if flags.output == "" || flags.output == "-" {
			return write(stdout)
		}
		if err := durable.WriteFile(flags.output, write); err != nil {
			return err
		}
		fmt.Fprintf(stderr, "Wrote %d nodes and %d edges to %s.\n", draw.Graph.N(), draw.Graph.EdgeCount(), flags.output)
		return nil
	})
}
