package netfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"simstudy/internal/table"
)

// element is an XML element, in any namespace.
type element struct {
	name       string
	attributes []xml.Attr
	parent     *element
	line       int
	depth      int
	text       []byte     // since its last child
	values     []keyValue // what its children have left for it
}

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// walkXML passes each element to visit, once its content is read.
func walkXML(s *table.Source, root string, visit func(*element) error) error {
	decoder := xml.NewDecoder(s.Reader)
	decoder.CharsetReader = decodeCharset
	e := new(element)
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && strings.Contains(err.Error(), "unexpected EOF"):
			return s.At(line, io.ErrUnexpectedEOF)
		case err != nil:
			return s.At(line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e = &element{name: token.Name.Local, attributes: token.Attr, parent: e, line: line, depth: e.depth + 1}
			if e.depth == 1 && e.name != root {
				return s.Errorf(line, "this XML is <%s>, not <%s>", e.name, root)
			}
			if e.depth > mostDepth {
				return s.Errorf(line, "elements are nested more than %d deep", mostDepth)
			}
		case xml.CharData:
			e.text = append(e.text, token...)
		case xml.EndElement:
			if err := visit(e); err != nil {
				return err
			}
			e = e.parent
			e.text = e.text[:0]
		}
	}
}

func decodeCharset(charset string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(charset), "utf") {
		return r, nil // the source has decoded it
	}
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(r), nil
}
