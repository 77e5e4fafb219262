package design

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
	"simstudy/model"
)

// models has an entry for each value of the key "model". The parser, the schema
// and the reports learn of a model from here alone.
var models = map[string]func() modelKeys{
	"er":           func() modelKeys { return new(erKeys) },
	"her":          func() modelKeys { return new(herKeys) },
	"logistic":     func() modelKeys { return new(logisticKeys) },
	"sbm":          func() modelKeys { return new(sbmKeys) },
	"edd":          func() modelKeys { return new(eddKeys) },
	"graphon":      func() modelKeys { return new(graphonKeys) },
	"dcsbm":        func() modelKeys { return new(dcsbmKeys) },
	"mmsbm":        func() modelKeys { return new(mmsbmKeys) },
	"latent":       func() modelKeys { return new(latentKeys) },
	"smallworld":   func() modelKeys { return new(smallWorldKeys) },
	"preferential": func() modelKeys { return new(preferentialKeys) },
	"script":       func() modelKeys { return new(scriptModelKeys) },
}

// modelKeys is a struct of one model's keys, which embeds commonKeys.
type modelKeys interface {
	// parameters returns the model's parameters in one cell.
	parameters(s *scope) parameters
	// words describes the model, but for the common keys.
	words() string
	common() *commonKeys
	shortcuts() shortcuts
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
	Model       string  `yaml:"model,required" help:"Which model."`
	Density     *number `yaml:"density" help:"Sets the mean edge probability."`
	MeanDegree  *number `yaml:"mean_degree" help:"In place of density: sets the mean degree, which is that of senders or of rows if there are two sides."`
	Scale       *number `yaml:"scale" help:"Multiplies every probability, after density."`
	Keep        *number `yaml:"keep" help:"For independent edges: keeps each pair with this probability, and zeroes the rest."`
	Cap         bool    `yaml:"cap" help:"Takes a probability above 1 as 1, and meets density or mean_degree after that."`
	Closure     *number `yaml:"closure" help:"After the draw, links each pair that has a common neighbour with this probability."`
	Reciprocity *number `yaml:"reciprocity" help:"For a directed graph: the correlation between two opposite arcs of equal probability."`
}

func (*commonKeys) shortcuts() shortcuts { return shortcuts{shrinks: true, scales: true} }

func (c *commonKeys) common() *commonKeys { return c }

func (c *commonKeys) adjust(s *scope) model.Adjust {
	a := model.Adjust{
		Density: s.optional(c.Density), Scale: s.optional(c.Scale), Cap: c.Cap, Seen: s.seen, Keep: s.optional(c.Keep), Seed: s.seed,
		Kind: s.space.Kind, Rows: s.space.Rows,
	}
	if c.Reciprocity != nil {
		a.Reciprocity = s.number(c.Reciprocity)
	}
	if c.MeanDegree != nil {
		a.Density = new(c.densityOfDegree(s))
	}
	return a
}

func (c *commonKeys) densityOfDegree(s *scope) float64 {
	degree, others := s.number(c.MeanDegree), float64(s.population.Nodes-cmp.Or(s.population.Rows, 1))
	switch {
	case c.Density != nil:
		s.fail(c.MeanDegree.at, nil, errors.New("density sets the same thing; keep one of them"))
	case degree < 0 || degree > others:
		s.fail(c.MeanDegree.at, c.MeanDegree.expr, fmt.Errorf("%s is not from 0 to %g, the number of nodes that one can link to", decimal.Short(degree), others))
	}
	return degree / others
}

// modelEntry is a design's truth or h0.
type modelEntry struct {
	keys   modelKeys // nil if there are cases
	cases  *cases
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
	if n.Kind == yaml.MappingNode && cmp.Or(lookup(n, "by"), lookup(n, "cases")) != nil {
		return m.decodeCases(d, n, at)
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
	s := anyOf(file, based, objectSchema(new(cases)))
	for _, name := range modelNames() {
		keys := objectSchema(models[name]())
		keys.Properties.Set("model", &jsonschema.Schema{Const: name})
		s.AnyOf = append(s.AnyOf, keys)
	}
	return s
}

// build returns the model in one cell.
func (m *modelEntry) build(s *scope) (model.Model, error) {
	if m.cases != nil {
		return m.cases.byValue[s.values[m.cases.By]].build(s)
	}
	built, err := observed(m.keys, s)
	if err == nil || s.err != nil {
		return built, s.err
	}
	at := m.at
	fault, named := errors.AsType[*model.ParamError](err)
	switch {
	case named && m.places[fault.Key].line > 0:
		at = m.places[fault.Key]
	case named && fault.Key == "density" && m.keys.common().MeanDegree != nil:
		at, err = m.keys.common().MeanDegree.at, fmt.Errorf("as a %w", err)
	}
	return nil, s.fault(at, m.axes, err)
}

// words describes the model.
func (m *modelEntry) words() string {
	if m.cases != nil {
		return strings.Join(m.cases.words, " ")
	}
	text, common := m.keys.words(), m.keys.common()
	if common.MeanDegree != nil {
		text += fmt.Sprintf(" The mean degree is set to %v.", common.MeanDegree)
	}
	if common.Density != nil {
		text += fmt.Sprintf(" The mean edge probability is set to %v.", common.Density)
	}
	if common.Scale != nil {
		text += fmt.Sprintf(" Every probability is then multiplied by %v.", common.Scale)
	}
	if common.Keep != nil {
		text += fmt.Sprintf(" A random share %v of the pairs keep their probability, and the rest get 0.", common.Keep)
	}
	if common.Cap {
		text += " Probabilities are capped at 1."
	}
	if common.Reciprocity != nil {
		text += fmt.Sprintf(" Opposite arcs have a reciprocity of %v.", common.Reciprocity)
	}
	if common.Closure != nil {
		text += fmt.Sprintf(" Each pair with a common neighbour is then linked with probability %v.", common.Closure)
	}
	return text
}
