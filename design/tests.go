package design

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/calibration"
	"simstudy/gof"
	"simstudy/internal/prose"
	"simstudy/null"
	"simstudy/script"
)

// testEntry is one item of a design's tests.
type testEntry struct {
	Test        testName        `yaml:"test,required" help:"Which test, as in test: degree."`
	Name        string          `yaml:"name" help:"Replaces the test's own name in the tables."`
	Tail        gof.Tail        `yaml:"tail" oneof:"upper lower both" help:"Which values of z count against h0."`
	Fit         fitMethod       `yaml:"fit" help:"How h0 is estimated from each graph. Default: none."`
	Blocks      *blockRange     `yaml:"blocks" help:"The number of blocks to fit, or a range such as 1..8 for ICL to choose from. Default: that of h0."`
	Calibration calibrationName `yaml:"calibration" help:"Where p-values come from. Default: asymptotic, but lei-bootstrap for spectral, and monte-carlo where the limit law is poor or missing."`
	Draws       *number         `yaml:"draws" help:"Graphs simulated for a calibration."`
	Motifs      []string        `yaml:"motifs" help:"The subgraphs to count, for motif and subgraph-density."`
	Parts       bool            `yaml:"parts" help:"For subgraph-density: also split each density into its parts."`
	Term        []string        `yaml:"term" also:"terms" help:"For score: what the null leaves out, such as x2 of a logistic truth, or same(block)."`
	Reciprocity bool            `yaml:"reciprocity" help:"For a directed graph: the fit allows for reciprocity too."`
	scriptKeys

	at   place
	axes []string // those that it mentions
}

type (
	testName        string
	fitMethod       string
	calibrationName string
)

func (testName) words() []string        { return append(gof.Names(), scriptTest) }
func (fitMethod) words() []string       { return null.Names() }
func (calibrationName) words() []string { return calibration.Names() }

func (t *testEntry) decode(d *decoder, n *yaml.Node, at place) error {
	t.at = at
	if n.Kind == yaml.ScalarNode {
		t.Test = testName(n.Value)
		if strings.Contains(n.Value, ",") {
			return at.errorf("put a list in brackets, as in tests: [%s]", n.Value)
		}
		if !script.IsFile(n.Value) {
			return oneOf(n.Value, t.Test.words(), at)
		}
		*n = yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Line: n.Line, Content: []*yaml.Node{scalar("test"), scalar(scriptTest), scalar("file"), new(*n)}}
	}
	defer d.track(&t.axes)()
	return d.fields(t, n, at)
}

func (t *testEntry) schema() *jsonschema.Schema {
	return anyOf(enumeration(gof.Names()), &jsonschema.Schema{Type: "string", Pattern: `\.(py|R|r)$`}, objectSchema(t))
}

// build returns the test in one cell.
func (t *testEntry) build(s *scope) (gof.Test, error) {
	const most = 1 << 30 // the tests have limits of their own
	options := gof.Options{
		Test: string(t.Test), Name: t.Name, Tail: t.Tail, Fit: gof.Fit{Method: string(t.Fit), Reciprocity: t.Reciprocity},
		Calibration: string(t.Calibration), Usual: true, Motifs: t.Motifs, Parts: t.Parts, Terms: t.Term, Graph: s.sample.Kind,
	}
	if t.Blocks != nil {
		options.Fit.MinBlocks = s.whole(&t.Blocks.least, 1, most)
		options.Fit.MaxBlocks = s.whole(&t.Blocks.most, options.Fit.MinBlocks, most)
	}
	if t.Draws != nil {
		options.Draws = s.whole(t.Draws, 1, most)
	}
	if s.err != nil {
		return nil, s.err
	}
	test, err := t.buildOne(s, options)
	if err == nil {
		test, err = gof.Several(test, s.networks)
	}
	if err != nil {
		return nil, cmp.Or(s.err, s.fault(t.at, t.axes, err))
	}
	return test, nil
}

// buildOne returns the test of one graph.
func (t *testEntry) buildOne(s *scope, options gof.Options) (gof.Test, error) {
	switch {
	case t.Test == scriptTest:
		return t.buildScript(s, options)
	case t.File != nil || t.Args != nil:
		return nil, errors.New("file and args are for the test script; leave them out")
	default:
		return gof.New(options)
	}
}

// words describes the test.
func (t *testEntry) words() string {
	parts := []string{string(t.Test)}
	if t.Name != "" {
		parts[0] = fmt.Sprintf("%s, which is %s", t.Name, t.Test)
	}
	add := func(given bool, format string, args ...any) {
		if given {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(t.Motifs != nil, "on %s", prose.List(t.Motifs, "and"))
	add(t.File != nil, "from %v", t.File)
	add(t.Term != nil, "of %s", prose.List(t.Term, "and"))
	add(t.Reciprocity, "allowing for reciprocity")
	add(t.Parts, "split into parts")
	add(t.Fit != "" && t.Fit != "none", "with h0 estimated from each graph (%s)", t.Fit)
	add(t.Blocks != nil, "with %v", t.Blocks)
	add(t.Tail == gof.Both, "two-sided")
	add(t.Tail == gof.Upper || t.Tail == gof.Lower, "in the %s tail", t.Tail)
	add(t.Calibration != "", "with %s calibration", t.Calibration)
	add(t.Draws != nil, "from %v draws", t.Draws)
	return strings.Join(parts, ", ")
}

// blockRange is a number of blocks, or two joined by "..".
type blockRange struct{ least, most number }

var rangeOfBlocks = regexp.MustCompile(`^(.+?)\.\.(.+)$`)

func (b *blockRange) decode(d *decoder, n *yaml.Node, at place) error {
	least, most := n, n
	if ends := rangeOfBlocks.FindStringSubmatch(n.Value); ends != nil {
		least, most = scalar(ends[1]), scalar(ends[2])
	}
	if err := b.least.decode(d, least, at); err != nil {
		return err
	}
	return b.most.decode(d, most, at)
}

func (*blockRange) schema() *jsonschema.Schema { return reference("number") }

func (b *blockRange) String() string {
	if b.least.text == b.most.text {
		return fmt.Sprintf("%v blocks", b.least)
	}
	return fmt.Sprintf("%v to %v blocks as the fit chooses", b.least, b.most)
}
