package netfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"simstudy/internal/table"
)

// MaxNodes is the largest number of nodes that a file may have.
const MaxNodes = 50_000_000

// maxIndexed bounds the names that are looked up as numbers, without hashing.
const maxIndexed = 1 << 24

// Nodes holds the names and attributes of a network's nodes, in order.
type Nodes struct {
	attributes []*Attribute
	source     *table.Source

	numbered int // if positive, the names are 1 to this, and are not stored
	names    []string
	lines    []int32 // where each name first appears
	byNumber []int32 // one more than the node of each small whole number
	byText   map[string]int32
}

// Numbered returns n nodes named 1 to n, without attributes.
func Numbered(n int) *Nodes { return &Nodes{numbered: n, source: &table.Source{Name: "the network"}} }

// Len returns the number of nodes.
func (n *Nodes) Len() int { return n.numbered + len(n.names) }

// Name returns the name of node i.
func (n *Nodes) Name(i int) string {
	if n.numbered > 0 {
		return strconv.Itoa(i + 1)
	}
	return n.names[i]
}

func (n *Nodes) line(i int) int {
	if n.numbered > 0 {
		return 0
	}
	return int(n.lines[i])
}

// wholeNumber returns the value of a name made of digits without a leading zero, or -1.
func wholeNumber[T string | []byte](name T) int {
	if len(name) == 0 || len(name) > 18 || name[0] == '0' && len(name) > 1 {
		return -1
	}
	value := 0
	for i := range len(name) {
		digit := name[i] - '0'
		if digit > 9 {
			return -1
		}
		value = 10*value + int(digit)
	}
	return value
}

// wholeAsFloat matches how pandas, numpy and R write whole numbers: 12.0, 1.2e+01, 1e+05.
var wholeAsFloat = regexp.MustCompile(`^\d+\.0+$|^\d(\.\d+)?e\+\d\d$`)

// canonical returns the one spelling of a name that programs write in several ways.
func canonical(name []byte) []byte {
	switch {
	case len(name) == 0:
		return name
	case name[0] == '\'':
		name = table.Unescaped(name)
	case name[0]-'0' <= 9 && bytes.ContainsAny(name, ".+") && wholeAsFloat.Match(name):
		if value, err := strconv.ParseFloat(string(name), 64); err == nil && value == math.Trunc(value) && value < 1<<53 {
			return strconv.AppendInt(nil, int64(value), 10)
		}
	}
	if slices.ContainsFunc(name, func(c byte) bool { return c >= 0x80 }) {
		return norm.NFC.Bytes(name)
	}
	return name
}

// find returns the node with this name, or -1.
func (n *Nodes) find(name []byte) int32 {
	number := wholeNumber(name)
	if number < 0 {
		name = canonical(name)
		number = wholeNumber(name)
	}
	switch {
	case n.numbered > 0:
		if 1 <= number && number <= n.numbered {
			return int32(number - 1)
		}
	case 0 <= number && number < len(n.byNumber):
		return n.byNumber[number] - 1
	default:
		if i, ok := n.byText[string(name)]; ok {
			return i
		}
	}
	return -1
}

// add appends a node whose name is new.
func (n *Nodes) add(name []byte, line int) (int32, error) {
	if len(n.names) == MaxNodes {
		return 0, n.source.Errorf(line, "more than %d nodes", MaxNodes)
	}
	i, text := int32(len(n.names)), string(canonical(name))
	n.names, n.lines = append(n.names, text), append(n.lines, int32(line))
	if number := wholeNumber(text); 0 <= number && number < maxIndexed {
		if number >= len(n.byNumber) {
			n.byNumber = append(n.byNumber, make([]int32, min(2*number+1, maxIndexed)-len(n.byNumber))...)
		}
		n.byNumber[number] = i + 1
		return i, nil
	}
	if n.byText == nil {
		n.byText = map[string]int32{}
	}
	n.byText[text] = i
	return i, nil
}

// intern returns the node with this name, adding it if it is new.
func (n *Nodes) intern(name []byte, line int) (int32, error) {
	if i := n.find(name); i >= 0 {
		return i, nil
	}
	return n.add(name, line)
}

// declare adds a node that must have a name of its own.
func (n *Nodes) declare(name string, line int) error {
	if name == "" {
		return n.source.Errorf(line, "a node has no name")
	}
	if i := n.find([]byte(name)); i >= 0 {
		return n.source.Errorf(line, "node %s is listed twice, first at %s", table.Quote(name), n.source.Place(n.line(int(i))))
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
	indexed := len(order)
	for _, i := range n.byText {
		order = append(order, i)
	}
	slices.SortFunc(order[indexed:], func(a, b int32) int { return compareNames(n.names[a], n.names[b]) })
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
	for name, i := range n.byText {
		n.byText[name] = places[i]
	}
	n.names, n.lines = moved(n.names, places, len(places)), moved(n.lines, places, len(places))
	for _, a := range n.attributes {
		a.move(places, len(places))
	}
	return places
}

func compareNames(a, b string) int {
	// As unsigned numbers, the -1 of other names comes last.
	return cmp.Or(cmp.Compare(uint(wholeNumber(a)), uint(wholeNumber(b))), strings.Compare(a, b))
}

// moved returns a slice of the given size with each value in its new place.
func moved[T any](values []T, places []int32, size int) []T {
	result := make([]T, size)
	for i, value := range values {
		result[places[i]] = value
	}
	return result
}

// placesIn returns the place of each node among others, which must include them all.
func (n *Nodes) placesIn(others *Nodes) ([]int32, error) {
	places := make([]int32, n.Len())
	first, missing := 0, 0
	for i := range places {
		if places[i] = others.find([]byte(n.Name(i))); places[i] < 0 {
			if missing++; missing == 1 || n.line(i) < n.line(first) {
				first = i
			}
		}
	}
	if missing == 0 {
		return places, nil
	}
	more := ""
	if missing > 1 {
		more = fmt.Sprintf(" (nor are %d more)", missing-1)
	}
	return nil, n.source.Errorf(n.line(first), "node %s is not in %s%s: add it there, or correct the name", table.Quote(n.Name(first)), others.source.Name, more)
}

// placesAmong is like placesIn, but both must hold the same nodes. If others is
// nil, it sorts the nodes instead.
func (n *Nodes) placesAmong(others *Nodes) ([]int32, error) {
	if others == nil {
		return n.sort(), nil
	}
	if _, err := others.placesIn(n); err != nil {
		return nil, err
	}
	return n.placesIn(others)
}
