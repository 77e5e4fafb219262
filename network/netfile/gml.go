package netfile

import (
	"cmp"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// mostDepth bounds the nesting of GML and XML.
const mostDepth = 100

// gml reads the Graph Modelling Language: keys, each with a value or a bracketed list of keys.
type gml struct {
	roster
	line   int
	token  []byte
	quoted bool // the token was a string
}

func (d *draft) parseGML() error {
	d.format = "GML"
	g := &gml{roster: roster{draft: d}, line: 1}
	_, err := g.readList(0, g.readGraph)
	err = cmp.Or(err, g.close())
	d.rename("name", "label")
	return err
}

func (g *gml) readGraph(key string) error {
	if key != "graph" {
		_, err := g.readList(1, nil)
		return err
	}
	if g.ended {
		return g.Errorf(g.line, secondGraph)
	}
	pairs, err := g.readList(1, g.readItem)
	g.directed, g.ended = valueOf(pairs, "directed") == "1", true
	return err
}

func (g *gml) readItem(key string) error {
	line := g.line
	pairs, err := g.readList(2, nil)
	switch {
	case err != nil:
		return err
	case key == "node":
		id := valueOf(pairs, "id")
		return g.addNode(id, slices.DeleteFunc(pairs, func(pair keyValue) bool { return pair.key == "id" }), line)
	case key == "edge":
		return g.link(valueOf(pairs, "source"), valueOf(pairs, "target"), pairs, line)
	}
	return nil
}

func valueOf(pairs []keyValue, key string) string {
	for _, pair := range pairs {
		if pair.key == key {
			return pair.value
		}
	}
	return ""
}

// readList reads to the end of a list, and returns its plain values. Each inner
// list is read by nested, or skipped if that is nil.
func (g *gml) readList(depth int, nested func(key string) error) ([]keyValue, error) {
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
		switch {
		case g.is(']'):
			return nil, g.Errorf(g.line, "%s has no value", prose.Quote(key))
		case !g.is('['):
			pairs = append(pairs, keyValue{key, unescape(string(g.token))})
		case nested != nil:
			err = nested(key)
		default:
			_, err = g.readList(depth+1, nil)
		}
		if err != nil {
			return nil, err
		}
	}
}

var entity = regexp.MustCompile(`&#?\w+;`)

// unescape replaces whole entities, such as &amp;, and leaves any other & as it is.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, html.UnescapeString)
}

func (g *gml) failed(err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return g.At(g.line, err)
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
