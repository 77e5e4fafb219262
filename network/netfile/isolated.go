package netfile

import (
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/option"
)

// WithIsolated returns a copy of the network with count more nodes at the end.
// They have no edges and no values of any attribute, so the copy has no Pairs.
func (n *Network) WithIsolated(count int) *Network {
	nodes := n.Nodes.withIsolated(count)
	space := n.Graph.Space()
	space.Nodes += count
	graph := space.New(slices.Clone(n.Graph.Links()))
	return &Network{Name: n.Name, Format: n.Format, Graph: graph, Nodes: nodes, Notices: slices.Clone(n.Notices), options: n.options}
}

// WithIsolatedRows is like [Network.WithIsolated], but adds rows to a bipartite network.
func (n *Network) WithIsolatedRows(count int) (*Network, error) {
	more := n.WithIsolated(count)
	space := more.Graph.Space()
	all := indices[int](space.Nodes)
	order := slices.Concat(all[:space.Rows], all[space.Nodes-count:], all[space.Rows:space.Nodes-count])
	nodes, places, err := more.Nodes.subset(order)
	links := slices.Clone(more.Graph.Links())
	renumber(links, places)
	space.Rows += count
	more.Nodes, more.Graph = nodes, space.New(links)
	return more, err
}

// withIsolated returns a copy with more nodes, named "isolated 1" and so on unless
// all are numbered. If a name starts in that way, they are "isolated + 1" and so on.
func (n *Nodes) withIsolated(count int) *Nodes {
	more := *n
	if n.numbered == 0 {
		more.prefix = "isolated "
		for slices.ContainsFunc(n.names, func(name string) bool { return strings.HasPrefix(name, more.prefix) }) {
			more.prefix += "+ "
		}
	}
	more.numbered += count
	return &more
}

// addIsolated gives a bare edge list the number of nodes that it declares, or
// else n. It checks any other network against n, unless that is 0.
func (d *draft) addIsolated(n int, bare bool) error {
	if bare && d.declared > 0 {
		d.nodes, bare = d.nodes.withIsolated(d.declared-d.nodes.Len()), false
	}
	named := d.nodes.Len()
	switch {
	case n == 0 || n == named:
		return nil
	case !bare:
		return d.nodes.source.At(0, option.Errorf("%s is %d, but this file fixes the network at %s: leave %[1]s out", option.Named("N"), n, prose.Count(named, "node")))
	case n < named || n > maxNodes:
		return d.At(0, option.Errorf("%s is %d, but the edges name %s and the limit is %d: give the number of all nodes, with or without edges",
			option.Named("N"), n, prose.Count(named, "node"), maxNodes))
	}
	d.nodes = d.nodes.withIsolated(n - named)
	return nil
}
