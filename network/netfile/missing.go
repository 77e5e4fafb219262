package netfile

import (
	"fmt"
	"slices"

	"simstudy/internal/prose"
	"simstudy/internal/table"
	"simstudy/network"
)

// missing lists the nodes that have no value.
func (a *Attribute) missing() (nodes []int) {
	for i := range a.nodes.Len() {
		if value, _ := a.at(i); table.IsMissing(value) {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

func (a *Attribute) checkComplete() error {
	missing := a.missing()
	if missing == nil {
		return nil
	}
	value, _ := a.at(missing[0])
	others := ""
	if len(missing) > 1 {
		others = ", as it is for " + prose.Count(len(missing)-1, "other node")
	}
	return a.errorAt(missing[0], fmt.Errorf("the value is missing (%s)%s: fill it in, or leave such nodes out with --drop-missing", prose.Quote(value), others))
}

// DropMissing removes the nodes that lack a value of any of these attributes, with a notice.
func (n *Network) DropMissing(attributes ...string) error {
	lacking := make([]bool, n.Nodes.Len())
	for _, name := range attributes {
		a, err := n.Nodes.Attribute(name)
		if err != nil {
			return err
		}
		for _, i := range a.missing() {
			lacking[i] = true
		}
	}
	var kept []int
	for i, lacks := range lacking {
		if !lacks {
			kept = append(kept, i)
		}
	}
	if len(kept) == len(lacking) {
		return nil
	}
	edges := n.Graph.EdgeCount()
	if err := n.keep(kept); err != nil {
		return err
	}
	n.Notices = append(n.Notices, fmt.Sprintf("%s: left out %s with missing values, and %s with them",
		n.Nodes.source.Name, prose.Count(len(lacking)-len(kept), "node"), prose.Count(edges-n.Graph.EdgeCount(), "edge")))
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
	for _, whole := range n.Nodes.attributes {
		a := nodes.addAttribute(whole.Name)
		a.source = whole.source
		for place, i := range kept {
			value, line := whole.at(i)
			a.set(place, value, line)
		}
	}
	var edges []network.Edge
	for _, e := range n.Graph.Edges() {
		if e = (network.Edge{From: places[e.From], To: places[e.To]}); e.From >= 0 && e.To >= 0 {
			edges = append(edges, e)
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
