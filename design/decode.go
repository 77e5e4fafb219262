package design

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"go.yaml.in/yaml/v4"

	"simstudy/formula"
	"simstudy/internal/prose"
)

// The structs of this package define the format. Both the decoder and the JSON
// Schema read their tags:
//
//	yaml:"key" or yaml:"key,required"
//	also:"key"    another spelling of the key
//	oneof:"a b"   the allowed words
//	help:"…"      what editors show
//
// The YAML library only parses: its own decoding is too forgiving of numbers,
// and forgets where a value was written.

// custom is a value with a syntax of its own.
type custom interface {
	decode(d *decoder, n *yaml.Node, at place) error
	schema() *jsonschema.Schema
}

// vocabulary is a string type whose allowed words come from another package.
type vocabulary interface{ words() []string }

// field is one key of a mapping.
type field struct {
	reflect.StructField
	key      string
	required bool
}

func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if key, option, _ := strings.Cut(f.Tag.Get("yaml"), ","); key != "" {
			fields = append(fields, field{f, key, option == "required"})
		}
	}
	return fields
}

// choices returns the words that the field allows, or none if it is free.
func (f field) choices() []string {
	if v, ok := reflect.New(f.Type).Interface().(vocabulary); ok {
		return v.words()
	}
	return strings.Fields(f.Tag.Get("oneof"))
}

// decoder fills structs from YAML, and notes what later checks need.
type decoder struct {
	places  map[any]place // of each value, by its address
	names   []mention     // in expressions
	axes    grid          // as far as they can be read before the rest
	files   []*dataFile
	origins map[*yaml.Node]string // the files of keys and values that a base brought
}

// mention is a name in an expression.
type mention struct {
	name   string
	at     place
	asText bool // an axis of text may stand here
}

func newDecoder() *decoder {
	return &decoder{places: map[any]place{}, origins: map[*yaml.Node]string{}}
}

// placeOf returns where a node was written, given where its parent was.
func (d *decoder) placeOf(n *yaml.Node, parent place) place {
	return place{cmp.Or(d.origins[n], parent.path), n.Line, parent.key}
}

// mention notes the names in an expression that must be axes.
func (d *decoder) mention(expr *formula.Expr, at place, free ...string) {
	for _, name := range expr.Names() {
		if !slices.Contains(free, name) {
			d.names = append(d.names, mention{name, at, false})
		}
	}
}

// track returns a function that adds to axes the names mentioned in the meantime.
func (d *decoder) track(axes *[]string) func() {
	start := len(d.names)
	return func() {
		for _, m := range d.names[start:] {
			*axes = append(*axes, m.name)
		}
		slices.Sort(*axes)
		*axes = slices.Compact(*axes)
	}
}

// foreseeAxes reads the grid ahead of the keys whose meaning depends on it. Any fault is found in its turn.
func (d *decoder) foreseeAxes(tree *yaml.Node) {
	axes := lookup(tree, "grid")
	if tree.Kind == yaml.MappingNode && axes != nil {
		_ = newDecoder().decode(&d.axes, axes, place{})
	}
}

// checkNames refuses expressions that mention anything but axes of numbers.
func (d *decoder) checkNames(g grid) error {
	axes := g.names()
	for _, m := range d.names {
		switch axis := g.find(m.name); {
		case axis != nil && axis.Texts != nil && !m.asText:
			return m.at.errorf("%s is an axis of text, and has no place in an expression; give it numbers, or choose a model by it, as in {by: %[1]s, cases: …}", m.name)
		case axis != nil:
		case m.name == "u" || m.name == "v":
			return m.at.errorf("%s has no meaning here; degree is a function of u, and phi of u and v", m.name)
		default:
			return m.at.errorf("%s is not an axis of the grid; add it there, or %s", prose.Quote(m.name), advise(m.name, axes))
		}
	}
	return nil
}

