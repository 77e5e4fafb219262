package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/covariate"
	"simstudy/design"
	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/null"
)

// networkFlags are those that test, reveal and fit share: the files, and the null.
type networkFlags struct {
	dialectFlags

	h0, blocks, labels  string
	covariates, missing []string
	dropMissing         bool
	seed                uint64
}

func (f *networkFlags) addTo(cmd *cobra.Command, nulls string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.files.Nodes, "nodes", "", "a `file` of all nodes, isolated ones too, with their attributes")
	flags.StringVar(&f.files.Pairs, "pairs", "", "a `file` with a row of covariates for every pair of nodes")
	flags.StringVar(&f.h0, "h0", "", "the `null`: "+nulls+" (default er, or as the flags below imply)")
	flags.StringArrayVar(&f.covariates, "covariates", nil, "logistic `terms`: same(x), mix(x), levels(x), absdiff(x), sum(x), levels(absdiff(x)), or pairs columns")
	flags.StringVar(&f.blocks, "blocks", "", "for sbm, the number of blocks `K`, or a range of them (default 1..8)")
	flags.StringVar(&f.labels, "labels", "", "for sbm, the node attribute (`column`) that gives the blocks")
	flags.BoolVar(&f.dropMissing, "drop-missing", false, "leave out the nodes that lack a value of an attribute in use")
	flags.Uint64Var(&f.seed, "seed", 1, "the `seed` of all random choices")
}

// load reads the network and builds the null. It reports what was read as a notice.
func (f *networkFlags) load(cmd *cobra.Command, path string) (net *netfile.Network, h0 null.Null, err error) {
	if err = f.parseDialect(); err == nil {
		h0, err = f.parseNull()
	}
	if err != nil {
		return nil, nil, usageError{err, cmd}
	}
	if path == "-" {
		net, err = netfile.Read(cmd.InOrStdin(), "standard input", f.files)
	} else {
		net, err = netfile.ReadFile(path, f.files)
	}
	if err == nil && f.dropMissing {
		attributes := covariate.Attributes(net, splitTerms(slices.Concat(f.covariates, f.missing)))
		if f.labels != "" {
			attributes = append(attributes, f.labels)
		}
		err = net.DropMissing(attributes...)
	}
	if err != nil {
		return nil, nil, err
	}
	printNotes(cmd, net.Notices)
	if h0 == nil {
		load := func(nodes *netfile.Nodes) (model.Model, error) { return design.LoadModel(f.h0, nodes, f.seed) }
		m, err := load(net.Nodes)
		return net, null.Specified{Model: m, Name: f.h0, For: load}, err
	}
	return net, h0, nil
}

// splitTerms returns the terms of a flag that may be repeated.
func splitTerms(lists []string) []string {
	return covariate.Split(strings.Join(lists, ","))
}

func printNotes(cmd *cobra.Command, notices []string) {
	for _, notice := range notices {
		fmt.Fprintln(cmd.ErrOrStderr(), "Note:", notice)
	}
}

// parseNull returns the null that the flags ask for, or nil if it is in a file.
func (f *networkFlags) parseNull() (null.Null, error) {
	low, high, err := parseBlocks(f.blocks)
	if err != nil {
		return nil, err
	}
	options := null.Options{Blocks: null.Range{Min: low, Max: high}, Labels: f.labels, Terms: splitTerms(f.covariates)}
	name := cmp.Or(f.h0, options.Implied(f.files.Pairs != ""))
	if slices.Contains(null.Names(), name) {
		return null.New(name, options)
	}
	if _, err := os.Stat(name); err != nil {
		return nil, fmt.Errorf("--h0 is %q, which is neither er, logistic, sbm nor a file", name)
	}
	return nil, options.CheckGiven(name)
}

func parseBlocks(text string) (low, high int, err error) {
	if text == "" {
		return 0, 0, nil
	}
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.Atoi(first)
	high, highErr := strconv.Atoi(last)
	if lowErr != nil || highErr != nil || low < 1 || high < low {
		return 0, 0, fmt.Errorf("--blocks is %q, not a number such as 4 or a range such as 1..8", text)
	}
	return low, high, nil
}
