package netfile

import (
	"cmp"
	"slices"
	"strconv"
)

// xmlGraph reads GraphML or GEXF. Nested graphs are flattened.
type xmlGraph struct {
	roster
	names    map[keyValue]string   // of each attribute, by "node" or "edge" and its id
	defaults map[string][]keyValue // by "node" or "edge"
}

// parseXML reads what the two formats share, and passes other elements to visit.
func (d *draft) parseXML(root string, visit func(*xmlGraph, *element) error) error {
	g := &xmlGraph{roster: roster{draft: d}, names: map[keyValue]string{}, defaults: map[string][]keyValue{}}
	err := walkXML(d.Source, root, func(e *element) error {
		listed := e.parent.name == "graph" || e.parent.name == e.name+"s"
		switch {
		case g.ended && (e.name == "graph" || e.parent.name == "graph"):
			return g.Errorf(e.line, secondGraph)
		case e.name == "default":
			e.parent.values = []keyValue{{value: string(e.text)}}
		case e.name == "node" && listed:
			return g.addNode(e.attribute("id"), slices.Concat(g.defaults["node"], own(e, "label"), e.values), e.line)
		case e.name == "edge" && listed:
			g.directed = g.directed || e.attribute("directed") == "true" || e.attribute("type") == "directed"
			return g.link(e.attribute("source"), e.attribute("target"), slices.Concat(own(e, "weight"), e.values, g.defaults["edge"]), e.line)
		case e.name == "graph":
			g.directed = g.directed || cmp.Or(e.attribute("edgedefault"), e.attribute("defaultedgetype")) == "directed"
			g.ended = e.parent.name == root
		}
		return visit(g, e)
	})
	return cmp.Or(err, g.close())
}

// own returns a value that an element has as an XML attribute, if it has it.
func own(e *element, name string) []keyValue {
	if e.attribute(name) == "" {
		return nil
	}
	return []keyValue{{name, e.attribute(name)}}
}

// define records an attribute of the nodes or of the edges, and its default.
func (g *xmlGraph) define(e *element, class, name string) {
	name = cmp.Or(name, e.attribute("id"))
	g.names[keyValue{class, e.attribute("id")}] = name
	for _, fallback := range e.values {
		g.defaults[class] = append(g.defaults[class], keyValue{name, fallback.value})
	}
}

// assign gives a node or an edge the value of the attribute with this id.
func (g *xmlGraph) assign(owner *element, id, value string) {
	owner.values = append(owner.values, keyValue{cmp.Or(g.names[keyValue{owner.name, id}], id), value})
}

func (d *draft) parseGraphML() error {
	d.format = "GraphML"
	err := d.parseXML("graphml", func(g *xmlGraph, e *element) error {
		switch e.name {
		case "key":
			for _, class := range []string{"node", "edge"} {
				if slices.Contains([]string{class, "all", ""}, e.attribute("for")) {
					g.define(e, class, e.attribute("attr.name"))
				}
			}
		case "data":
			g.assign(e.parent, e.attribute("key"), string(e.text))
		case "hyperedge":
			return g.Errorf(e.line, "a hyperedge: only edges between two nodes can be read")
		}
		return nil
	})
	// igraph numbers the ids, and keeps the names in an attribute.
	if n := d.nodes.Len(); n > 0 && d.nodes.Name(0) == "n0" && d.nodes.Name(n-1) == "n"+strconv.Itoa(n-1) {
		d.rename("name", "label")
	}
	return err
}

func (d *draft) parseGEXF() error {
	d.format = "GEXF"
	err := d.parseXML("gexf", func(g *xmlGraph, e *element) error {
		switch {
		case e.name == "attribute":
			g.define(e, e.parent.attribute("class"), e.attribute("title"))
		case e.name == "attvalue":
			g.assign(e.parent.parent, cmp.Or(e.attribute("for"), e.attribute("id")), e.attribute("value"))
		case e.name == "graph" && e.attribute("mode") == "dynamic":
			g.Noticef(0, "merged all times into one network, and kept each attribute's last value")
		}
		return nil
	})
	d.rename("label")
	return err
}
