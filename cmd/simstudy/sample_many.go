package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/design"
	"simstudy/internal/durable"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/power"
	"simstudy/sampler"
	"simstudy/store"
	"simstudy/stream"
)

// writeMany writes the graphs of --replicates.
func (f *sampleFlags) writeMany(cmd *cobra.Command, d *design.Design, truth model.Model, worker *sampler.Worker) error {
	first, last, err := parseRange(f.replicates)
	if err != nil || last > power.MaxReplicates {
		return usageError{fmt.Errorf("--replicates is %q, not a range such as 1..1000", f.replicates), cmd}
	}
	if !strings.Contains(f.replicates, "..") {
		first = 1
	}
	format, err := f.chooseFiles()
	if err != nil {
		return err
	}
	bytes := float64(last-first+1) * model.Dyads(truth) * model.RoughDensity(truth) * 2
	if err := cmp.Or(checkOutputs(cmd, d.Files(), f.output, f.nodes), checkOutputFits(f.output, bytes)); err != nil {
		return err
	}
	err = writeTo(f.output, cmd.OutOrStdout(), func(edges io.Writer) error {
		return writeTo(f.nodes, nil, func(nodes io.Writer) error {
			w, err := store.NewGraphWriter(format, edges, nodes, truth)
			if err != nil {
				return err
			}
			return cmp.Or(addGraphs(cmd.Context(), w, worker, sampler.Root(d.Seed, truth), first, last), w.Close())
		})
	})
	if err == nil && f.output != "" {
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s to %s.\n", prose.Count(last-first+1, "graph"), strings.TrimSuffix(f.output+" and "+f.nodes, " and "))
	}
	return err
}

// chooseFiles returns the format, and names the file of nodes if the user did not.
func (f *sampleFlags) chooseFiles() (format string, _ error) {
	extension := filepath.Ext(f.output)
	if !strings.EqualFold(extension, ".parquet") {
		return "csv", nil
	}
	if f.nodes != "" {
		return "parquet", nil
	}
	f.nodes = strings.TrimSuffix(f.output, extension) + "-nodes" + extension
	if _, err := os.Lstat(f.nodes); err == nil && !store.HoldsGraphs(f.nodes) {
		return "", fmt.Errorf("%s is in the way, and may be yours: move it, or name the file of nodes with --nodes", f.nodes)
	}
	return "parquet", nil
}

// writeTo gives write a file or, without a path, another writer. It never lets that be closed.
func writeTo(path string, otherwise io.Writer, write func(io.Writer) error) error {
	if path == "" {
		return write(otherwise)
	}
	return durable.WriteFile(path, func(w io.Writer) error { return write(struct{ io.Writer }{w}) })
}

func addGraphs(ctx context.Context, w *store.GraphWriter, worker *sampler.Worker, root stream.Key, first, last int) (err error) {
	const together = 64
	for ; first <= last && err == nil; first += together {
		keys := make([]stream.Key, min(together, last-first+1))
		for k := range keys {
			keys[k] = root.Child(uint64(first + k))
		}
		err = worker.Sample(ctx, keys, func(k int, d *sampler.Draw) error { return w.Add(first+k, d) })
	}
	return err
}
