// Package design reads design files, and turns them into checked studies.
//
// A design is YAML: a grid of values, a true model and a null model written in
// terms of the grid's axes, and some tests. [Load] and [Parse] check all that
// the text alone can show. [Design.Study] reads the data files, expands the grid
// and checks every cell. A fault is an [*Error], which has the file and line.
package design

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/decimal"
	"simstudy/internal/prose"
)

// Design describes a study. Seed, Replicates and MCSE may be changed before
// calling [Design.Study] and [Design.AsRun]; the other fields are for reading.
// It is for one goroutine at a time.
type Design struct {
	Source      string // the file's path, or the built-in design's name
	Name        string
	Description string
	Seed        uint64
	Replicates  int     // in each cell or, with an MCSE, the most
	MCSE        float64 // the standard error of power at which a cell stops, or 0
	Alphas      []float64
	Axes        []Axis
	Figures     []Figure

	graphs    graphKeys
	truth, h0 *modelEntry // h0 is nil when it is the truth
	tests     []testEntry
	tree      *yaml.Node
	decoder   *decoder
	data      dataCache
}

// document is the top level of a design file.
type document struct {
	Schema      string     `yaml:"$schema" help:"Where editors find the JSON Schema."`
	Name        string     `yaml:"name" help:"Name of the study and its folder. Default: the file's name."`
	Description string     `yaml:"description" help:"What the study is about, for its report."`
	Seed        seed       `yaml:"seed" help:"Fixes every random draw. Default: 1."`
	Replicates  replicates `yaml:"replicates" help:"Graphs in each cell, or {mcse, max} to run each cell to a precision. Default: 1000."`
	Alphas      []float64  `yaml:"alpha" help:"The level of the tests, or a list of levels. Default: 0.05."`
	Grid        grid       `yaml:"grid,required" help:"The axes, whose full product gives the cells, as in grid: {n: [100, 1000]}."`
	graphKeys
	Truth   modelEntry  `yaml:"truth,required" help:"The model that draws the graphs, as in truth: {model: er, p: 0.1}."`
	H0      *modelEntry `yaml:"h0" help:"The null model. Default: the truth."`
	Tests   []testEntry `yaml:"tests,required" help:"The tests to apply to each graph, as in tests: [degree]."`
	Figures []Figure    `yaml:"figures" help:"The figures to draw. Default: those that suit the grid."`
}

// Parse reads a design from the text of the file at path. The path gives the
// default name, and is where relative paths start. Data files are not yet read.
// Each setting, such as "truth.p=0.2" or "n=[100, 200]", replaces a key or an axis of the text.
func Parse(text []byte, path string, settings ...string) (*Design, error) {
	tree, err := parseYAML(text, path)
	if err != nil {
		return nil, err
	}
	if tree.Kind == yaml.MappingNode && lookup(tree, "model") != nil && lookup(tree, "grid") == nil {
		return nil, place{path: path}.errorf("this is one model, not a design; name it in a design, as in truth: %s", filepath.Base(path))
	}
	doc := &document{Seed: 1, Replicates: replicates{Max: defaultReplicates}, Alphas: []float64{0.05}}
	decoder := newDecoder()
	for _, setting := range settings {
		if err := decoder.apply(tree, setting); err != nil {
			return nil, err
		}
	}
	decoder.foreseeAxes(tree)
	if err := decoder.decode(doc, tree, place{path: path}); err != nil {
		return nil, err
	}
	d := &Design{
		Source:      path,
		Name:        cmp.Or(doc.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))),
		Description: strings.TrimSpace(doc.Description),
		Seed:        uint64(doc.Seed),
		Replicates:  int(doc.Replicates.Max),
		MCSE:        doc.Replicates.MCSE,
		Alphas:      doc.Alphas,
		Axes:        doc.Grid,
		Figures:     doc.Figures,
		graphs:      doc.graphKeys,
		truth:       &doc.Truth,
		h0:          doc.H0,
		tests:       doc.Tests,
		tree:        tree,
		decoder:     decoder,
	}
	if err := d.check(doc); err != nil {
		return nil, err
	}
	return d, nil
}

// check looks for the faults that involve more than one value.
func (d *Design) check(doc *document) error {
	places := d.decoder.places
	if !isFileName(d.Name) {
		at := cmp.Or(places[&doc.Name], place{path: d.Source})
		return at.errorf("%s cannot name a folder; set name to one without slashes or a leading dot", prose.Quote(d.Name))
	}
	for i, alpha := range d.Alphas {
		switch at := places[&d.Alphas[i]]; {
		case !(alpha > 0 && alpha < 1):
			return at.errorf("%s is not between 0 and 1; write 5%% as 0.05", decimal.Short(alpha))
		case i == maxAlphas:
			return at.errorf("more than %d levels, the limit", maxAlphas)
		case slices.Contains(d.Alphas[:i], alpha):
			return at.errorf("the value %s comes twice; keep one", decimal.Short(alpha))
		}
	}
	if len(d.tests) > maxTests {
		return d.tests[maxTests].at.errorf("more than %d tests, the limit", maxTests)
	}
	if err := d.decoder.checkNames(doc.Grid); err != nil {
		return err
	}
	for _, truth := range d.truth.leaves() {
		for _, h0 := range d.h0.leaves() {
			if err := shareTraits(truth, h0); err != nil {
				return err
			}
		}
	}
	if err := d.checkGraphs(doc); err != nil {
		return err
	}
	return d.checkFigures()
}

// Limits on a design's lists.
const (
	maxAlphas = 1000
	maxTests  = 100
)

// isFileName reports whether a name stays inside the folder that it is joined to.
func isFileName(name string) bool {
	return filepath.IsLocal(name) && len(name) <= 200 && name[0] != '.' &&
		!strings.ContainsAny(name, `/\`) && !strings.ContainsFunc(name, unicode.IsControl)
}
