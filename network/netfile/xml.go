package netfile

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"simstudy/internal/table"
)

// element is an XML element, in any namespace, or a list of GML.
type element struct {
	name       string
	attributes keyValues
	parent     *element
	line       int
	text       []byte    // since its last child
	values     keyValues // what its children have left for it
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
		case err != nil:
			return s.Errorf(line, "the file is truncated or is not sound XML (%w): export it again", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e = &element{name: token.Name.Local, attributes: make(keyValues, 0, len(token.Attr)), parent: e, line: line}
			for _, a := range token.Attr {
				e.attributes = append(e.attributes, keyValue{a.Name.Local, a.Value})
			}
			if e.parent.parent == nil && e.name != root {
				return s.Errorf(line, "this XML is <%s>, not <%s>", e.name, root)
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

func decodeCharset(label string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf") {
		return r, nil // the source has decoded it
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(r), nil
}
