package design

import (
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"
)

//go:generate go test -run TestSchemaIsCurrent -update

// Schema returns the JSON Schema of design files, with which editors complete
// and check them. It covers keys and kinds of value; [Parse] checks more.
func Schema() ([]byte, error) {
	s := objectSchema(new(document))
	s.Version = "http://json-schema.org/draft-07/schema#" // what editors know best
	s.Title = "simstudy design"
	s.Definitions = jsonschema.Definitions{
		"number": described(
			anyOf(&jsonschema.Schema{Type: "number"}, &jsonschema.Schema{Type: "string"}),
			"A number, or an expression such as log(n)/n."),
		"model": modelSchema(),
	}
	text, err := json.MarshalIndent(s, "", "  ")
	return append(text, '\n'), err
}

// schemaOf mirrors [decoder.decode].
func schemaOf(t reflect.Type) *jsonschema.Schema {
	target := reflect.New(t).Interface()
	if c, ok := target.(custom); ok {
		return c.schema()
	}
	switch t.Kind() {
	case reflect.Float64:
		return reference("number")
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Slice:
		return oneOrMore(schemaOf(t.Elem()))
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: schemaOf(t.Elem())}
	case reflect.Struct:
		return objectSchema(target)
	default:
		if v, ok := target.(vocabulary); ok {
			return enumeration(v.words())
		}
		return &jsonschema.Schema{Type: "string"}
	}
}

// objectSchema mirrors [decoder.fields].
func objectSchema(target any) *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	for _, f := range fieldsOf(reflect.TypeOf(target).Elem()) {
		property := schemaOf(f.Type)
		if choices := f.choices(); len(choices) > 0 {
			property = enumeration(choices)
		}
		property = described(property, f.Tag.Get("help"))
		s.Properties.Set(f.key, property)
		if other := f.Tag.Get("also"); other != "" {
			s.Properties.Set(other, property)
		}
		if f.required {
			s.Required = append(s.Required, f.key)
		}
	}
	return s
}

func reference(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func anyOf(choices ...*jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: choices}
}

func oneOrMore(item *jsonschema.Schema) *jsonschema.Schema {
	return anyOf(item, &jsonschema.Schema{Type: "array", Items: item, MinItems: new(uint64(1))})
}

func enumeration(words []string) *jsonschema.Schema {
	s := new(jsonschema.Schema)
	for _, word := range words {
		s.Enum = append(s.Enum, word)
	}
	return s
}

func described(s *jsonschema.Schema, help string) *jsonschema.Schema {
	copied := *s
	copied.Description = help
	return &copied
}
