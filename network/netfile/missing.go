package netfile

import (
	"cmp"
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

// subset returns some of the nodes, in the order given, and the new place of each of all, or −1.
func (n *Nodes) subset(kept []int) (some *Nodes, places []int32, err error) {
	some, places = &Nodes{source: n.source}, slices.Repeat([]int32{-1}, n.Len())
	for place, i := range kept {
		places[i] = int32(place)
		err = cmp.Or(err, some.declare(n.Name(i), n.line(i)))
	}
	some.attributes = n.movedAttributes(places, len(kept))
	return some, places, err
}

// keep cuts the network down to some nodes, listed in order.
func (n *Network) keep(kept []int) error {
	nodes, places, err := n.Nodes.subset(kept)
	if err != nil {
		return err
	}
	n.Nodes, n.Graph = nodes, n.Graph.Induced(places)
	if n.Pairs != nil {
		n.Pairs = n.Pairs.among(nodes, n.Graph.Space(), kept)
	}
	return nil
}

// among returns the covariates of some nodes, which fill a smaller space.
func (p *Pairs) among(nodes *Nodes, space network.Space, kept []int) *Pairs {
	original := func(vertex int) int { return kept[space.Node(vertex)] + vertex/space.Nodes*p.Space.Nodes }
	fewer := &Pairs{Nodes: nodes, Space: space, Names: p.Names, Notices: p.Notices}
	for _, whole := range p.Columns {
		values := make([]float64, 0, space.Slots())
		for i := space.Split(); i < space.Vertices(); i++ {
			for j := range cmp.Or(space.Split(), i) {
				values = append(values, whole[p.Space.Slot(original(i), original(j))])
			}
		}
		fewer.Columns = append(fewer.Columns, values)
	}
	return fewer
}
