package netfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

// maxNodes is the largest number of nodes that a file may have.
const maxNodes = 50_000_000

// maxIndexed bounds the names that are looked up as numbers, without hashing.
const maxIndexed = 1 << 24

// Nodes holds the names and attributes of a network's nodes, in order.
type Nodes struct {
	attributes []*Attribute
	source     *table.Source

	numbered int    // nodes after the stored ones, named by prefix and a number from 1
	prefix   string // empty unless some names are stored
	names    []string
	lines    []int32 // where each name first appears
	byNumber []int32 // one more than the node of each small whole number
	byText   textIndex
}

// Numbered returns n nodes named 1 to n, without attributes.
func Numbered(n int) *Nodes { return &Nodes{numbered: n, source: &table.Source{Name: "the network"}} }

// Len returns the number of nodes.
func (n *Nodes) Len() int { return n.numbered + len(n.names) }

// Name returns the name of node i.
func (n *Nodes) Name(i int) string {
	if i >= len(n.names) {
		return n.prefix + strconv.Itoa(i-len(n.names)+1)
	}
	return n.names[i]
}

func (n *Nodes) line(i int) int {
	if i >= len(n.lines) {
		return 0
	}
	return int(n.lines[i])
}

// find returns the node with this name, or -1.
func (n *Nodes) find(name []byte) int32 {
	number := wholeNumber(name)
	if number < 0 {
		name = canonical(name)
		number = wholeNumber(name)
	}
	switch {
	case n.numbered > 0 && (n.prefix == "" || bytes.HasPrefix(name, []byte(n.prefix))):
		if n.prefix != "" {
			number = wholeNumber(name[len(n.prefix):])
		}
		if 1 <= number && number <= n.numbered {
			return int32(len(n.names) + number - 1)
		}
	case 0 <= number && number < len(n.byNumber):
		return n.byNumber[number] - 1
	default:
		return n.byText.find(name, n.names)
	}
	return -1
}

// add appends a node whose name is new.
func (n *Nodes) add(name []byte, line int) (int32, error) {
	if len(n.names) == maxNodes {
		return 0, n.source.Errorf(line, "more than %d nodes", maxNodes)
	}
	i, text := int32(len(n.names)), string(canonical(name))
	n.names, n.lines = append(n.names, text), append(n.lines, int32(line))
	number := wholeNumber(text)
	if 0 <= number && number < maxIndexed {
		n.byNumber = append(n.byNumber, make([]int32, max(0, number+1-len(n.byNumber)))...)
		n.byNumber[number] = i + 1
		return i, nil
	}
	n.byText.add([]byte(text), i)
	return i, nil
}

// intern returns the node with this name, adding it if it is new.
func (n *Nodes) intern(name []byte, line int) (int32, error) {
	i := n.find(name)
	if i >= 0 {
		return i, nil
	}
	return n.add(name, line)
}

// declare adds a node that must have a name of its own.
func (n *Nodes) declare(name string, line int) error {
	if name == "" {
		return n.source.Errorf(line, "a node has no name")
	}
	i := n.find([]byte(name))
	if i >= 0 {
		return n.source.Errorf(line, "node %s is listed twice, first at %s", prose.Quote(name), n.source.Place(n.line(int(i))))
	}
	_, err := n.add([]byte(name), line)
	return err
}

// sort puts the nodes in order of name, whole numbers first and by value, and
// returns the new place of each.
func (n *Nodes) sort() []int32 {
	order := make([]int32, 0, len(n.names))
	for _, next := range n.byNumber {
		if next > 0 {
			order = append(order, next-1)
		}
	}
	// Most comparisons need only a name's number, or its first bytes.
	type entry struct {
		number, prefix uint64
		node           int32
	}
	others := make([]entry, 0, n.byText.count)
	for i, name := range n.names {
		number := uint64(wholeNumber(name))
		if number >= maxIndexed { // as is -1
			var prefix [8]byte
			copy(prefix[:], name)
			others = append(others, entry{number, binary.BigEndian.Uint64(prefix[:]), int32(i)})
		}
	}
	slices.SortFunc(others, func(a, b entry) int {
		if a.number != b.number || a.prefix != b.prefix {
			return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.prefix, b.prefix))
		}
		return strings.Compare(n.names[a.node], n.names[b.node])
	})
	for _, e := range others {
		order = append(order, e.node)
	}
	return n.reorder(order)
}

// reorder lists the nodes in the given order, and returns the new place of each.
func (n *Nodes) reorder(order []int32) []int32 {
	places := make([]int32, len(order))
	for place, i := range order {
		places[i] = int32(place)
	}
	for number, next := range n.byNumber {
		if next > 0 {
			n.byNumber[number] = places[next-1] + 1
		}
	}
	n.byText.renumber(places)
	n.names, n.lines = moved(n.names, places, len(places)), moved(n.lines, places, len(places))
	n.attributes = n.movedAttributes(places, len(places))
	return places
}

// moved returns a slice of the given size with each value in its new place, if it has one.
func moved[T any](values []T, places []int32, size int) []T {
	result := make([]T, size)
	for i, value := range values {
		if places[i] >= 0 {
			result[places[i]] = value
		}
	}
	return result
}
