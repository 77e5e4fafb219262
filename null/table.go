package null

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
)

// Options are what a built-in null may be told. Labels, Offset and most Terms are for an observed network.
type Options struct {
	Graph       network.Kind
	Blocks      Range
	Labels      string
	Terms       []string
	Offset      string // a file
	Reciprocity bool
}

// An entry is a built-in null.
type entry struct {
	build func(o Options) Null
	// twoSided builds it for directed and bipartite graphs, if it has such a form.
	twoSided                             func(o Options) Null
	takesBlocks, takesLabels, takesTerms bool
}

// table has the built-in nulls, by name.
var table = map[string]entry{
	"none":     {build: newSpecified, twoSided: newSpecified},
	"er":       {build: func(Options) Null { return ER{} }, twoSided: newUniform},
	"logistic": {build: newLogistic, twoSided: newLogistic, takesTerms: true},
	Sociality:  {build: newSociality, twoSided: newSociality, takesTerms: true},
	"mle":      {build: newKnownBlocks, twoSided: newKnownBlocks, takesLabels: true},
	"sbm":      {build: VariationalEM.null, twoSided: newTwoSidedBlocks, takesBlocks: true, takesLabels: true},
	"spectral": {build: SpectralClustering.null, takesBlocks: true},
	"vem":      {build: VariationalEM.null, takesBlocks: true},
	"motif":    {build: MotifRefinement.null, takesBlocks: true},
	"degrees":  {build: newDegrees, twoSided: newDegrees, takesLabels: true},
	"dcsbm":    {build: newDCSBM, twoSided: newDCSBM, takesBlocks: true, takesLabels: true},
}

// Sociality is the term of a logistic null that gives each node an effect of its own.
const Sociality = "sociality"

func newSpecified(Options) Null { return Specified{} }

func newUniform(o Options) Null {
	return regression{name: "er", kind: o.Graph, reciprocal: o.Reciprocity}
}

func newSociality(o Options) Null {
	o.Terms = append([]string{Sociality}, o.Terms...)
	return newLogistic(o)
}

func newLogistic(o Options) Null {
	terms := slices.DeleteFunc(slices.Clone(o.Terms), func(term string) bool { return term == Sociality })
	if len(terms) == len(o.Terms) && o.Offset == "" && o.Graph == network.Undirected {
		return Logistic{Terms: o.Terms}
	}
	return regression{
		name: "logistic", kind: o.Graph, nodeEffects: len(terms) < len(o.Terms), reciprocal: o.Reciprocity,
		takesCovariates: true, terms: terms, offsetFile: o.Offset,
	}
}

func newKnownBlocks(o Options) Null {
	if o.Graph == network.Undirected {
		return KnownBlocks{Attribute: o.Labels}
	}
	return regression{name: "mle", kind: o.Graph, reciprocal: o.Reciprocity, takesLabels: true, attribute: o.Labels}
}

func newDegrees(o Options) Null { return Degrees{Labels: o.Labels, Reciprocity: o.Reciprocity} }

func newDCSBM(o Options) Null {
	return DCSBM{MinBlocks: o.Blocks.Min, MaxBlocks: o.Blocks.Max, Labels: o.Labels, Reciprocity: o.Reciprocity}
}

func newTwoSidedBlocks(o Options) Null {
	if o.Labels != "" && o.Blocks == (Range{}) {
		return newKnownBlocks(o)
	}
	return DCSBM{MinBlocks: o.Blocks.Min, MaxBlocks: o.Blocks.Max, Labels: o.Labels, Reciprocity: o.Reciprocity, uncorrected: true}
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
	if err := cmp.Or(e.check(name, o), checkReciprocal(o.Reciprocity, o.Graph)); err != nil {
		return nil, err
	}
	switch {
	case o.Graph == network.Undirected:
		return e.build(o), nil
	case e.twoSided == nil:
		return nil, fmt.Errorf("the null %s has no %v form; use sbm", name, o.Graph)
	default:
		return e.twoSided(o), nil
	}
}

func (e entry) check(name string, o Options) error {
	hasBlocks, hasLabels, hasTerms := o.Blocks != Range{}, o.Labels != "", len(o.Terms) > 0 || o.Offset != ""
	switch {
	case hasTerms && (hasBlocks || hasLabels):
		return errors.New("no null has both blocks and covariates: leave out blocks and labels, and give known blocks as the covariate mix(x)")
	case hasBlocks && !e.takesBlocks:
		return fmt.Errorf("blocks has no effect with the null %s; leave it out, or choose a null that finds blocks, such as sbm", name)
	case hasLabels && !e.takesLabels:
		return fmt.Errorf("labels have no effect with the null %s; leave them out, or choose a null of blocks, such as sbm", name)
	case hasTerms && !e.takesTerms:
		return fmt.Errorf("covariates and offsets have no effect with the null %s; leave them out, or choose the null logistic", name)
	case o.Reciprocity && e.build(o).Describe().Given:
		return fmt.Errorf("nothing is fitted with the null %s; leave out reciprocity, or give it in the model", name)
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
	case len(o.Terms) > 0 || hasPairs || o.Offset != "":
		return "logistic"
	default:
		return "er"
	}
}

// checkUndirected refuses other graphs, for a null whose table entry has another form for them.
func checkUndirected(s *model.Setup) error {
	if s.H0 != nil && s.H0.Form().Kind != network.Undirected {
		return errors.New("this null is for undirected graphs; get another by name from null.New, with the option Graph")
	}
	return nil
}

// bindTwoSided binds a null's form for a directed or bipartite network.
func bindTwoSided(ctx context.Context, net *netfile.Network, build func(Options) Null, o Options) (Null, []string, error) {
	o.Graph = net.Graph.Space().Kind
	return build(o).(Binder).Bind(ctx, net)
}
