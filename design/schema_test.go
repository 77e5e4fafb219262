package design

import (
	"bytes"
	"flag"
	"os"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"simstudy/configs"
)

var update = flag.Bool("update", false, "rewrite "+schemaPath)

const schemaPath = "../docs/design.schema.json"

func mustSchema(t *testing.T) []byte {
	t.Helper()
	schema, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaIsCurrent(t *testing.T) {
	schema := mustSchema(t)
	if *update {
		if err := os.WriteFile(schemaPath, schema, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := os.ReadFile(schemaPath)
	if err != nil || !bytes.Equal(bytes.ReplaceAll(saved, []byte("\r\n"), []byte("\n")), schema) {
		t.Errorf("%s is not current (%v); run go generate ./design", schemaPath, err)
	}
}

// An independent validator must agree with the parser.
func TestSchemaAgreesWithParser(t *testing.T) {
	document, err := validator.UnmarshalJSON(bytes.NewReader(mustSchema(t)))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("design.json", document); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("design.json")
	if err != nil {
		t.Fatal(err)
	}
	writeFiles(t, map[string]string{"fitted.yaml": "{model: logistic, coef: 1, intercept: -2}"})
	valid := map[string]bool{
		"replicates: {mcse: 0.01, max: 1000}":                                    true,
		"grid: {n: [10, {from: 20, to: 80, factor: 2}]}":                         true,
		"truth: {model: her, p: p.csv}":                                          true,
		"truth: {model: graphon, phi: u*v}\nh0: {model: edd, degree: 0.5}":       true,
		"truth: {model: sbm, probs: [[1]], labels: labels.csv}":                  true,
		"truth: {model: logistic, coef: 1, covariates: {file: x, columns: [a]}}": true,
		"figures: {kind: qq, color: n, where: {n: 10}}":                          true,
		"truth: {base: fitted.yaml, density: 0.1}":                               true,
		"truth: {base: [fitted.yaml]}":                                           false,
		"replicate: 10":                                                          false,
		"replicates: {max: 10}":                                                  false,
		"grid: {rho: 0.1}":                                                       false,
		"truth: {model: er, p: 0.1, coef: 1}":                                    false,
		"truth: {model: sbm, pi: 3}":                                             false,
		"truth: {model: sbm, probs: 1, labels: fixd}":                            false,
		"tests: [degre]":                                                         false,
		"tests: {test: degree, fit: best}":                                       false,
		"tests: {test: degree, calibration: best}":                               false,
		"figures: {kind: pie}":                                                   false,
	}
	texts := map[string]bool{}
	for lines, want := range valid {
		texts[with(lines)] = want
	}
	for _, name := range configs.Names() {
		text, _ := configs.Text(name)
		texts[string(text)] = true
	}
	for text, want := range texts {
		var value any
		if err := yaml.Load([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, parsed := Parse([]byte(text), "d.yaml")
		if validated := schema.Validate(value); (validated == nil) != want || (parsed == nil) != want {
			t.Errorf("%s\nschema: %v\nparser: %v\nwant valid = %v", text, validated, parsed, want)
		}
	}
}
