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

	values []string // by node; may stop short of the last
	lines  []int32
	source *table.Source
	nodes  *Nodes
}

// Attribute returns the attribute with this name, in any letter case.
func (n *Nodes) Attribute(name string) (*Attribute, error) {
	names := make([]string, len(n.attributes))
	for k, a := range n.attributes {
		names[k] = a.Name
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no node attribute %s: the nodes have none; give a nodes file with a header and that column", prose.Quote(name))
	}
	k, err := findColumn(names, name)
	if err != nil {
		return nil, n.source.At(0, err)
	}
	return n.attributes[k], nil
}

// findColumn returns the index of a name, preferring a match of letter case.
func findColumn(names []string, name string) (int, error) {
	for _, same := range []func(string) bool{
		func(other string) bool { return other == name },
		func(other string) bool { return strings.EqualFold(other, name) },
	} {
		if k := slices.IndexFunc(names, same); k >= 0 {
			if slices.ContainsFunc(names[k+1:], same) {
				return 0, fmt.Errorf("two columns are named %s: rename one", prose.Quote(name))
			}
			return k, nil
		}
	}
	return 0, fmt.Errorf("no column %s; there are %s", prose.Quote(name), prose.QuoteAll(names))
}

func (n *Nodes) addAttribute(name string) *Attribute {
	a := &Attribute{Name: name, source: n.source, nodes: n}
	n.attributes = append(n.attributes, a)
	return a
}

func (a *Attribute) set(i int, value string, line int) {
	for len(a.values) <= i {
		a.values, a.lines = append(a.values, ""), append(a.lines, 0)
	}
	a.values[i], a.lines[i] = value, int32(line)
}

func (a *Attribute) at(i int) (value string, line int) {
	if i >= len(a.values) {
		return "", 0
	}
	return a.values[i], int(a.lines[i])
}

func (a *Attribute) move(places []int32, size int) {
	a.values, a.lines = moved(a.values, places, size), moved(a.lines, places, size)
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
