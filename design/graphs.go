package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// graphKeys say what graphs a design has, and how they are seen. They hold for the truth and h0 alike.
type graphKeys struct {
	Graph    graphKind `yaml:"graph" help:"The kind of graph. Default: undirected."`
	Columns  *number   `yaml:"columns" help:"The number of columns of a bipartite graph, whose rows are n."`
	Observe  observe   `yaml:"observe" help:"The shares of edges and of nodes that are seen, as in {edges: 0.8, nodes: 0.9}."`
	Networks *number   `yaml:"networks" help:"The independent graphs in a replicate, which are tested together. Default: 1."`
}

type graphKind string

func (graphKind) words() []string { return network.Kinds }

func (k *graphKeys) kind() network.Kind {
	return network.Kind(max(0, slices.Index(network.Kinds, string(k.Graph))))
}

type observe struct {
	Edges *number `yaml:"edges" help:"Each edge is seen with this probability. Default: 1."`
	Nodes *number `yaml:"nodes" help:"A simple random sample of this share of the nodes is seen. Default: 1."`
}

const mostNetworks = 100_000

// checkGraphs also adds the axes of these keys to those of the models and tests.
func (d *Design) checkGraphs(doc *document) error {
	k := &d.graphs
	if (k.kind() == network.Bipartite) != (k.Columns != nil) {
		at := cmp.Or(d.decoder.places[&doc.Columns], d.decoder.places[&doc.Graph])
		return at.errorf("graph: bipartite and columns go together, as in columns: 2 * n; give both, or neither")
	}
	for _, m := range []*modelEntry{d.truth, d.h0} {
		if m != nil {
			m.axes = withNames(m.axes, k.Columns, k.Observe.Edges, k.Observe.Nodes)
		}
	}
	for i := range d.tests {
		d.tests[i].axes = withNames(d.tests[i].axes, k.Networks)
	}
	return nil
}

// withNames adds the names in some numbers, which may be nil.
func withNames(axes []string, numbers ...*number) []string {
	for _, x := range numbers {
		if x != nil && x.expr != nil {
			axes = append(axes, x.expr.Names()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(axes)))
}

// newScope returns that of a cell.
func (d *Design) newScope(point []float64) *scope {
	s, k := newScope(grid(d.Axes).names(), point, d.Seed, &d.data), &d.graphs
	s.texts, s.networks = grid(d.Axes).texts(), max(1, s.count(k.Networks))
	if s.networks > mostNetworks {
		s.fail(k.Networks.at, k.Networks.expr, fmt.Errorf("%d is above the limit of %d", s.networks, mostNetworks))
	}
	n, columns, share := int(s.values["n"]), s.count(k.Columns), s.share(k.Observe.Nodes)
	sized := func(share float64) network.Space {
		rows := int(math.Round(share * float64(n)))
		return network.SpaceOn((rows+int(math.Round(share*float64(columns))))*(1+kernel.Bit(k.kind() == network.Directed)), k.kind(), rows)
	}
	s.population, s.sample, s.edgesSeen = sized(1), sized(share), s.share(k.Observe.Edges)
	if s.sample.Dyads() < 1 && k.Observe.Nodes != nil {
		s.fail(k.Observe.Nodes.at, k.Observe.Nodes.expr, fmt.Errorf("a share of %g leaves no pair of nodes to see; raise it, or n", share))
	}
	return s
}

// shortcuts say how a model can be observed without drawing all of it, which keeps its probabilities known.
type shortcuts struct {
	shrinks bool // a sample of its nodes follows the same model
	scales  bool // unless it is capped, losing edges multiplies its probabilities
}

// observed builds a model as it is seen.
func observed(keys modelKeys, s *scope) (model.Model, error) {
	common, can := keys.common(), keys.shortcuts()
	s.space, s.seen = s.population, nil
	if can.shrinks && common.Closure == nil {
		s.space = s.sample
	}
	unseen := s.edgesSeen
	if can.scales && !common.Cap && cmp.Or(common.Closure, common.Reciprocity) == nil {
		s.seen, unseen = new(s.edgesSeen), 1
	}
	parameters, closure := keys.parameters(s), s.optional(common.Closure)
	if s.err != nil {
		return nil, s.err
	}
	m, err := parameters.New(s.space.Vertices())
	if err == nil && closure != nil {
		m, err = model.Closed(m, *closure)
	}
	if err == nil && (unseen < 1 || s.space != s.sample) {
		m = model.Observed(m, unseen, s.sample)
	}
	return m, err
}

// statements describe the keys that are given.
func (k *graphKeys) statements() (all []Statement) {
	add := func(given bool, topic, format string, args ...any) {
		if given {
			all = append(all, Statement{topic, fmt.Sprintf(format, args...)})
		}
	}
	add(k.kind() == network.Directed, "Graphs", "Directed.")
	add(k.kind() == network.Bipartite, "Graphs", "Bipartite, with n rows and %v columns.", k.Columns)
	add(k.Observe.Edges != nil, "Edges seen", "Each edge is seen with probability %v.", k.Observe.Edges)
	add(k.Observe.Nodes != nil, "Nodes seen", "A random share %v of the nodes is seen.", k.Observe.Nodes)
	add(k.Networks != nil, "Networks", "A replicate has %v independent graphs, whose p-values are combined by Fisher's method.", k.Networks)
	return all
}
