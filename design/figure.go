package design

import (
	"regexp"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"
)

// Beside the axes of the grid, a [Figure] can be laid out by these.
const (
	ByTest  = "test"
	ByAlpha = "alpha"
)

// Figure asks for one figure of a study. What it leaves empty follows from the grid.
type Figure struct {
	Kind   string            `yaml:"kind,required" oneof:"power line rate qq histogram correlation table roc" help:"What the figure shows."`
	Name   string            `yaml:"name" help:"Name of its files, without the extension."`
	Title  string            `yaml:"title" help:"Heading above the figure."`
	X      string            `yaml:"x" help:"What runs across: an axis, test or alpha."`
	Y      string            `yaml:"y" help:"The summary column to show, for the kinds line, rate and table."`
	Colour string            `yaml:"colour" also:"color" help:"What colours tell apart: an axis, test or alpha."`
	Panels []string          `yaml:"panels" help:"One or two of the axes, test and alpha, whose values get a panel each."`
	Tests  []string          `yaml:"tests" help:"The rows to show, such as motif:triangle, or motif for all of that test's. Default: all."`
	Log    string            `yaml:"log" oneof:"x y xy none" help:"Which scales are logarithmic. Default: as the values suggest."`
	Picks  map[string][]pick `yaml:"where" help:"Shows only the cells with these values of these axes, or of alpha."`
	Labels map[string]string `yaml:"labels" help:"The words to show for axes, tests, values of text and the column y, as in {n: Number of nodes, degree: W}."`
	Width  length            `yaml:"width" help:"Of the figure, in inches unless it ends in cm, mm or pt."`
	Height length            `yaml:"height" help:"Of the figure, likewise."`

	// Where holds the Picks exactly as the grid has them.
	Where map[string][]float64
}

// A pick is a value of an axis, as it was written.
type pick string

func (*pick) schema() *jsonschema.Schema { return reference("number") }

func (p *pick) decode(_ *decoder, n *yaml.Node, at place) error {
	*p = pick(n.Value)
	return expectNumber(n, at)
}

// A length is in points.
type length float64

var unitOfLength = regexp.MustCompile(`\s*(in|cm|mm|pt)?$`)

func (*length) schema() *jsonschema.Schema { return reference("number") }

func (l *length) decode(_ *decoder, n *yaml.Node, at place) error {
	const least, most = 2, 40 // inches
	unit := unitOfLength.FindString(n.Value)
	value, err := Constant(strings.TrimSuffix(n.Value, unit))
	inches := value / map[string]float64{"": 1, "in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}[strings.TrimSpace(unit)]
	if err != nil || inches < least || inches > most {
		return at.errorf("expected a length of %d to %d inches, such as 3.3 or 85mm, found %s", least, most, describe(n))
	}
	*l = length(72 * inches)
	return nil
}
