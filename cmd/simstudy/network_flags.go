package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/covariate"
	"simstudy/design"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
)

// networkFlags are those that test, reveal and fit share: the files, and the null.
type networkFlags struct {
	readingFlags
	h0, blocks, nullGraphs string
	nullOptions            null.Options
	covariates, moreTerms  []string
}

func (f *networkFlags) addTo(cmd *cobra.Command, nulls string) {
	f.readingFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.h0, "h0", "", "the `null`: "+nulls+" (default er, or as the flags below imply)")
	flags.StringArrayVar(&f.covariates, "covariates", nil, "logistic `terms`: sociality, same(x), mix(x), levels(x), absdiff(x), sum(x), sender(x), receiver(x), row(x), column(x), or pairs columns")
	flags.StringVar(&f.nullOptions.Offset, "offset", "", "for logistic, a `file` of known probabilities, whose log odds are added")
	flags.StringVar(&f.blocks, "blocks", "", "for sbm and dcsbm, the number of blocks `K`, or a range of them (default 1..8)")
	flags.StringVar(&f.nullOptions.Labels, "labels", "", "for sbm, dcsbm and degrees, the node attribute (`column`) that gives the blocks")
	flags.BoolVar(&f.nullOptions.Reciprocity, "reciprocity", false, "with --directed, let the null allow for mutual ties")
}

// load checks the flags of the null, and reads the networks.
func (f *networkFlags) load(cmd *cobra.Command, paths ...string) ([]*netfile.Network, error) {
	if err := f.checkNull(); err != nil {
		return nil, usageError{err, cmd}
	}
	return f.read(cmd, paths, func(net *netfile.Network) []string {
		attributes := covariate.Attributes(net, splitTerms(slices.Concat(f.covariates, f.moreTerms)))
		if f.nullOptions.Labels != "" {
			attributes = append(attributes, f.nullOptions.Labels)
		}
		return attributes
	})
}

// nullFor returns the null that the flags ask for.
func (f *networkFlags) nullFor(net *netfile.Network) (null.Null, error) {
	options := f.nullOptions
	options.Graph = net.Graph.Space().Kind
	switch {
	case f.nullGraphs != "":
		graphs, err := net.ReadGraphs(f.nullGraphs)
		return null.Simulated{Graphs: graphs, Name: f.nullGraphs}, err
	case slices.Contains(null.Names(), f.nullName()):
		return null.New(f.nullName(), options)
	}
	load := func(net *netfile.Network) (model.Model, error) {
		return design.LoadModelIn(net.Graph.Space(), f.h0, net.Nodes, f.seed)
	}
	m, err := load(net)
	return null.Specified{Model: m, Name: f.h0, For: load}, err
}

func (f *networkFlags) nullName() string {
	return cmp.Or(f.h0, f.nullOptions.Implied(f.files.Pairs != ""))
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

// checkNull completes the options of the null, and refuses any that it does not take.
func (f *networkFlags) checkNull() (err error) {
	o := &f.nullOptions
	if o.Blocks.Min, o.Blocks.Max, err = parseBlocks(f.blocks); err != nil {
		return err
	}
	o.Terms = splitTerms(f.covariates)
	if f.directed {
		o.Graph = network.Directed
	}
	name := f.nullName()
	switch {
	case f.nullGraphs != "" && f.h0 != "":
		return errors.New("--null-graphs is a null of its own; leave out --h0")
	case f.nullGraphs != "":
		return o.CheckGiven(f.nullGraphs)
	case o.Reciprocity && !f.directed:
		return errors.New("--reciprocity needs --directed")
	case slices.Contains(null.Names(), name):
		_, err := null.New(name, *o)
		return err
	}
	if _, err := os.Stat(name); err != nil {
		return fmt.Errorf("--h0 is %q, which is neither er, logistic, sbm, degrees, dcsbm nor a file", name)
	}
	return o.CheckGiven(name)
}

func parseBlocks(text string) (low, high int, err error) {
	if text == "" {
		return 0, 0, nil
	}
	if low, high, err = parseRange(text); err != nil {
		return 0, 0, fmt.Errorf("--blocks is %q, not a number such as 4 or a range such as 1..8", text)
	}
	return low, high, nil
}

// parseRange reads a whole number from 1, or two in order with ".." between them.
func parseRange(text string) (low, high int, err error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.Atoi(first)
	high, highErr := strconv.Atoi(last)
	if lowErr != nil || highErr != nil || low < 1 || high < low {
		return 0, 0, strconv.ErrSyntax
	}
	return low, high, nil
}
