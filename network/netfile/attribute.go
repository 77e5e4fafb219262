package netfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// Attribute is a property of the nodes, such as a column of the nodes file.
type Attribute struct {
	Name    string
	Notices []string // what [Attribute.Levels] assumed

	cells  []placedText // by node; may stop short of the last
	source *table.Source
	nodes  *Nodes // that it was asked of
}

type placedText struct {
	text string
	line int
}

// Attribute returns the attribute with this name, in any letter case.
func (n *Nodes) Attribute(name string) (*Attribute, error) {
	names := n.AttributeNames()
	if len(names) == 0 {
		return nil, fmt.Errorf("no node attribute %s: the nodes have none; give a nodes file with a header and that column", prose.Quote(name))
	}
	k, err := findColumn(names, name)
	if err != nil {
		return nil, n.source.At(0, err)
	}
	return &Attribute{Name: names[k], cells: n.attributes[k].cells, source: n.attributes[k].source, nodes: n}, nil
}

// AttributeNames returns those of the attributes, in order.
func (n *Nodes) AttributeNames() (names []string) {
	for _, a := range n.attributes {
		names = append(names, a.Name)
	}
	return names
}

// WithAttribute returns a copy of the network with one more attribute, and the name that it got, which no other has.
func (n *Network) WithAttribute(name string, values []string) (*Network, string) {
	for slices.ContainsFunc(n.Nodes.attributes, func(a *Attribute) bool { return strings.EqualFold(a.Name, name) }) {
		name += "_"
	}
	more, nodes := *n, *n.Nodes
	more.Nodes, nodes.attributes = &nodes, slices.Clone(nodes.attributes)
	a := nodes.addAttribute(name)
	for i, value := range values {
		a.set(i, value, 0)
	}
	return &more, name
}

// Among returns the attribute of the nodes from first to end. The others take the value of the first, and so need none.
func (a *Attribute) Among(first, end int) *Attribute {
	some := &Attribute{Name: a.Name, source: a.source, nodes: a.nodes}
	for i := range a.nodes.Len() {
		value, line := a.at(first)
		if first <= i && i < end {
			value, line = a.at(i)
		}
		some.set(i, value, line)
	}
	return some
}

// findColumn returns the index of a name, preferring a match of letter case.
func findColumn(names []string, name string) (int, error) {
	exact := slices.Contains(names, name)
	same := func(other string) bool { return other == name || !exact && strings.EqualFold(other, name) }
	k := slices.IndexFunc(names, same)
	switch {
	case k < 0:
		return 0, fmt.Errorf("no column %s; there are %s", prose.Quote(name), prose.QuoteAll(names))
	case slices.ContainsFunc(names[k+1:], same):
		return 0, fmt.Errorf("two columns are named %s: rename one", prose.Quote(name))
	}
	return k, nil
}

func (n *Nodes) addAttribute(name string) *Attribute {
	a := &Attribute{Name: name, source: n.source}
	n.attributes = append(n.attributes, a)
	return a
}

func (a *Attribute) set(i int, value string, line int) {
	a.cells = append(a.cells, make([]placedText, max(0, i+1-len(a.cells)))...)
	a.cells[i] = placedText{value, line}
}

func (a *Attribute) at(i int) (value string, line int) {
	if i >= len(a.cells) {
		return "", 0
	}
	return a.cells[i].text, a.cells[i].line
}

// movedAttributes returns copies of the attributes for nodes in new places.
func (n *Nodes) movedAttributes(places []int32, size int) (copies []*Attribute) {
	for _, a := range n.attributes {
		copies = append(copies, &Attribute{Name: a.Name, cells: moved(a.cells, places, size), source: a.source})
	}
	return copies
}

func (a *Attribute) errorAt(i int, err error) error {
	_, line := a.at(i)
	return a.source.Errorf(line, "%s of node %s: %w", prose.Quote(a.Name), prose.Quote(a.nodes.Name(i)), err)
}

// Numbers returns each node's value, which must be a finite number.
func (a *Attribute) Numbers() ([]float64, error) {
	if err := a.checkComplete(); err != nil {
		return nil, err
	}
	var numbers table.Numbers
	values := make([]float64, a.nodes.Len())
	for i := range values {
		var err error
		if values[i], err = numbers.Parse(a.at(i)); err != nil {
			return nil, a.errorAt(i, err)
		}
	}
	if line, err := numbers.Check(); err != nil {
		return nil, a.source.Errorf(line, "%s: %w", prose.Quote(a.Name), err)
	}
	return values, nil
}

// columnName names column c of a table, which may have no header.
func columnName(t *table.Table, c int) string {
	if c < len(t.Header) && t.Header[c] != "" {
		return string(canonical([]byte(t.Header[c])))
	}
	return "column" + strconv.Itoa(c+1)
}
