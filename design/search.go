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
	case axis == "n" && len(d.decoder.files) > 0:
		file := d.decoder.files[0]
		return solve.Search{}, file.at.errorf("the file %v fixes n; solve for another axis, or use a model without data files", file)
	}
	counts := func(m mention) bool { return m.name == axis && (m.at.key == "blocks" || m.at.key == "draws") }
	return solve.Search{
		Axis: axis, Target: target, Whole: axis == "n" || slices.ContainsFunc(d.decoder.names, counts), Cell: d.Cell,
	}, nil
}
