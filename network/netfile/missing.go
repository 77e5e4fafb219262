package netfile

import (
	"fmt"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
	"simstudy/option"
)

// lacks reports whether node i has no value.
func (a *Attribute) lacks(i int) bool {
	value, _ := a.at(i)
	return table.IsMissing(value)
}

func (a *Attribute) checkComplete() error {
	missing := slices.DeleteFunc(indices[int](a.nodes.Len()), func(i int) bool { return !a.lacks(i) })
	if len(missing) == 0 {
		return nil
	}
	value, _ := a.at(missing[0])
	others := ""
	if len(missing) > 1 {
		others = ", as it is for " + prose.Count(len(missing)-1, "other node")
	}
	return a.errorAt(missing[0], option.Errorf("the value is missing (%s)%s: fill it in, or leave such nodes out with %s", prose.Quote(value), others, option.Named("DropMissing")))
}

// DropMissing removes the nodes that lack a value of any of these attributes, with a notice.
func (n *Network) DropMissing(attributes ...string) error {
	all := n.Nodes.Len()
	kept := indices[int](all)
	for _, name := range attributes {
		a, err := n.Nodes.Attribute(name)
		if err != nil {
			return err
		}
		kept = slices.DeleteFunc(kept, a.lacks)
	}
	if len(kept) == all {
		return nil
	}
	edges := n.Graph.EdgeCount()
	if err := n.keep(kept); err != nil {
		return err
	}
	n.Notices = append(n.Notices, fmt.Sprintf("%s: left out %s with missing values, and %s with them",
		n.Nodes.source.Name, prose.Count(all-len(kept), "node"), prose.Count(edges-n.Graph.EdgeCount(), "edge")))
	return nil
}

// keep cuts the network down to some nodes, listed in order.
func (n *Network) keep(kept []int) error {
	nodes, places := &Nodes{source: n.Nodes.source}, slices.Repeat([]int32{-1}, n.Nodes.Len())
	for place, i := range kept {
		places[i] = int32(place)
		if err := nodes.declare(n.Nodes.Name(i), n.Nodes.line(i)); err != nil {
			return err
		}
	}
	nodes.attributes = n.Nodes.movedAttributes(places, len(kept))
	var edges []network.Edge
	for _, e := range n.Graph.Edges() {
		if places[e.From] >= 0 && places[e.To] >= 0 {
			edges = append(edges, network.Edge{From: places[e.From], To: places[e.To]})
		}
	}
	n.Nodes, n.Graph = nodes, network.New(len(kept), edges)
	if n.Pairs != nil {
		n.Pairs.keep(nodes, kept)
	}
	return nil
}

func (p *Pairs) keep(nodes *Nodes, kept []int) {
	p.Nodes = nodes
	for c, whole := range p.Columns {
		p.Columns[c] = whole[:0] // no value moves further on
		for place, i := range kept {
			for _, j := range kept[:place] {
				p.Columns[c] = append(p.Columns[c], whole[network.PairIndex(i, j)])
			}
		}
	}
}
