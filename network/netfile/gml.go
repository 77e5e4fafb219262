package netfile

import (
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
)

// gml reads the Graph Modelling Language: keys, each with a value or a bracketed list of keys.
type gml struct {
	roster
	line int
	list *element // the innermost that is open
}

func (d *draft) parseGML() error {
	d.format = "GML"
	g := &gml{roster: roster{draft: d}, line: 1, list: new(element)}
	for {
		key, err := g.next()
		switch {
		case errors.Is(err, io.EOF) && g.list.parent == nil && g.ended:
			return g.close("name", "label")
		case err != nil:
			return g.At(g.line, err)
		case key == "]" && g.list.parent != nil:
			err = g.closeList(g.list)
		default:
			err = g.At(g.line, g.readValue(key))
		}
		if err != nil {
			return err
		}
	}
}

// entity matches a whole one, such as &amp;. Any other & stands for itself.
var entity = regexp.MustCompile(`&#?\w+;`)

func (g *gml) readValue(key string) error {
	value, err := g.next()
	switch {
	case err != nil:
		return err
	case strings.ContainsAny(key, `[]"`) || value == "]":
		return fmt.Errorf("expected a key and its value, not %s", prose.Quote(key+" "+value))
	case value == "[":
		g.list = &element{name: key, parent: g.list, line: g.line}
		return nil
	case strings.Contains(value, "&"):
		value = entity.ReplaceAllStringFunc(strings.Trim(value, `"`), html.UnescapeString)
	default:
		value = strings.Trim(value, `"`)
	}
	g.list.values = append(g.list.values, keyValue{key, value})
	return nil
}

func (g *gml) closeList(e *element) error {
	g.list = e.parent
	listed := e.parent.name == "graph"
	switch {
	case g.ended && (listed || e.name == "graph"):
		return g.Errorf(e.line, secondGraph)
	case e.name == "graph" && e.parent.parent == nil:
		g.directed, g.ended = e.values.get("directed") == "1", true
		g.symmetric = !g.directed
	case e.name == "node" && listed:
		id := e.values.get("id")
		return g.addNode(id, slices.DeleteFunc(e.values, func(v keyValue) bool { return v.key == "id" }), e.line)
	case e.name == "edge" && listed:
		return g.link(e.values, e.values, e.line)
	}
	return nil
}

// next reads a bracket, a word, or a string with its quotes.
func (g *gml) next() (string, error) {
	var word []byte
	for inComment := false; ; {
		c, err := g.ReadByte()
		switch {
		case errors.Is(err, io.EOF) && word != nil:
			return string(word), nil
		case err != nil:
			return "", err
		case word != nil && (c <= ' ' || c == '[' || c == ']' || c == '"'):
			return string(word), g.UnreadByte()
		case c == '\n':
			g.line, inComment = g.line+1, false
		case c == '\r' || c == '#' && word == nil:
			inComment = c == '#'
		case inComment || c <= ' ':
		case c == '[' || c == ']':
			return string(c), nil
		case c == '"':
			text, err := g.ReadString('"')
			g.line += strings.Count(text, "\n")
			return `"` + text, err
		default:
			word = append(word, c)
		}
	}
}
