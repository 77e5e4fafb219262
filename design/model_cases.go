package design

import (
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"simstudy/internal/prose"
)

// cases are models, of which an axis picks one for each cell.
type cases struct {
	By    string                 `yaml:"by,required" help:"The axis whose value picks the model."`
	Cases map[string]*modelEntry `yaml:"cases,required" help:"A model for each value of that axis."`

	byValue map[float64]*modelEntry
	words   []string // in the order of the axis
}

func (m *modelEntry) decodeCases(d *decoder, n *yaml.Node, at place) error {
	m.at, m.axes, m.cases = at, []string{"n"}, &cases{byValue: map[float64]*modelEntry{}}
	defer d.track(&m.axes)()
	c := m.cases
	if err := d.fields(c, n, at); err != nil {
		return err
	}
	axis, here := d.axes.find(c.By), d.places[&c.By]
	d.names = append(d.names, mention{c.By, here, true})
	if axis == nil {
		return here.errorf("%s is not an axis of the grid; add it there, with a value for each case", prose.Quote(c.By))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Cases)) {
		value, err := axis.Pick(name)
		if err == nil { // others are spare, so that the axis can be cut short
			c.byValue[value] = c.Cases[name]
		}
	}
	for _, value := range axis.Values {
		label := d.axes.texts().Spell(c.By, value)
		if c.byValue[value] == nil {
			return d.places[&c.Cases].errorf("there is no case for %s = %s; add one, or take that value out of the grid", c.By, label)
		}
		c.words = append(c.words, fmt.Sprintf("With %s = %s: %s", c.By, label, c.byValue[value].words()))
	}
	return nil
}

// leaves returns the models themselves, of which nil has none.
func (m *modelEntry) leaves() (all []*modelEntry) {
	switch {
	case m == nil:
		return nil
	case m.cases == nil:
		return []*modelEntry{m}
	}
	for _, value := range slices.Sorted(maps.Keys(m.cases.byValue)) {
		all = append(all, m.cases.byValue[value].leaves()...)
	}
	return all
}
