package netfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// graphML reads GraphML, in any namespace. Nested graphs are flattened.
type graphML struct {
	roster
	decoder *xml.Decoder
	depth   int
	graphs  int

	names         map[string]string // of each key
	nodeDefaults  []keyValue
	weightKey     map[string]bool
	defaultWeight string
}

func (d *draft) parseGraphML() error {
	d.format = "GraphML"
	g := &graphML{roster: roster{draft: d}, decoder: xml.NewDecoder(d.Reader), names: map[string]string{}, weightKey: map[string]bool{}}
	g.decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(charset), "utf") {
			return r, nil // the source has decoded it
		}
		encoding, err := htmlindex.Get(charset)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(r), nil
	}
	_, err := g.children(func(root xml.StartElement) error {
		if root.Name.Local != "graphml" {
			return g.Errorf(g.line(), "this XML is <%s>, not GraphML", root.Name.Local)
		}
		return g.each(g.readTop)
	})
	if err = cmp.Or(err, g.close()); err != nil {
		return err
	}
	// igraph numbers the ids, and keeps the names in an attribute.
	if n := d.nodes.Len(); n > 0 && d.nodes.Name(0) == "n0" && d.nodes.Name(n-1) == "n"+strconv.Itoa(n-1) {
		d.rename("name", "label")
	}
	return nil
}

func (g *graphML) line() int {
	line, _ := g.decoder.InputPos()
	return line
}

// children passes each child of the current element to read, which must consume
// it, and returns the element's own text.
func (g *graphML) children(read func(xml.StartElement) error) (string, error) {
	if g.depth++; g.depth > mostDepth {
		return "", g.Errorf(g.line(), "elements are nested more than %d deep", mostDepth)
	}
	defer func() { g.depth-- }()
	var text []byte
	for {
		token, err := g.decoder.Token()
		if errors.Is(err, io.EOF) {
			return "", nil
		} else if err != nil {
			return "", g.failed(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if err := read(token); err != nil {
				return "", err
			}
			text = text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			return strings.TrimSpace(string(text)), nil
		}
	}
}

func (g *graphML) failed(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if err = errors.New(syntax.Msg); strings.Contains(syntax.Msg, "unexpected EOF") {
			err = io.ErrUnexpectedEOF
		}
	}
	return g.Failed(g.line(), err)
}

func (g *graphML) each(read func(xml.StartElement) error) error {
	_, err := g.children(read)
	return err
}

func (g *graphML) skip(xml.StartElement) error { return g.each(g.skip) }

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (g *graphML) readTop(element xml.StartElement) error {
	switch element.Name.Local {
	case "key":
		return g.readKey(element)
	case "graph":
		if g.graphs++; g.graphs > 1 {
			return g.Errorf(g.line(), "a second graph starts here: save each in its own file")
		}
		return g.readGraph(element)
	}
	return g.skip(element)
}

func (g *graphML) readKey(key xml.StartElement) error {
	id, domain := attribute(key, "id"), cmp.Or(attribute(key, "for"), "all")
	name := cmp.Or(attribute(key, "attr.name"), id)
	if domain == "node" || domain == "all" {
		g.names[id] = name
	}
	weighs := isWeight(name) && (domain == "edge" || domain == "all")
	g.weightKey[id] = g.weightKey[id] || weighs
	return g.each(func(child xml.StartElement) error {
		text, err := g.children(g.skip)
		if child.Name.Local == "default" && weighs {
			g.defaultWeight = text
		}
		if child.Name.Local == "default" && (domain == "node" || domain == "all") {
			g.nodeDefaults = append(g.nodeDefaults, keyValue{name, text})
		}
		return err
	})
}

func (g *graphML) readGraph(graph xml.StartElement) error {
	g.directed = g.directed || attribute(graph, "edgedefault") == "directed"
	return g.each(func(element xml.StartElement) error {
		switch element.Name.Local {
		case "node":
			return g.readNode(element)
		case "edge":
			return g.readEdge(element)
		case "hyperedge":
			return g.Errorf(g.line(), "a hyperedge: only edges between two nodes can be read")
		}
		return g.skip(element)
	})
}

func (g *graphML) readNode(node xml.StartElement) error {
	i, err := g.declare(attribute(node, "id"), g.line())
	for _, pair := range g.nodeDefaults {
		if err == nil {
			err = g.set(i, pair.key, pair.value, g.line())
		}
	}
	if err != nil {
		return err
	}
	return g.each(func(child xml.StartElement) error {
		if child.Name.Local == "graph" {
			return g.readGraph(child)
		}
		text, err := g.children(g.skip)
		if key := attribute(child, "key"); err == nil && child.Name.Local == "data" {
			return g.set(i, cmp.Or(g.names[key], key), text, g.line())
		}
		return err
	})
}

func (g *graphML) readEdge(edge xml.StartElement) error {
	line, weight := g.line(), g.defaultWeight
	g.directed = g.directed || attribute(edge, "directed") == "true"
	err := g.each(func(child xml.StartElement) error {
		text, err := g.children(g.skip)
		if g.weightKey[attribute(child, "key")] {
			weight = text
		}
		return err
	})
	if err != nil {
		return err
	}
	return g.link(attribute(edge, "source"), attribute(edge, "target"), weight, line)
}