// decode fills the value that target points to.
func (d *decoder) decode(target any, n *yaml.Node, at place) error {
	at = d.placeOf(n, at)
	d.places[target] = at
	if isEmpty(n) {
		return at.errorf("the value is missing; give one, or remove the key")
	}
	switch target := target.(type) {
	case custom:
		return target.decode(d, n, at)
	case *float64:
		return decodeConstant(target, n, at)
	case *bool:
		if n.Decode(target) != nil {
			return at.errorf("expected true or false, found %s", describe(n))
		}
		return nil
	}
	switch v := reflect.ValueOf(target).Elem(); v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return d.decode(v.Interface(), n, at)
	case reflect.Slice:
		return d.slice(v, n, at)
	case reflect.Map:
		return d.dictionary(v, n, at)
	case reflect.Struct:
		return d.fields(target, n, at)
	default:
		if n.Kind != yaml.ScalarNode {
			return at.errorf("expected a word or a text, found %s; put quotes round a text that starts with a bracket", describe(n))
		}
		v.SetString(n.Value)
		return nil
	}
}

func (d *decoder) slice(v reflect.Value, n *yaml.Node, at place) error {
	nodes := items(n)
	if len(nodes) == 0 {
		return at.errorf("the list is empty; give at least one value")
	}
	v.Set(reflect.MakeSlice(v.Type(), len(nodes), len(nodes)))
	for i, item := range nodes {
		if err := d.decode(v.Index(i).Addr().Interface(), item, at); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) dictionary(v reflect.Value, n *yaml.Node, at place) error {
	if n.Kind != yaml.MappingNode {
		return at.errorf("expected {name: value, …}, found %s", describe(n))
	}
	v.Set(reflect.MakeMap(v.Type()))
	for key, value := range entries(n) {
		element := reflect.New(v.Type().Elem())
		if err := d.decode(element.Interface(), value, at); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(key.Value), element.Elem())
	}
	return nil
}

// fields fills the struct that target points to from a mapping.
func (d *decoder) fields(target any, n *yaml.Node, at place) error {
	v := reflect.ValueOf(target).Elem()
	fields := fieldsOf(v.Type())
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	if n.Kind != yaml.MappingNode {
		return at.errorf("expected key: value pairs (%s), found %s", prose.List(keys, "and"), describe(n))
	}
	given := make([]bool, len(fields))
	for key, value := range entries(n) {
		i := slices.IndexFunc(fields, func(f field) bool {
			return key.Value != "" && (key.Value == f.key || key.Value == f.Tag.Get("also"))
		})
		switch here := d.placeOf(key, at); {
		case i < 0 && strings.ContainsAny(key.Value, ":="):
			return here.errorf("unknown key %s; write key: value, with a space after the colon", prose.Quote(key.Value))
		case i < 0:
			return here.errorf("unknown key %s; %s", prose.Quote(key.Value), advise(key.Value, keys))
		case given[i]:
			return here.errorf("%q is given twice; keep one of them", keys[i])
		}
		given[i] = true
		if err := d.field(v, fields[i], value, d.placeOf(key, place{at.path, 0, key.Value})); err != nil {
			return err
		}
	}
	for i, f := range fields {
		if f.required && !given[i] {
			return at.errorf("add the missing key %q. %s", f.key, f.Tag.Get("help"))
		}
	}
	return nil
}

func (d *decoder) field(parent reflect.Value, f field, n *yaml.Node, at place) error {
	if err := d.decode(parent.FieldByIndex(f.Index).Addr().Interface(), n, at); err != nil {
		return err
	}
	if choices := f.choices(); len(choices) > 0 {
		return oneOf(n.Value, choices, at)
	}
	return nil
}

func oneOf(word string, choices []string, at place) error {
	if slices.Contains(choices, word) {
		return nil
	}
	return at.errorf("%s is not known; %s", prose.Quote(word), advise(word, choices))
}

// describe names what a node holds, for messages.
func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "key: value pairs"
	default:
		return prose.Quote(n.Value)
	}
}
