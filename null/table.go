package null

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Options are what a built-in null may be told. All but Blocks name attributes of an observed network.
type Options struct {
	Blocks Range
	Labels string
	Terms  []string
}

// An entry is a built-in null.
type entry struct {
	build                                func(o Options) Null
	takesBlocks, takesLabels, takesTerms bool
}

// table has the built-in nulls, by name.
var table = map[string]entry{
	"none":     {build: func(Options) Null { return Specified{} }},
	"er":       {build: func(Options) Null { return ER{} }},
	"logistic": {build: func(o Options) Null { return Logistic{Terms: o.Terms} }, takesTerms: true},
	"mle":      {build: func(o Options) Null { return KnownBlocks{Attribute: o.Labels} }, takesLabels: true},
	"sbm":      {build: VariationalEM.null, takesBlocks: true, takesLabels: true},
	"spectral": {build: SpectralClustering.null, takesBlocks: true},
	"vem":      {build: VariationalEM.null, takesBlocks: true},
	"motif":    {build: MotifRefinement.null, takesBlocks: true},
}

// Names returns the names of the built-in nulls.
func Names() []string { return slices.Sorted(maps.Keys(table)) }

// New returns a built-in null. The default, "none", is h0 as it is given.
func New(name string, o Options) (Null, error) {
	name = cmp.Or(name, "none")
	e, known := table[name]
	if !known {
		return nil, fmt.Errorf("fit %q is not one of %s", name, strings.Join(Names(), ", "))
	}
	if err := e.check(name, o); err != nil {
		return nil, err
	}
	return e.build(o), nil
}

func (e entry) check(name string, o Options) error {
	hasBlocks, hasLabels, hasTerms := o.Blocks != Range{}, o.Labels != "", len(o.Terms) > 0
	switch {
	case hasTerms && (hasBlocks || hasLabels):
		return errors.New("no null has both blocks and covariates: leave out blocks and labels, and give known blocks as the covariate mix(x)")
	case hasBlocks && !e.takesBlocks:
		return fmt.Errorf("blocks has no effect with the null %s; leave it out, or choose a null that finds blocks, such as sbm", name)
	case hasLabels && !e.takesLabels:
		return fmt.Errorf("labels have no effect with the null %s; leave them out, or choose a null of blocks, such as sbm", name)
	case hasTerms && !e.takesTerms:
		return fmt.Errorf("covariates have no effect with the null %s; leave them out, or choose the null logistic", name)
	}
	return nil
}

// CheckGiven reports whether the options would have no effect on a [Specified] model of this name.
func (o Options) CheckGiven(name string) error { return table["none"].check(name, o) }

// Implied names the simplest null that uses the options, for a network that may have covariates of its pairs.
func (o Options) Implied(hasPairs bool) string {
	switch {
	case o.Blocks != Range{} || o.Labels != "":
		return "sbm"
	case len(o.Terms) > 0 || hasPairs:
		return "logistic"
	default:
		return "er"
	}
}
