package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"simstudy/internal/prose"
)

// IsMissing reports whether text is one of the usual ways to write no value.
func IsMissing(text string) bool {
	switch text {
	case "", "NA", "N/A", "n/a", "NaN", "nan", "NAN", "<NA>", "NULL", "null",
		"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!":
		return true
	}
	return false
}

// IsNumber reports whether text is a finite number, with a decimal point or comma.
func IsNumber(text string) bool {
	_, ok := parseDecimal(text)
	return ok
}

// Value returns the number that text spells, with TRUE as 1 and FALSE as 0. It
// takes a comma as a decimal mark; [Numbers] checks that this is safe.
func Value(text string) (float64, bool) {
	switch {
	case strings.EqualFold(text, "true"):
		return 1, true
	case strings.EqualFold(text, "false"):
		return 0, true
	}
	return parseDecimal(text)
}

func parseDecimal(text string) (float64, bool) {
	if len(text) == 1 && '0' <= text[0] && text[0] <= '9' {
		return float64(text[0] - '0'), true
	}
	text = strings.Replace(text, "−", "-", 1)
	if strings.ContainsFunc(text, func(c rune) bool { return (c < '+' || c > '9') && c != 'e' && c != 'E' }) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return 0, false
	}
	return value, true
}

// Numbers parses the numbers of one column or matrix, which must agree on the
// decimal mark. The zero value is ready to use.
type Numbers struct {
	point, comma, unclear example
}

type example struct {
	text string
	line int
}

func (e *example) keep(text string, line int) {
	if e.text == "" {
		*e = example{strings.Clone(text), line}
	}
}

// groupedOrDecimal matches a number such as 1,234, which has two readings.
var groupedOrDecimal = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2},\d{3}$`)

// Parse returns the value of text, found on the given line.
func (n *Numbers) Parse(text string, line int) (float64, error) {
	value, ok := Value(text)
	switch {
	case !ok && IsMissing(text):
		return 0, fmt.Errorf("the value is missing (%s): fill it in", prose.Quote(text))
	case !ok:
		return 0, fmt.Errorf("%s is not a finite number: write it like 1234.5, without units or thousands separators", prose.Quote(text))
	case strings.Contains(text, "."):
		n.point.keep(text, line)
	case n.comma.text != "" || !strings.Contains(text, ","):
	case groupedOrDecimal.MatchString(text):
		n.unclear.keep(text, line)
	default:
		n.comma.keep(text, line)
	}
	return value, nil
}

// Check reports a doubt about the decimal mark of the numbers parsed, and its line.
func (n *Numbers) Check() (line int, err error) {
	switch {
	case n.comma.text != "" && n.point.text != "":
		return n.comma.line, fmt.Errorf("%s has a decimal comma but %s has a point: use one decimal mark, and no thousands separators", prose.Quote(n.comma.text), prose.Quote(n.point.text))
	case n.unclear.text != "" && n.comma.text == "":
		return n.unclear.line, fmt.Errorf("the comma in %s may mark decimals or thousands: use a decimal point, and no thousands separators", prose.Quote(n.unclear.text))
	}
	return 0, nil
}
