package netfile

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"simstudy/internal/prose"
	"simstudy/internal/table"
)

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
var wholeAsFloat = regexp.MustCompile(`^\d+\.0+$|^\d(\.\d+)?(e\+\d\d|E\+0\d|E\+10)$`)

// roundedNumber matches how a spreadsheet shortens a number of 12 digits or more.
var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?E\+[1-9]\d$`)

// canonical returns the one spelling of a name that programs write in several ways.
func canonical(name []byte) []byte {
	switch {
	case len(name) == 0:
		return name
	case name[0] == '\'':
		name = table.Unescaped(name)
	case name[0]-'0' <= 9 && bytes.ContainsAny(name, ".+") && wholeAsFloat.Match(name):
		value, err := strconv.ParseFloat(string(name), 64)
		if err == nil && value == math.Trunc(value) && value < 1<<53 {
			return strconv.AppendInt(nil, int64(value), 10)
		}
	}
	if slices.ContainsFunc(name, func(c byte) bool { return c >= 0x80 }) {
		return norm.NFC.Bytes(name)
	}
	return name
}

// checkNames looks for signs that the sorted names of an edge list, which no
// nodes file vouches for, do not mean what they say.
func (n *Nodes) checkNames() error {
	numbers := n.Len()
	for numbers > 0 && wholeNumber(n.names[numbers-1]) < 0 {
		numbers--
	}
	isMissing := func(name string) bool { return isGap(name) || name == "None" || name == "inf" || name == "?" }
	k := slices.IndexFunc(n.names[numbers:], isMissing)
	if k >= 0 {
		i := numbers + k
		if numbers > 0 && numbers == n.Len()-1 {
			return n.source.Errorf(n.line(i), "an end is missing (%s): complete or remove the row", prose.Quote(n.names[i]))
		}
		n.source.Noticef(n.line(i), "took %s as the name of a node, not as a missing value", prose.Quote(n.names[i]))
	}
	others := n.Len() - numbers
	rounded := slices.IndexFunc(n.names[numbers:], func(name string) bool { return strings.Contains(name, "E+") && roundedNumber.MatchString(name) })
	if rounded >= 0 {
		n.source.Noticef(n.line(numbers+rounded), "ids such as %s have lost digits in a spreadsheet, so different nodes may have merged: export them as text", prose.Quote(n.names[numbers+rounded]))
	} else if others > 0 && numbers > others {
		n.source.Noticef(n.line(numbers), "the names are whole numbers but for %d, such as %s", others, prose.Quote(n.names[numbers]))
	}
	if numbers < n.Len() {
		a, b, found := table.Lookalikes(n.names)
		if found {
			n.source.Noticef(n.line(b), "took %s and %s as different nodes", prose.Quote(n.names[a]), prose.Quote(n.names[b]))
		}
	}
	return nil
}
