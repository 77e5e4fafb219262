package design

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// expander copies a tree, replacing aliases and merge keys by what they stand
// for. It refuses what YAML would accept with a meaning that nobody intends.
type expander struct {
	path   string
	values int
}

func (e *expander) at(n *yaml.Node) place { return place{path: e.path, line: n.Line} }

func (e *expander) expand(n *yaml.Node, depth int) (*yaml.Node, error) {
	e.values += 1 + len(n.Value)/16 // long texts count for more
	switch {
	case e.values > maxValues:
		return nil, e.at(n).errorf("more than %d values, the limit, with aliases expanded; use shorter lists or fewer aliases", maxValues)
	case depth > maxDepth:
		return nil, e.at(n).errorf("nested more than %d deep; does an alias refer to itself?", maxDepth)
	case n.Kind == yaml.AliasNode:
		return e.expand(n.Alias, depth+1)
	case strings.ContainsRune(n.Value, utf8.RuneError):
		return nil, e.at(n).errorf("%q is not UTF-8; save the design as UTF-8", n.Value)
	case n.Tag == "!", n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"):
		return nil, e.at(n).errorf("YAML reads %s as a tag; put quotes round the value", n.Tag)
	}
	copied := *n
	copied.Anchor, copied.Content = "", make([]*yaml.Node, len(n.Content))
	for i, child := range n.Content {
		if n.Style&yaml.FlowStyle != 0 && child.Style == 0 && strings.Count(child.Value, "(") > strings.Count(child.Value, ")") {
			return nil, e.at(child).errorf("%q lacks a closing bracket; YAML splits at commas inside { } and [ ], so put quotes round an expression that holds one", child.Value)
		}
		var err error
		if copied.Content[i], err = e.expand(child, depth+1); err != nil {
			return nil, err
		}
	}
	if n.Kind == yaml.MappingNode {
		return &copied, e.merge(&copied)
	}
	return &copied, nil
}

// merge checks the keys of a mapping, and replaces << by the keys that it adds.
func (e *expander) merge(mapping *yaml.Node) error {
	lines := map[string]int{}
	var content, sources []*yaml.Node
	for key, value := range entries(mapping) {
		if key.Kind != yaml.ScalarNode {
			return e.at(key).errorf("a key must be a word; look for doubled { }")
		}
		if strings.ContainsRune(key.Value, '\u00a0') {
			return e.at(key).errorf("replace the no-break spaces on this line by plain ones")
		}
		if first, repeated := lines[key.Value]; repeated {
			return e.at(key).errorf("the key %q is already on line %d; keep one of them", key.Value, first)
		}
		lines[key.Value] = key.Line
		switch {
		case key.Value == "<<":
			sources = items(value)
		case mapping.Style&yaml.FlowStyle != 0 && isEmpty(value) && !strings.Contains(key.Value, ":"):
			return e.at(key).errorf("%q has no value; give it one or, as YAML splits at commas inside { }, write decimals with a point and put quotes round a text that holds a comma", key.Value)
		default:
			content = append(content, key, value)
		}
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return e.at(source).errorf("<< needs the alias of a mapping, as in <<: *truth")
		}
		for key, value := range entries(source) {
			if _, present := lines[key.Value]; !present {
				lines[key.Value] = key.Line
				content = append(content, key, value)
			}
		}
	}
	mapping.Content = content
	return nil
}
