package design

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"simstudy/gof"
	"simstudy/internal/prose"
	"simstudy/model"
	"simstudy/power"
)

// Study expands the grid into cells, and checks every one. The last axis
// changes fastest. The cells share one reading of each data file.
func (d *Design) Study() (*power.Study, error) {
	if err := cmp.Or(d.checkAxisCase(), d.checkSizeAdjusted()); err != nil {
		return nil, err
	}
	study := &power.Study{
		Name: d.Name, Seed: d.Seed, Replicates: d.Replicates, Precision: d.MCSE,
		Alphas: d.Alphas, Axes: grid(d.Axes).names(), Texts: grid(d.Axes).texts(),
	}
	b := d.newBuilder()
	for point := range grid(d.Axes).points() {
		cell, err := b.cell(point)
		if err != nil {
			return nil, err
		}
		study.Cells = append(study.Cells, cell)
	}
	if err := d.checkFigureRows(study.Cells[0]); err != nil {
		return nil, err
	}
	return study, nil
}

// Cell returns the checked cell at one value of each axis, on the grid or off it.
func (d *Design) Cell(point []float64) (power.Cell, error) {
	if len(point) != len(d.Axes) {
		return power.Cell{}, fmt.Errorf("a cell of %s needs %d values, one for each axis", d.Name, len(d.Axes))
	}
	b := d.newBuilder()
	if _, err := whole(point[slices.Index(b.names, "n")], 2, model.MaxNodes); err != nil {
		return power.Cell{}, fmt.Errorf("n: %w", err)
	}
	return b.cell(slices.Clone(point))
}

// Truth returns the true model in the cell that a text such as
// "n=100,beta=0.4" picks from the grid. The text may leave out an axis that has
// one value, or that the truth does not use.
func (d *Design) Truth(cell string) (model.Model, error) {
	names, point := grid(d.Axes).names(), make([]float64, len(d.Axes))
	given := make([]bool, len(d.Axes))
	for setting := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' }) {
		name, text, ok := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		i := slices.Index(names, name)
		switch {
		case !ok:
			return nil, fmt.Errorf("expected axis=value, found %s", prose.Quote(setting))
		case i < 0:
			return nil, fmt.Errorf("%s has no axis %s; %s", d.Name, prose.Quote(name), advise(name, names))
		case given[i]:
			return nil, fmt.Errorf("%s is given twice", name)
		}
		value, err := d.Axes[i].Pick(text)
		if err != nil {
			return nil, err
		}
		point[i], given[i] = value, true
	}
	for i, axis := range d.Axes {
		switch {
		case given[i]:
		case len(axis.Values) > 1 && slices.Contains(d.truth.axes, axis.Name):
			return nil, fmt.Errorf("the cell needs a value of %s, which takes %s", axis.Name, axis.words("or"))
		default:
			point[i] = axis.Values[0]
		}
	}
	return d.truth.build(d.newScope(point))
}

// builder makes cells. Those that agree on the axes of a model or test share it.
type builder struct {
	*Design
	names      []string
	builtModel map[part]model.Model
	builtTest  map[part]gof.Test
}

// part is one entry of a design at some values of the axes that it uses.
type part struct {
	entry  any
	values [maxAxes]float64
}

func (d *Design) newBuilder() *builder {
	return &builder{d, grid(d.Axes).names(), map[part]model.Model{}, map[part]gof.Test{}}
}

// shared builds an entry, unless it is in the cache.
func shared[T any](cache map[part]T, entry interface{ build(*scope) (T, error) }, axes []string, s *scope) (T, error) {
	if len(axes) == len(s.names) {
		return entry.build(s) // no other cell could share it
	}
	key := part{entry, s.key(axes)}
	if built, ok := cache[key]; ok {
		return built, nil
	}
	built, err := entry.build(s)
	if err == nil {
		cache[key] = built
	}
	return built, err
}

func (b *builder) cell(point []float64) (power.Cell, error) {
	s := b.newScope(point)
	if s.err != nil {
		return power.Cell{}, s.err
	}
	truth, err := shared(b.builtModel, b.truth, b.truth.axes, s)
	if err != nil {
		return power.Cell{}, err
	}
	cell := power.Cell{Values: point, Truth: truth, H0: truth}
	if b.h0 != nil {
		if cell.H0, err = shared(b.builtModel, b.h0, b.h0.axes, s); err != nil {
			return power.Cell{}, err
		}
	}
	lines := map[string]int{}
	s.models.Truth, s.models.H0 = cell.Truth, cell.H0
	for i := range b.tests {
		entry := &b.tests[i]
		test, err := shared(b.builtTest, entry, entry.axes, s)
		if err != nil {
			return power.Cell{}, err
		}
		if _, err := test.Check(cell.Truth, cell.H0); err != nil {
			return power.Cell{}, s.fault(entry.at, b.names, err)
		}
		for _, row := range test.Rows() {
			if line, taken := lines[row]; taken {
				return power.Cell{}, entry.at.errorf("the test on line %d also has a row called %s; give this one another, as in name: second", line, prose.Quote(row))
			}
			lines[row] = entry.at.line
		}
		cell.Tests = append(cell.Tests, test)
	}
	return cell, nil
}
