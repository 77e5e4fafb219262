package statistic

import (
	"fmt"
	"slices"
	"strings"

	"simstudy/null"
)

// Options tune a built-in statistic. Zero values are the defaults.
type Options struct {
	Tail   Tail
	Motifs []string // for motif and subgraph-density
	Parts  bool     // for subgraph-density
}

// An entry is a built-in statistic.
type entry struct {
	name  string
	build func(o Options) (Statistic, error)
	// inVerdict reports whether a verdict on a null runs it, if it can run.
	inVerdict               func(null.Description) bool
	takesMotifs, takesParts bool
}

// table is in the order of a verdict's rows.
var table = []entry{
	{name: "degree", build: newDegree, inVerdict: always},
	{name: "degree-variance", build: newDegreeVariance, inVerdict: ifUniform},
	{name: "motif", build: newCentredCounts, inVerdict: always, takesMotifs: true},
	{name: "spectral", build: newSpectral, inVerdict: always},
	{name: "sgnq", build: newSgnQ, inVerdict: ifUniform},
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
func InVerdict(n null.Null) []string {
	var names []string
	description := n.Describe()
	for _, e := range table {
		if e.inVerdict(description) {
			names = append(names, e.name)
		}
	}
	return names
}

// New returns a built-in statistic.
func New(name string, o Options) (Statistic, error) {
	k := slices.IndexFunc(table, func(e entry) bool { return e.name == name })
	switch {
	case k < 0:
		return nil, fmt.Errorf("test %q is not one of %s", name, strings.Join(Names(), ", "))
	case !slices.Contains([]Tail{NoTail, Upper, Lower, Both}, o.Tail):
		return nil, fmt.Errorf("tail %q is not one of upper, lower, both", o.Tail)
	case o.Motifs != nil && !table[k].takesMotifs || o.Parts && !table[k].takesParts:
		return nil, fmt.Errorf("test %s does not take the option motifs, or parts; leave it out", name)
	}
	return table[k].build(o)
}

// TakesMotifs reports whether a built-in statistic has the option Motifs.
func TakesMotifs(name string) bool {
	return slices.ContainsFunc(table, func(e entry) bool { return e.name == name && e.takesMotifs })
}
