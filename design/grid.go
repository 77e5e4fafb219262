package design

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/formula"
	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/power"
)

// Limits on a grid.
const (
	maxCells = 200_000
	maxAxes  = 16
)

// Axis is one dimension of a grid.
type Axis struct {
	Name   string
	Values []float64 // distinct, in the order written
	Texts  []string  // of an axis of text, whose Values count from 0
}

// grid is the axes, in the order written.
type grid []Axis

// axisName files the place of an axis in a decoder.
type axisName string

var identifier = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

func (g *grid) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind != yaml.MappingNode {
		return at.errorf("expected axes with their values, as in {n: [100, 1000]}, found %s", describe(n))
	}
	cells := 1
	for key, value := range entries(n) {
		here := place{at.path, key.Line, key.Value}
		if err := g.checkName(key.Value); err != nil {
			return place{at.path, key.Line, at.key}.errorf("%w", err)
		}
		d.places[axisName(key.Value)] = here
		axis, err := decodeTexts(value, here)
		if err == nil && axis.Texts == nil {
			axis.Values, err = decodeAxis(d, value, here)
		}
		if err != nil {
			return err
		}
		cells *= len(axis.Values)
		if cells > maxCells {
			return here.errorf("with this axis the grid has more than %d cells, the limit; take fewer values, or split the design", maxCells)
		}
		*g = append(*g, axis)
	}
	if !slices.Contains(g.names(), "n") {
		return at.errorf("add the axis n, the number of nodes, as in n: [100, 1000]")
	}
	return nil
}

func (g grid) checkName(name string) error {
	switch {
	case len(g) == maxAxes:
		return fmt.Errorf("more than %d axes, the limit", maxAxes)
	case !identifier.MatchString(name):
		return fmt.Errorf("%s cannot name an axis; use letters, digits and _, then a colon and a space", prose.Quote(name))
	case name == "alpha":
		return fmt.Errorf("an axis cannot be called alpha; list the tests' levels under alpha: outside the grid, or rename the axis")
	case power.Reserved(strings.ToLower(name)):
		return fmt.Errorf("an axis cannot be called %s, as a column of the tables is; rename it", name)
	case name == "u" || name == "v" || formula.Reserved(name):
		return fmt.Errorf("an axis cannot be called %s, which has a meaning in expressions; rename it", name)
	}
	return nil
}

// decodeAxis reads a number, a range, or a list of those.
func decodeAxis(d *decoder, n *yaml.Node, at place) ([]float64, error) {
	var values []float64
	seen := map[float64]bool{}
	for _, item := range items(n) {
		at.line = item.Line
		more, err := decodeAxisItem(d, item, at)
		if err != nil {
			return nil, err
		}
		for _, x := range more {
			if at.key == "n" {
				if _, err := whole(x, 2, model.MaxNodes); err != nil {
					return nil, at.errorf("%w%s", err, thousandsHint(n))
				}
			}
			// Models are told apart to 12 digits.
			if seen[decimal.Significant(x, 12)] {
				return nil, at.errorf("the value %s comes twice; keep one", decimal.Short(x))
			}
			seen[decimal.Significant(x, 12)] = true
		}
		values = append(values, more...)
		if len(values) > maxCells {
			break
		}
	}
	if len(values) == 0 {
		return nil, at.errorf("the list is empty; give at least one value")
	}
	return values, nil
}

// thousandsHint explains a list such as [1,000], if n is one.
func thousandsHint(n *yaml.Node) string {
	for i := 1; i < len(n.Content); i++ {
		if a, b := n.Content[i-1], n.Content[i]; len(b.Value) == 3 && a.Line == b.Line && b.Column == a.Column+len(a.Value)+1 {
			return "; write thousands without a comma"
		}
	}
	return ""
}

func decodeAxisItem(d *decoder, n *yaml.Node, at place) ([]float64, error) {
	if n.Kind != yaml.MappingNode {
		values := make([]float64, 1)
		return values, d.decode(&values[0], n, at)
	}
	var s span
	if err := d.decode(&s, n, at); err != nil {
		return nil, err
	}
	values, err := s.values()
	if err != nil {
		return nil, at.errorf("%w", err)
	}
	return values, nil
}

