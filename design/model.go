package design

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/model"
)

// models has an entry for each value of the key "model". The parser, the schema
// and the reports learn of a model from here alone.
var models = map[string]func() modelKeys{
	"er":       func() modelKeys { return new(erKeys) },
	"her":      func() modelKeys { return new(herKeys) },
	"logistic": func() modelKeys { return new(logisticKeys) },
	"sbm":      func() modelKeys { return new(sbmKeys) },
	"edd":      func() modelKeys { return new(eddKeys) },
	"graphon":  func() modelKeys { return new(graphonKeys) },
}

// modelKeys is a struct of one model's keys, which embeds commonKeys.
type modelKeys interface {
	// parameters returns the model's parameters in one cell.
	parameters(s *scope) parameters
	// words describes the model, but for the common keys.
	words() string
	common() *commonKeys
}

// parameters is one of the structs of package model.
type parameters interface {
	New(n int) (model.Model, error)
}

// invalid returns parameters that fail, because of one key.
func invalid(key, format string, args ...any) parameters {
	return failure{&model.ParamError{Key: key, Err: fmt.Errorf(format, args...)}}
}

type failure struct{ err error }

func (f failure) New(int) (model.Model, error) { return nil, f.err }

// commonKeys are the keys that every model has.
type commonKeys struct {
	Model   string  `yaml:"model,required" help:"Which model."`
	Density *number `yaml:"density" help:"Sets the mean edge probability."`
	Scale   *number `yaml:"scale" help:"Multiplies every probability, after density."`
	Keep    *number `yaml:"keep" help:"For independent edges: keeps each pair with this probability, and zeroes the rest."`
}

func (c *commonKeys) common() *commonKeys { return c }

func (c *commonKeys) adjust(s *scope) model.Adjust {
	return model.Adjust{Density: s.optional(c.Density), Scale: s.optional(c.Scale), Keep: s.optional(c.Keep), Seed: s.seed}
}

// modelEntry is a design's truth or h0.
type modelEntry struct {
	keys   modelKeys
	at     place
	places map[string]place // of its keys
	axes   []string         // n, and those that it mentions
}

func modelNames() []string { return slices.Sorted(maps.Keys(models)) }

// decode reads a model, which may come from a file in whole or in part.
func (m *modelEntry) decode(d *decoder, n *yaml.Node, at place) error {
	if n.Kind == yaml.ScalarNode && isModelFile(n.Value) {
		*n = yaml.Node{Kind: yaml.MappingNode, Line: n.Line, Content: []*yaml.Node{scalar(baseKey), new(*n)}}
	}
	if err := d.includeBase(n, at); err != nil {
		return err
	}
	return m.decodeKeys(d, n, at)
}

func (m *modelEntry) decodeKeys(d *decoder, n *yaml.Node, at place) error {
	if n.Kind != yaml.MappingNode {
		return at.errorf("expected a model such as {model: er, p: 0.1}, or a .yaml file that holds one, found %s", describe(n))
	}
	m.at, m.places, m.axes = at, map[string]place{}, []string{"n"}
	for key := range entries(n) {
		m.places[key.Value] = d.placeOf(key, at)
	}
	name := lookup(n, "model")
	if name == nil {
		return at.errorf("add the missing key \"model\", which is %s", prose.List(modelNames(), "or"))
	}
	if err := oneOf(name.Value, modelNames(), d.placeOf(name, place{at.path, 0, "model"})); err != nil {
		return err
	}
	m.keys = models[name.Value]()
	defer d.track(&m.axes)()
	return d.fields(m.keys, n, at)
}

func (*modelEntry) schema() *jsonschema.Schema { return reference("model") }

func modelSchema() *jsonschema.Schema {
	file := &jsonschema.Schema{Type: "string", Pattern: `\.(ya?ml|json)$`, Description: "A file that holds one model."}
	based := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), Required: []string{baseKey}}
	based.Properties.Set(baseKey, described(file, "A file that holds one model. The other keys here replace its own."))
	s := anyOf(file, based)
	for _, name := range modelNames() {
		keys := objectSchema(models[name]())
		keys.Properties.Set("model", &jsonschema.Schema{Const: name})
		s.AnyOf = append(s.AnyOf, keys)
	}
	return s
}

// build returns the model in one cell.
func (m *modelEntry) build(s *scope) (model.Model, error) {
	parameters := m.keys.parameters(s)
	if s.err != nil {
		return nil, s.err
	}
	built, err := parameters.New(s.n())
	if err == nil {
		return built, nil
	}
	at := m.at
	if fault, ok := errors.AsType[*model.ParamError](err); ok && m.places[fault.Key].line > 0 {
		at = m.places[fault.Key]
	}
	return nil, s.fault(at, m.axes, err)
}

// words describes the model.
func (m *modelEntry) words() string {
	text, common := m.keys.words(), m.keys.common()
	if common.Density != nil {
		text += fmt.Sprintf(" The mean edge probability is set to %v.", common.Density)
	}
	if common.Scale != nil {
		text += fmt.Sprintf(" Every probability is then multiplied by %v.", common.Scale)
	}
	if common.Keep != nil {
		text += fmt.Sprintf(" A random share %v of the pairs keep their probability, and the rest get 0.", common.Keep)
	}
	return text
}
