package design

import (
	"fmt"
	"slices"

	"simstudy/internal/prose"
	"simstudy/solve"
)

// Search returns the search for the value of an axis that gives some power, for [power.Study.Solve].
func (d *Design) Search(axis string, target float64) (solve.Search, error) {
	names := grid(d.Axes).names()
	switch {
	case !slices.Contains(names, axis):
		return solve.Search{}, fmt.Errorf("%s has no axis %s; %s", d.Name, prose.Quote(axis), advise(axis, names))
	case !d.uses(axis):
		return solve.Search{}, fmt.Errorf("power cannot depend on %s: no model or test of %s uses it", axis, d.Name)
	case grid(d.Axes).find(axis).Texts != nil || slices.ContainsFunc(d.decoder.names, func(m mention) bool { return m.name == axis && m.asText }):
		return solve.Search{}, fmt.Errorf("%s picks among cases, with nothing between them; solve for another axis, which gives an answer for each", axis)
	}
	for _, file := range d.decoder.files {
		if axis == "n" && file.at.key == "p" {
			return solve.Search{}, file.at.errorf("the file %v fixes n; solve for another axis, or use a model without a matrix", file)
		}
	}
	wholeKeys := []string{"blocks", "draws", "networks", "columns", "neighbours", "neighbors", "links", "dim"}
	counts := func(m mention) bool { return m.name == axis && slices.Contains(wholeKeys, m.at.key) }
	return solve.Search{
		Axis: axis, Target: target, Whole: axis == "n" || slices.ContainsFunc(d.decoder.names, counts), Cell: d.Cell,
	}, nil
}