// span is a range of values.
type span struct {
	From   float64  `yaml:"from,required" help:"The first value."`
	To     float64  `yaml:"to,required" help:"The last value, if a step lands on it."`
	Step   *float64 `yaml:"step" also:"by" help:"What each value adds to the one before. Default: 1."`
	Factor *float64 `yaml:"factor" help:"In place of step: what each value is multiplied by."`
}

// values returns the decimals that a person would type.
func (s span) values() ([]float64, error) {
	step := 1.0
	if s.Step != nil {
		step = *s.Step
	}
	steps := (s.To - s.From) / step
	places := max(0, 13-int(math.Floor(math.Log10(max(math.Abs(s.From), math.Abs(s.To), 1e-300)))))
	value := func(i int) float64 { return decimal.Round(s.From+float64(float64(i)*step), places) }
	if s.Factor != nil {
		steps = math.Log(s.To/s.From) / math.Log(*s.Factor)
		value = func(i int) float64 { return decimal.Significant(s.From*math.Pow(*s.Factor, float64(i)), 12) }
	}
	switch {
	case s.Step != nil && s.Factor != nil:
		return nil, fmt.Errorf("a range takes step or factor, not both")
	case !(steps >= 0) || math.IsInf(steps, 0) || s.Factor != nil && *s.Factor <= 0:
		return nil, fmt.Errorf("the range never gets from %s to %s; check its step or factor", decimal.Short(s.From), decimal.Short(s.To))
	case steps >= maxCells:
		return nil, fmt.Errorf("the range has more than %d values, the limit; take a larger step", maxCells)
	case s.Step == nil && s.Factor == nil && steps != math.Floor(steps):
		return nil, fmt.Errorf("the range needs a step, as in {from: 0, to: 0.5, step: 0.1}")
	}
	values := make([]float64, 1+int(steps+1e-9))
	for i := range values {
		values[i] = value(i)
	}
	return values, nil
}

func (*grid) schema() *jsonschema.Schema {
	axis := oneOrMore(anyOf(reference("number"), objectSchema(new(span))))
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), Required: []string{"n"}, AdditionalProperties: axis}
	s.Properties.Set("n", described(axis, "The number of nodes."))
	return s
}

func (g grid) names() []string {
	names := make([]string, len(g))
	for i, axis := range g {
		names[i] = axis.Name
	}
	return names
}

// points iterates over the full product. The last axis changes fastest.
func (g grid) points() iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		for index := 0; ; index++ {
			point, rest := make([]float64, len(g)), index
			for i, axis := range slices.Backward(g) {
				point[i] = axis.Values[rest%len(axis.Values)]
				rest /= len(axis.Values)
			}
			if rest > 0 || !yield(point) {
				return
			}
		}
	}
}

// Find returns the axis's value that equals x, or that x abridges to 3 digits or more.
func (a Axis) Find(x float64) (float64, error) {
	if slices.Contains(a.Values, x) {
		return x, nil
	}
	near := slices.DeleteFunc(slices.Clone(a.Values), func(value float64) bool { return math.Abs(value-x) > math.Abs(x)/100 })
	for digits := 12; digits >= 3; digits-- {
		var found []float64
		for _, value := range near {
			if decimal.Significant(value, digits) == decimal.Significant(x, 12) && (digits == 12 || value != math.Floor(value)) {
				found = append(found, value)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return 0, fmt.Errorf("%s is never %s; it takes %s", a.Name, decimal.Short(x), a.words("or"))
}

// words lists the axis's values.
func (a Axis) words(conjunction string) string {
	words := make([]string, len(a.Values))
	for i, value := range a.Values {
		words[i] = power.Texts{a.Name: a.Texts}.Spell(a.Name, value)
	}
	return prose.List(words, conjunction)
}
