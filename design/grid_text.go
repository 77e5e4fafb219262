package design

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
	"simstudy/power"
)

// word matches a value of an axis of text. It can stand in --cell, and is no expression.
var word = regexp.MustCompile(`^\pL[^,=*/^\pC]{0,99}$`)

// decodeTexts returns an axis with its texts, or without any if its values are not all words.
func decodeTexts(n *yaml.Node, at place) (Axis, error) {
	axis := Axis{Name: at.key}
	isText := func(item *yaml.Node) bool {
		_, err := Constant(item.Value)
		return err != nil && word.MatchString(item.Value) && !isEmpty(item) && !notANumber.MatchString(item.Value)
	}
	if at.key == "n" || slices.ContainsFunc(items(n), func(item *yaml.Node) bool { return !isText(item) }) {
		return axis, nil
	}
	seen := map[string]bool{}
	for k, item := range items(n) {
		if seen[item.Value] {
			return axis, at.errorf("the value %s comes twice; keep one", prose.Quote(item.Value))
		}
		axis.Values, axis.Texts, seen[item.Value] = append(axis.Values, float64(k)), append(axis.Texts, item.Value), true
	}
	return axis, nil
}

// find returns the axis of that name, or nil.
func (g grid) find(name string) *Axis {
	k := slices.IndexFunc(g, func(axis Axis) bool { return axis.Name == name })
	if k < 0 {
		return nil
	}
	return &g[k]
}

// texts is nil if there is no axis of text.
func (g grid) texts() (texts power.Texts) {
	for _, axis := range g {
		if axis.Texts != nil && texts == nil {
			texts = power.Texts{}
		}
		if axis.Texts != nil {
			texts[axis.Name] = axis.Texts
		}
	}
	return texts
}

// Pick returns the axis's value that a text spells out, as by [Axis.Find] for a number.
func (a Axis) Pick(text string) (float64, error) {
	k := slices.Index(a.Texts, strings.TrimSpace(text))
	switch {
	case k >= 0:
		return a.Values[k], nil
	case a.Texts != nil:
		return 0, fmt.Errorf("%s is never %s; it takes %s", a.Name, prose.Quote(text), a.words("or"))
	}
	value, err := Constant(text)
	if err != nil {
		return 0, keyed(a.Name, err)
	}
	return a.Find(value)
}
