package netfile

import (
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// join replaces the draft's nodes by those of a nodes file, which inherit their attributes.
func (d *draft) join(listed *Nodes) error {
	places, err := d.placesIn(listed)
	if err != nil {
		return err
	}
	for _, a := range d.nodes.movedAttributes(places, listed.Len()) {
		if !slices.ContainsFunc(listed.attributes, func(b *Attribute) bool { return strings.EqualFold(a.Name, b.Name) }) {
			listed.attributes = append(listed.attributes, a)
		}
	}
	renumber(d.edges, places)
	d.nodes, d.undeclared = listed, false
	return nil
}

// placesIn matches the draft's nodes to a nodes file: by name, by another name
// that the format gives them, or, for the rows of a matrix, by position.
func (d *draft) placesIn(listed *Nodes) ([]int32, error) {
	if d.format == adjacencyMatrix && d.nodes.numbered > 0 {
		return d.placesByPosition(listed)
	}
	places, err := d.nodes.placesIn(listed)
	if err == nil {
		return places, nil
	}
	for _, attribute := range []string{"id", "name", "label"} {
		renamed := d.nodes.namedBy(attribute)
		if renamed == nil {
			continue
		}
		places, err := renamed.placesIn(listed)
		if err == nil {
			d.Noticef(0, "matched the nodes to %s by their %s", listed.source.Name, attribute)
			return places, nil
		}
	}
	if d.format == matrixMarket {
		return d.placesByPosition(listed)
	}
	return nil, err
}

func (d *draft) placesByPosition(listed *Nodes) ([]int32, error) {
	if d.nodes.Len() != listed.Len() {
		return nil, d.Errorf(0, "the matrix has %s but %s lists %s: they must match one to one", prose.Count(d.nodes.Len(), "row"), listed.source.Name, prose.Count(listed.Len(), "node"))
	}
	d.Noticef(0, "took the matrix's rows in the order of %s", listed.source.Name)
	return indices[int32](listed.Len()), nil
}

// indices returns 0 to count-1.
func indices[T int | int32](count int) []T {
	all := make([]T, count)
	for i := range all {
		all[i] = T(i)
	}
	return all
}

// namedBy returns the nodes under the names that an attribute gives them, or nil
// unless each has its own.
func (n *Nodes) namedBy(attribute string) *Nodes {
	a, err := n.Attribute(attribute)
	if err != nil {
		return nil
	}
	renamed := &Nodes{source: n.source}
	for i := range n.Len() {
		if renamed.declare(a.at(i)) != nil {
			return nil
		}
	}
	return renamed
}

// rename names the nodes by the first of these attributes that can, and keeps
// their old names as the attribute "id".
func (d *draft) rename(attributes ...string) {
	for _, attribute := range attributes {
		renamed := d.nodes.namedBy(attribute)
		if renamed == nil {
			continue
		}
		renamed.attributes = d.nodes.attributes
		if _, err := renamed.Attribute("id"); err != nil {
			ids := renamed.addAttribute("id")
			for i := range d.nodes.Len() {
				ids.set(i, d.nodes.Name(i), d.nodes.line(i))
			}
		}
		d.nodes = renamed
		return
	}
}
