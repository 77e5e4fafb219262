package main

import (
	"os"

	"github.com/spf13/cobra"

	"simstudy/network"
	"simstudy/network/netfile"
)

// readingFlags name a network's files, and say how to read them.
type readingFlags struct {
	dialectFlags
	directed, bipartite, dropMissing bool
	seed                             uint64
}

func (f *readingFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.files.Nodes, "nodes", "", "a `file` of all nodes, isolated ones too, with their attributes")
	flags.StringVar(&f.files.Pairs, "pairs", "", "a `file` with a row of covariates for every pair of nodes")
	flags.BoolVar(&f.directed, "directed", false, "keep the direction of each arc")
	flags.BoolVar(&f.bipartite, "bipartite", false, "take the two ends of an edge as nodes of two kinds")
	flags.StringVar(&f.files.By, "by", "", "a `column` of the edges or the nodes, each of whose values is a network of its own")
	flags.BoolVar(&f.dropMissing, "drop-missing", false, "leave out the nodes that lack a value of an attribute in use")
	flags.Uint64Var(&f.seed, "seed", 1, "the `seed` of all random choices")
	cmd.MarkFlagsMutuallyExclusive("directed", "bipartite")
}

// read returns the networks in some files, and prints their notices. inUse names the attributes for --drop-missing.
func (f *readingFlags) read(cmd *cobra.Command, paths []string, inUse func(*netfile.Network) []string) (all []*netfile.Network, _ error) {
	if err := f.parseDialect(); err != nil {
		return nil, usageError{err, cmd}
	}
	if f.directed {
		f.files.Graph = network.Directed
	} else if f.bipartite {
		f.files.Graph = network.Bipartite
	}
	for _, path := range paths {
		nets, err := f.readFile(cmd, path)
		if err != nil {
			return nil, err
		}
		all = append(all, nets...)
	}
	for _, net := range all {
		if f.dropMissing {
			if err := net.DropMissing(inUse(net)...); err != nil {
				return nil, err
			}
		}
		printNotes(cmd, net.Notices)
	}
	return all, nil
}

func (f *readingFlags) readFile(cmd *cobra.Command, path string) ([]*netfile.Network, error) {
	input, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // only read
		input, name = file, path
	}
	if f.files.By != "" {
		return netfile.ReadSeveral(input, name, f.files)
	}
	net, err := netfile.Read(input, name, f.files)
	return []*netfile.Network{net}, err
}
