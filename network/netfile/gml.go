package netfile

import (
	"errors"
	"html"
	"io"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// mostDepth bounds the nesting of GML and GraphML.
const mostDepth = 100

// gml reads the Graph Modelling Language: keys, each with a value or a bracketed list of keys.
type gml struct {
	roster
	line   int
	token  []byte
	quoted bool // the token was a string
}

type keyValue struct{ key, value string }

func (d *draft) parseGML() error {
	d.format = "GML"
	g := &gml{roster: roster{draft: d}, line: 1}
	graphs := 0
	_, err := g.readList(0, func(key string) (bool, error) {
		if key != "graph" {
			return false, nil
		}
		if graphs++; graphs > 1 {
			return true, g.Errorf(g.line, "a second graph starts here: save each in its own file")
		}
		return true, g.readGraph()
	})
	if err != nil {
		return err
	}
	if err := g.close(); err != nil {
		return err
	}
	d.rename("name", "label")
	return nil
}

func (g *gml) readGraph() error {
	pairs, err := g.readList(1, func(key string) (bool, error) {
		line := g.line
		pairs, err := g.readList(2, nil)
		switch {
		case err != nil:
		case key == "node":
			err = g.addNode(pairs, line)
		case key == "edge":
			weight := valueOf(pairs, "weight")
			if value := valueOf(pairs, "value"); weight == "" && table.IsNumber(value) {
				weight = value
			}
			err = g.link(valueOf(pairs, "source"), valueOf(pairs, "target"), weight, line)
		}
		return true, err
	})
	g.directed = valueOf(pairs, "directed") == "1"
	return err
}

func (g *gml) addNode(pairs []keyValue, line int) error {
	i, err := g.declare(valueOf(pairs, "id"), line)
	for _, pair := range pairs {
		if err == nil && pair.key != "id" {
			err = g.set(i, pair.key, pair.value, line)
		}
	}
	return err
}

func valueOf(pairs []keyValue, key string) string {
	for _, pair := range pairs {
		if pair.key == key {
			return pair.value
		}
	}
	return ""
}

// readList reads to the end of a list, and returns its plain values. It offers
// each inner list to nested, and skips it unless that has read it.
func (g *gml) readList(depth int, nested func(key string) (read bool, err error)) ([]keyValue, error) {
	if depth > mostDepth {
		return nil, g.Errorf(g.line, "lists are nested more than %d deep", mostDepth)
	}
	var pairs []keyValue
	for {
		err := g.next()
		switch {
		case errors.Is(err, io.EOF) && depth == 0, err == nil && g.is(']') && depth > 0:
			return pairs, nil
		case err != nil:
			return nil, g.failed(err)
		case g.quoted || g.is('[') || g.is(']'):
			return nil, g.Errorf(g.line, "expected a key, not %s", prose.Quote(g.token))
		}
		key := string(g.token)
		if err := g.next(); err != nil {
			return nil, g.failed(err)
		}
		read := false
		switch {
		case g.is(']'):
			return nil, g.Errorf(g.line, "%s has no value", prose.Quote(key))
		case !g.is('['):
			pairs, read = append(pairs, keyValue{key, html.UnescapeString(string(g.token))}), true
		case nested != nil:
			read, err = nested(key)
		}
		if !read {
			_, err = g.readList(depth+1, nil)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (g *gml) failed(err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return g.Failed(g.line, err)
}

func (g *gml) is(bracket byte) bool { return !g.quoted && len(g.token) == 1 && g.token[0] == bracket }

// next reads a bracket, a word or a string.
func (g *gml) next() error {
	c, err := g.skipBlanks()
	if err != nil {
		return err
	}
	g.token, g.quoted = g.token[:0], c == '"'
	if !g.quoted {
		if g.token = append(g.token, c); c == '[' || c == ']' {
			return nil
		}
	}
	for len(g.token) < table.MaxLine {
		c, err := g.ReadByte()
		switch {
		case err != nil && g.quoted:
			return io.ErrUnexpectedEOF
		case errors.Is(err, io.EOF), g.quoted && c == '"':
			return nil
		case err != nil:
			return err
		case !g.quoted && (c <= ' ' || strings.IndexByte(`[]"`, c) >= 0):
			return g.UnreadByte()
		case c == '\n':
			g.line++
		}
		g.token = append(g.token, c)
	}
	return errors.New("a value is too long: is a quote missing?")
}

// skipBlanks returns the next byte that is not in a blank or a comment.
func (g *gml) skipBlanks() (byte, error) {
	for inComment := false; ; {
		c, err := g.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			g.line, inComment = g.line+1, false
		case c == '#' || c == '\r':
			inComment = c == '#'
		case c > ' ' && !inComment:
			return c, nil
		}
	}
}
