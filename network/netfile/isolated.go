package netfile

import (
	"slices"
	"strconv"

	"simstudy/internal/prose"
	"simstudy/network"
)

// WithIsolated returns a copy of the network with count more nodes at the end.
// They have no edges and no values of any attribute, so the copy has no Pairs.
func (n *Network) WithIsolated(count int) *Network {
	nodes := n.Nodes.withIsolated(count)
	graph := network.New(nodes.Len(), n.Graph.Edges())
	return &Network{Name: n.Name, Format: n.Format, Graph: graph, Nodes: nodes, Notices: slices.Clone(n.Notices)}
}

// withIsolated returns a copy with more nodes, named "isolated 1" and so on. It
// passes over any such name that is taken.
func (n *Nodes) withIsolated(count int) *Nodes {
	more := *n
	more.attributes = nil
	for _, a := range n.attributes {
		copied := *a
		copied.nodes = &more
		more.attributes = append(more.attributes, &copied)
	}
	if n.numbered > 0 {
		more.numbered += count
		return &more
	}
	more.names, more.lines = slices.Clone(n.names), slices.Clone(n.lines)
	more.byText.slots = slices.Clone(n.byText.slots)
	for k := 1; more.Len() < n.Len()+count; k++ {
		name := "isolated " + strconv.Itoa(k)
		if more.find([]byte(name)) < 0 {
			more.byText.add([]byte(name), int32(more.Len()))
			more.names, more.lines = append(more.names, name), append(more.lines, 0)
		}
	}
	return &more
}

// applyCount gives the draft n nodes, if n is not 0. Nodes can be added only if
// no file has fixed their number.
func (d *draft) applyCount(n int) error {
	named := d.nodes.Len()
	switch {
	case n == 0:
		return nil
	case n < 0 || n > maxNodes:
		return d.Errorf(0, "--n is %d, but must be from 1 to %d", n, maxNodes)
	case n < named && d.open:
		return d.Errorf(0, "--n is %d, but the edges name %s: give the number of all nodes, with or without edges", n, prose.Count(named, "node"))
	case n != named && !d.open:
		return d.nodes.source.Errorf(0, "--n is %d, but this file fixes the network at %s: leave --n out", n, prose.Count(named, "node"))
	case n > named:
		d.nodes = d.nodes.withIsolated(n - named)
	}
	d.open = false
	return nil
}
