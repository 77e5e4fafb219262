package design

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/kernel"
	"simstudy/internal/prose"
)

// settingSource stands for the file of a value that a setting gave.
const settingSource = "--set"

// apply carries out a setting KEY=VALUE. Dots lead into a key, a number picks an item
// of a list from 1, and the name of an axis stands for grid.NAME. An empty value removes the key.
func (d *decoder) apply(tree *yaml.Node, setting string) error {
	at := place{path: settingSource}
	key, text, hasValue := strings.Cut(setting, "=")
	path := strings.Split(strings.TrimSpace(key), ".")
	if !hasValue || slices.Contains(path, "") || tree.Kind != yaml.MappingNode {
		return at.errorf("expected KEY=VALUE, such as truth.p=0.2 or n=[100,200], found %s", prose.Quote(setting))
	}
	axes := lookup(tree, "grid")
	if len(path) == 1 && axes != nil && lookup(axes, path[0]) != nil {
		path = []string{"grid", path[0]}
	}
	parent := tree
	for _, step := range path[:len(path)-1] {
		if parent = d.child(parent, step); parent == nil {
			return at.errorf("%s leads nowhere at %s", prose.Quote(key), prose.Quote(step))
		}
	}
	name := path[len(path)-1]
	target := d.child(parent, name)
	if target == nil {
		return at.errorf("%s leads nowhere at %s", prose.Quote(key), prose.Quote(name))
	}
	if strings.TrimSpace(text) == "" {
		k := slices.Index(parent.Content, target)
		parent.Content = slices.Delete(parent.Content, k-kernel.Bit(parent.Kind == yaml.MappingNode), k+1)
		return nil
	}
	value, err := parseYAML([]byte(text), settingSource)
	if err != nil {
		return err
	}
	*target, d.origins[target] = *value, settingSource
	return nil
}

// child returns an item of a list, or the value of a key, which it adds if need be. It is nil if there can be none.
func (d *decoder) child(parent *yaml.Node, name string) *yaml.Node {
	if parent.Kind == yaml.ScalarNode && isModelFile(parent.Value) {
		*parent = yaml.Node{Kind: yaml.MappingNode, Line: parent.Line, Content: []*yaml.Node{scalar(baseKey), new(*parent)}}
	}
	item, err := strconv.Atoi(name)
	switch {
	case parent.Kind == yaml.SequenceNode && err == nil && item >= 1 && item <= len(parent.Content):
		return parent.Content[item-1]
	case parent.Kind != yaml.MappingNode:
		return nil
	case lookup(parent, name) == nil:
		key := scalar(name)
		parent.Content, d.origins[key] = append(parent.Content, key, &yaml.Node{Kind: yaml.MappingNode}), settingSource
	}
	return lookup(parent, name)
}
