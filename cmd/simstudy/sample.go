package main

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"simstudy/internal/durable"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/stream"
)

type sampleFlags struct {
	setFlag
	cell, replicates, nodes string
	replicate               int
	seed                    uint64
	output                  string
	memoryFlag
}

func newSampleCommand() *cobra.Command {
	var flags sampleFlags
	cmd := &cobra.Command{
		Use:   "sample DESIGN",
		Short: "Write a study's graphs as edge lists",
		Long: `Write the very graph that a study draws as one replicate of one cell, as a CSV
edge list with nodes numbered from 1. The study need not have been run.

With --replicates, write many graphs as one table, whose column graph numbers them.
A Parquet file gets their nodes beside it, with any blocks and positions.`,
		Example: `  simstudy sample her-power --cell n=100,rho=0.1,beta=1 --replicate 7 -o edges.csv
  simstudy sample eg-sparse-a --cell n=1000,a=0.4 | simstudy test -
  simstudy sample mine.yaml --replicates 1..1000 -o graphs.parquet`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&flags.cell, "cell", "", "the cell, as `AXIS=VALUE,...`; an axis with one value may be left out")
	cmd.Flags().IntVar(&flags.replicate, "replicate", 1, "the replicate's `number`, from 1")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "use this `seed` in place of the design's")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to this `file`, not to standard output")
	cmd.Flags().StringVar(&flags.replicates, "replicates", "", "write the replicates `FIRST..LAST`, as Parquet if -o ends in .parquet")
	cmd.Flags().StringVar(&flags.nodes, "nodes", "", "with --replicates, write the nodes to this `file` (default NAME-nodes.parquet beside NAME.parquet)")
	cmd.MarkFlagsMutuallyExclusive("replicate", "replicates")
	flags.setFlag.addTo(cmd)
	flags.memoryFlag.addTo(cmd)
	return cmd
}

func (f *sampleFlags) run(cmd *cobra.Command, source string) error {
	if f.replicate < 1 || f.replicate > power.MaxReplicates {
		return usageError{errors.New("--replicate counts from 1, up to a billion"), cmd}
	}
	if f.nodes != "" && f.replicates == "" {
		return usageError{errors.New("--nodes goes with --replicates"), cmd}
	}
	if f.output == "-" {
		f.output = ""
	}
	memory, err := f.applyMemory(cmd)
	if err != nil {
		return err
	}
	d, err := f.loadOne(cmd, source)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, d.Files(), f.output); err != nil {
		return err
	}
	if cmd.Flags().Changed("seed") {
		d.Seed = f.seed
	}
	truth, err := d.Truth(f.cell)
	if err != nil {
		return err
	}
	if err := f.checkRoom(truth, memory); err != nil {
		return err
	}
	startStep(cmd.ErrOrStderr(), "Drawing the graph")
	s, err := sampler.New(cmd.Context(), truth, true)
	if err != nil {
		return err
	}
	if f.replicates != "" {
		return f.writeMany(cmd, d, truth, s.NewWorker())
	}
	key := sampler.Root(d.Seed, truth).Child(uint64(f.replicate))
	return s.NewWorker().Sample(cmd.Context(), []stream.Key{key}, func(_ int, draw *sampler.Draw) error { return f.write(cmd, draw) })
}

// checkRoom refuses a graph that would not fit in memory, or on the disk.
func (f *sampleFlags) checkRoom(truth model.Model, memory float64) error {
	const listBytes = 16 // for each edge, in the edge list and the neighbour lists
	n := float64(truth.N())
	edges := model.Dyads(truth) * model.RoughDensity(truth)
	cost := sampler.Estimate(truth, true)
	task := fmt.Sprintf("a graph of %s nodes and about %s edges", humanize.Comma(int64(n)), humanize.Comma(int64(edges)))
	if err := checkMemory(task, cost.SharedBytes+cost.WorkerBytes+listBytes*edges, memory); err != nil {
		return err
	}
	return checkOutputFits(f.output, 2*edges*(math.Log10(n)+0.5))
}

func (f *sampleFlags) write(cmd *cobra.Command, draw *sampler.Draw) error {
	startStep(cmd.ErrOrStderr(), "Writing the graph")
	write := func(w io.Writer) error { return netfile.Write(w, draw.Graph) }
	if f.output == "" {
		return write(cmd.OutOrStdout())
	}
	if err := durable.WriteFile(f.output, write); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %d nodes and %d edges to %s.\n", draw.Graph.Space().Nodes, draw.Graph.EdgeCount(), f.output)
	return nil
}
