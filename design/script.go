package design

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/script"
	"simstudy/statistic"
)

// scriptKeys name a user's own code.
type scriptKeys struct {
	File *dataFile            `yaml:"file" help:"For a script: a .py or .R file that defines statistic for a test, or draw for a model."`
	Args map[string]*argument `yaml:"args" help:"For a script: values that its function gets by name. Each is a number, an expression over the axes, or a text."`
}

// An argument is a number if it can be read as one, and otherwise a truth value or a text.
type argument struct {
	number *number
	axis   string // of text, that it names
	value  any
}

func (a *argument) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind != yaml.ScalarNode {
		return at.errorf("expected one number or text, found %s", describe(n))
	}
	x, err := parseNumber(n.Value)
	isNumeric := func(name string) bool { return d.axes.find(name) != nil && d.axes.find(name).Texts == nil }
	switch {
	case n.ShortTag() == "!!bool":
		a.value = strings.EqualFold(n.Value, "true")
	case d.axes.find(n.Value) != nil && !isNumeric(n.Value):
		a.axis = n.Value
		d.names = append(d.names, mention{n.Value, at, true})
	case err == nil && (x.expr == nil || !slices.ContainsFunc(x.expr.Names(), func(name string) bool { return name != "n" && !isNumeric(name) })):
		return d.decode(&a.number, n, at)
	default:
		a.value = n.Value
	}
	return nil
}

func (*argument) schema() *jsonschema.Schema {
	return anyOf(reference("number"), &jsonschema.Schema{Type: "boolean"})
}

// load reads the script, and works out its arguments.
func (k *scriptKeys) load(s *scope) (*script.Script, script.Args) {
	args := script.Args{}
	for name, a := range k.Args {
		switch {
		case a.number != nil:
			args[name] = s.number(a.number)
		case a.axis != "":
			args[name] = s.texts.Spell(a.axis, s.values[a.axis])
		default:
			args[name] = a.value
		}
	}
	return load(s, k.File, "script", script.Read), args
}

type scriptModelKeys struct {
	commonKeys
	scriptKeys
}

// scriptModel is the parameters of a script's model.
type scriptModel struct{ model.Model }

func (m scriptModel) New(int) (model.Model, error) { return m.Model, nil }

func (k *scriptModelKeys) parameters(s *scope) parameters {
	switch {
	case k.File == nil:
		return invalid("file", "it is missing; name the script, as in file: mine.R")
	case cmp.Or(k.Density, k.MeanDegree, k.Scale, k.Keep, k.Reciprocity) != nil || k.Cap:
		return invalid("model", "a script draws its own graphs, so of the common keys only closure applies; pass other values under args")
	}
	code, args := k.load(s)
	if s.err != nil {
		return nil
	}
	return scriptModel{code.Model(s.space, args)}
}

func (*scriptModelKeys) shortcuts() shortcuts { return shortcuts{} }

func (k *scriptModelKeys) words() string {
	return fmt.Sprintf("The graphs that the script %v draws.", k.File)
}

// scriptTest is the value of the key test that names a script.
const scriptTest = "script"

// buildScript runs a test's script on the cell's first graphs, unless it has been with these arguments.
func (t *testEntry) buildScript(s *scope, options gof.Options) (gof.Test, error) {
	if t.File == nil || t.Motifs != nil || t.Parts || t.Term != nil {
		return nil, errors.New("the test script needs a file, as in file: mine.py, and takes no motifs, parts or term")
	}
	code, args := t.load(s)
	n, err := options.Fit.NullFor(options.Graph)
	if err != nil || s.err != nil || s.models.Truth == nil {
		return nil, cmp.Or(err, s.err, errors.New("there is no truth to try the script on"))
	}
	tried := load(s, t.File, fmt.Sprint("statistic ", args, t.Tail), func(string) (statistic.Statistic, error) {
		return code.Statistic(context.Background(), args, t.Tail, script.Drawn(context.Background(), &s.models, n, s.seed))
	})
	if s.err != nil {
		return nil, s.err
	}
	// A known h0 is the same for every graph, so one set of draws serves them all.
	known := n.Describe().Given && s.models.H0 != s.models.Truth && s.networks == 1
	if options.Calibration == "" && known && tried.Describe().Lawless {
		options.Calibration = gof.SizeAdjusted
	}
	return options.With(tried)
}
