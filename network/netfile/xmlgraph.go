package netfile

import (
	"cmp"
	"slices"
	"strconv"
)

// xmlGraph reads GraphML or GEXF. Nested graphs are flattened.
type xmlGraph struct {
	roster
	names    map[keyValue]string  // of each attribute, by "node" or "edge" and its id
	defaults map[string]keyValues // by "node" or "edge"
}

// parse reads what the two formats share, and passes other elements to visit.
func (g *xmlGraph) parse(root string, visit func(*element) error) error {
	g.names, g.defaults = map[keyValue]string{}, map[string]keyValues{}
	return walkXML(g.Source, root, func(e *element) error {
		listed := e.parent.name == "graph" || e.parent.name == e.name+"s"
		switch {
		case g.ended && (e.name == "graph" || e.parent.name == "graph"):
			return g.Errorf(e.line, secondGraph)
		case e.name == "default":
			e.parent.values = []keyValue{{value: string(e.text)}}
		case e.name == "node" && listed:
			return g.addNode(e.attributes.get("id"), slices.Concat(g.defaults["node"], own(e, "label"), e.values), e.line)
		case e.name == "edge" && listed:
			direction := cmp.Or(e.attributes.get("directed"), e.attributes.get("type"), usualDirection(e))
			g.symmetric = direction != "true" && direction != "directed"
			g.directed = g.directed || !g.symmetric
			return g.link(e.attributes, slices.Concat(own(e, "weight"), e.values, g.defaults["edge"]), e.line)
		case e.name == "graph":
			g.directed = g.directed || cmp.Or(e.attributes.get("edgedefault"), e.attributes.get("defaultedgetype")) == "directed"
			g.ended = e.parent.name == root
		}
		return visit(e)
	})
}

// usualDirection returns what the graph around an edge says of the direction of its edges.
func usualDirection(e *element) string {
	for e.name != "graph" && e.parent != nil {
		e = e.parent
	}
	return cmp.Or(e.attributes.get("edgedefault"), e.attributes.get("defaultedgetype"))
}

// own returns a value that an element has as an XML attribute, if it has it.
func own(e *element, name string) keyValues {
	if e.attributes.get(name) == "" {
		return nil
	}
	return []keyValue{{name, e.attributes.get(name)}}
}

// define records an attribute of the nodes or of the edges, and its default.
func (g *xmlGraph) define(e *element, class, name string) {
	name = cmp.Or(name, e.attributes.get("id"))
	g.names[keyValue{class, e.attributes.get("id")}] = name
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
	g := &xmlGraph{roster: roster{draft: d}}
	err := g.parse("graphml", func(e *element) error {
		switch e.name {
		case "key":
			for _, class := range []string{"node", "edge"} {
				if slices.Contains([]string{class, "all", ""}, e.attributes.get("for")) {
					g.define(e, class, e.attributes.get("attr.name"))
				}
			}
		case "data":
			g.assign(e.parent, e.attributes.get("key"), string(e.text))
		case "hyperedge":
			return g.Errorf(e.line, "a hyperedge: only edges between two nodes can be read")
		}
		return nil
	})
	// igraph numbers the ids, and keeps the names in an attribute.
	n := len(g.order)
	if n > 0 && d.nodes.Name(int(g.order[0])) == "n0" && d.nodes.Name(int(g.order[n-1])) == "n"+strconv.Itoa(n-1) {
		return cmp.Or(err, g.close("name", "label"))
	}
	return cmp.Or(err, g.close())
}

func (d *draft) parseGEXF() error {
	d.format = "GEXF"
	g := &xmlGraph{roster: roster{draft: d}}
	err := g.parse("gexf", func(e *element) error {
		switch {
		case e.name == "attribute":
			g.define(e, e.parent.attributes.get("class"), e.attributes.get("title"))
		case e.name == "attvalue":
			g.assign(e.parent.parent, cmp.Or(e.attributes.get("for"), e.attributes.get("id")), e.attributes.get("value"))
		case e.name == "graph" && e.attributes.get("mode") == "dynamic":
			g.Noticef(0, "merged all times into one network, and kept each attribute's last value")
		}
		return nil
	})
	return cmp.Or(err, g.close("label"))
}
