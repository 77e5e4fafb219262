package design

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
)

// baseKey names a file that holds a model. The keys beside it replace the file's.
const baseKey = "base"

func isModelFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func readYAML(path string) (*yaml.Node, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return parseYAML(text, path)
}

// includeBase replaces a model's base by the keys that it adds, so that the design as run holds the model itself.
func (d *decoder) includeBase(model *yaml.Node, at place) error {
	base := lookup(model, baseKey)
	if model.Kind != yaml.MappingNode || base == nil {
		return nil
	}
	at.line = base.Line
	if !isModelFile(base.Value) {
		return at.errorf("base is a .yaml file that holds one model, found %s", describe(base))
	}
	path := resolve(base.Value, at)
	tree, err := readYAML(path)
	_, placed := errors.AsType[*Error](err)
	if placed {
		return err
	} else if err != nil {
		return at.errorf("%w", err)
	}
	if tree.Kind != yaml.MappingNode || lookup(tree, "model") == nil || lookup(tree, baseKey) != nil {
		return place{path, tree.Line, at.key}.errorf("expected one whole model, such as {model: er, p: 0.1}")
	}

	d.origins[tree] = path                                    // so that it is among the inputs even if every key is replaced
	rivals := []string{"intercept", "density", "mean_degree"} // each sets the others
	setsLevel := slices.ContainsFunc(rivals, func(key string) bool { return lookup(model, key) != nil })
	var content []*yaml.Node
	for key, value := range entries(tree) {
		if lookup(model, key.Value) == nil && (!setsLevel || !slices.Contains(rivals, key.Value)) {
			content = append(content, key, value)
			d.origins[key], d.origins[value] = path, path
		}
	}
	for key, value := range entries(model) {
		if key.Value != baseKey {
			content = append(content, key, value)
		}
	}
	model.Content, model.Style, model.HeadComment = content, tree.Style, tree.HeadComment
	return nil
}

// ModelFiles lists the files that [LoadModel] would read, as far as it could get.
func ModelFiles(path string) []string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return nil
	}
	d, _, _ := decodeModel(path)
	return append([]string{path}, d.inputs()...)
}

func decodeModel(path string) (*decoder, *modelEntry, error) {
	d, entry := newDecoder(), new(modelEntry)
	tree, err := readYAML(path)
	if err == nil {
		err = entry.decode(d, tree, place{path, tree.Line, ""})
	}
	return d, entry, err
}

// LoadModel reads a file that holds one model, written as in a design, for a
// network with these nodes. Its expressions may use n. Its labels and pairs
// files are matched to the nodes by name, and a matrix follows their order.
func LoadModel(path string, nodes *netfile.Nodes, seed uint64) (model.Model, error) {
	return LoadModelIn(network.Space{Nodes: nodes.Len()}, path, nodes, seed)
}

// LoadModelIn is [LoadModel] for a network of any kind.
func LoadModelIn(space network.Space, path string, nodes *netfile.Nodes, seed uint64) (model.Model, error) {
	d, entry, err := decodeModel(path)
	if err != nil {
		return nil, err
	}
	for _, m := range d.names {
		if m.name != "n" {
			return nil, m.at.errorf("%s has no value; outside a design, expressions know only n", prose.Quote(m.name))
		}
	}
	entry.axes = nil // there are no cells to name
	s := newScope([]string{"n"}, []float64{float64(cmp.Or(space.Rows, space.Nodes))}, seed, &dataCache{nodes: nodes, space: space})
	s.population, s.sample = space, space
	return entry.build(s)
}
