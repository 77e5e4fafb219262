package statistic

import (
	"fmt"
	"slices"
	"strings"

	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/null"
)

// Options tune a built-in statistic. Zero values are the defaults.
type Options struct {
	Tail   Tail
	Motifs []string // for motif and subgraph-density
	Parts  bool     // for subgraph-density
	Terms  []string // for score

	Graph   network.Kind     // of the graphs that it will see
	Null    null.Description // that it will be judged against, which may change its defaults
	Network *netfile.Network // whose attributes the Terms name, if one is observed
}

// An entry is a built-in statistic.
type entry struct {
	name  string
	build func(o Options) (Statistic, error)
	// inVerdict reports whether a verdict on a null runs it, if it can run and the null names none.
	inVerdict                           func(null.Description) bool
	anyGraph                            bool // it has directed and bipartite forms
	takesMotifs, takesParts, takesTerms bool
}

// table is in the order of a verdict's rows.
var table = []entry{
	{name: "degree", build: newDegree, inVerdict: always, anyGraph: true},
	{name: "degree-variance", build: newDegreeVariance, inVerdict: ifUniform},
	{name: "motif", build: newCentredCounts, inVerdict: always, anyGraph: true, takesMotifs: true},
	{name: "spectral", build: newSpectral, inVerdict: always, anyGraph: true},
	{name: "sgnq", build: newSgnQ, inVerdict: ifUniform},
	{name: "structure", build: newStructure, inVerdict: never, anyGraph: true},
	{name: "score", build: newScore, inVerdict: never, anyGraph: true, takesTerms: true},
	{name: nac.name, build: nac.build, inVerdict: never},
	{name: stgof.name, build: stgof.build, inVerdict: never},
	{name: ez.name, build: ez.build, inVerdict: never},
	{name: maxDeviation.name, build: maxDeviation.build, inVerdict: never},
	{name: "subgraph-density", build: newDensity, inVerdict: never, takesMotifs: true, takesParts: true},
}

func always(null.Description) bool      { return true }
func never(null.Description) bool       { return false }
func ifUniform(n null.Description) bool { return n.Uniform }

// Names returns the names of the built-in statistics, sorted.
func Names() []string {
	var names []string
	for _, e := range table {
		names = append(names, e.name)
	}
	slices.Sort(names)
	return names
}

// InVerdict returns the names of the built-in statistics that a verdict on a null runs, as far as they can run.
func InVerdict(n null.Description, kind network.Kind) []string {
	var names []string
	for _, e := range table {
		wanted := slices.Contains(n.Statistics, e.name) || n.Statistics == nil && e.inVerdict(n)
		if wanted && e.takes(kind) {
			names = append(names, e.name)
		}
	}
	return names
}

func (e entry) takes(kind network.Kind) bool { return e.anyGraph || kind == network.Undirected }

func find(name string) (entry, bool) {
	k := slices.IndexFunc(table, func(e entry) bool { return e.name == name })
	if k < 0 {
		return entry{}, false
	}
	return table[k], true
}

// New returns a built-in statistic.
func New(name string, o Options) (Statistic, error) {
	e, known := find(name)
	switch {
	case !known:
		return nil, fmt.Errorf("test %q is not one of %s", name, strings.Join(Names(), ", "))
	case !slices.Contains([]Tail{NoTail, Upper, Lower, Both}, o.Tail):
		return nil, fmt.Errorf("tail %q is not one of upper, lower, both", o.Tail)
	case o.Motifs != nil && !e.takesMotifs || o.Parts && !e.takesParts || len(o.Terms) > 0 && !e.takesTerms:
		return nil, fmt.Errorf("test %s does not take the option motifs, parts or term; leave it out", name)
	case !e.takes(o.Graph):
		return nil, fmt.Errorf("test %s has no %v form; use degree, motif, spectral, structure or score", name, o.Graph)
	}
	return e.build(o)
}

// For returns the options without those that a built-in statistic does not take.
func (o Options) For(name string) Options {
	e, _ := find(name)
	if !e.takesMotifs {
		o.Motifs = nil
	}
	if !e.takesTerms {
		o.Terms = nil
	}
	return o
}
