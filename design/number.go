package design

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/formula"
	"simstudy/internal/decimal"
	"simstudy/internal/prose"
)

// number is a number, or an expression over the axes.
type number struct {
	text  string
	at    place
	value float64       // if expr is nil
	expr  *formula.Expr // nil for a constant
}

var (
	plainNumber  = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	leadingZero  = regexp.MustCompile(`(^|[^\w.+-]|(^|[^eE])[-+])0\d`)
	splitDigits  = regexp.MustCompile(`^[-+]?[\d.]+([,'\s\p{Zs}]+[\d.]+)+([eE][-+]?\d+)?$`)
	notANumber   = regexp.MustCompile(`(?i)^[-+]?\.?(nan|inf)$`)
	errNotNumber = errors.New("is not a finite number")
)

// parseNumber reads a number or an expression, and works out a constant at once.
func parseNumber(text string) (number, error) {
	x := number{text: strings.TrimSpace(text)}
	var err error
	switch {
	case splitDigits.MatchString(x.text):
		return x, fmt.Errorf("%s is not one number; write decimals with a point, thousands without a separator, and lists in [ ] with commas", prose.Quote(x.text))
	case leadingZero.MatchString(x.text):
		return x, fmt.Errorf("%s has a leading zero; remove it, and write decimals with a point and thousands without a comma", prose.Quote(x.text))
	case strings.ContainsAny(x.text, "–—−×·"):
		return x, fmt.Errorf("%s has a typographic sign; type - for minus and * for times", prose.Quote(x.text))
	case notANumber.MatchString(x.text):
		return x, fmt.Errorf("%s %w", x.text, errNotNumber)
	case plainNumber.MatchString(x.text):
		if x.value, err = strconv.ParseFloat(strings.ReplaceAll(x.text, "_", ""), 64); err != nil {
			return x, fmt.Errorf("%s %w", prose.Quote(x.text), errNotNumber)
		}
		x.value += 0 // -0 is 0
		return x, nil
	}
	if x.expr, err = formula.Parse(x.text); err != nil || len(x.expr.Names()) > 0 {
		return x, err
	}
	x.value, err = x.eval(nil)
	x.expr = nil
	return x, err
}

// Constant returns the value of a number or an expression without axes, such as 10^-2.5.
func Constant(text string) (float64, error) {
	x, err := parseNumber(text)
	if err == nil && x.expr != nil {
		err = fmt.Errorf("expected a number, or an expression of numbers alone, found %s", prose.Quote(x.text))
	}
	return x.value, err
}

func (x *number) eval(axes map[string]float64) (float64, error) {
	if x.expr == nil {
		return x.value, nil
	}
	value, err := x.expr.Value(axes)
	return tidy(value), err
}

// tidy removes rounding error from a short decimal, so that 10^-2 is 0.01 and 0.7 + 0.3 is 1.
func tidy(x float64) float64 {
	if short := decimal.Significant(x, 10); math.Abs(short-x) <= 4e-15*math.Abs(x) {
		return short
	}
	return x
}

func expectNumber(n *yaml.Node, at place) error {
	if n.Kind != yaml.ScalarNode {
		return at.errorf("expected one number, found %s; to try several, add an axis to the grid and write its name here", describe(n))
	}
	return nil
}

func (x *number) decode(d *decoder, n *yaml.Node, at place) (err error) {
	if err := expectNumber(n, at); err != nil {
		return err
	}
	if *x, err = parseNumber(n.Value); err != nil {
		return at.errorf("%w", err)
	}
	x.at = at
	if x.expr != nil {
		d.mention(x.expr, at)
	}
	return nil
}

func (*number) schema() *jsonschema.Schema { return reference("number") }

func (x number) String() string { return x.text }

func decodeConstant(target *float64, n *yaml.Node, at place) (err error) {
	if n.Kind != yaml.ScalarNode {
		return at.errorf("expected one number, found %s", describe(n))
	}
	if *target, err = Constant(n.Value); err != nil {
		return at.errorf("%w", err)
	}
	return nil
}

// whole returns x as an integer, if it is one between least and most.
func whole(x float64, least, most int) (int, error) {
	switch {
	case x != math.Floor(x):
		return 0, fmt.Errorf("%s is not a whole number; write one, or use round(…)", decimal.Short(x))
	case x < float64(least) || x > float64(most):
		return 0, fmt.Errorf("%s is not between %d and %d", decimal.Short(x), least, most)
	}
	return int(x), nil
}
