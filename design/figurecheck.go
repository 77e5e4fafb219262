package design

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/prose"
	"simstudy/power"
)

const maxFigures = 200

var figureName = regexp.MustCompile(`^[\pL\d_][\pL\d_.-]*$`)

func (d *Design) checkFigures() error {
	taken := map[string]bool{}
	for i := range d.Figures {
		f := &d.Figures[i]
		switch at := d.decoder.places[&f.Name]; {
		case i == maxFigures:
			return d.decoder.places[f].errorf("more than %d figures, the limit", maxFigures)
		case f.Name == "":
		case !figureName.MatchString(f.Name) || len(f.Name) > 100:
			return at.errorf("%s cannot name a file; use letters, digits, - and _, and put other text under title", prose.Quote(f.Name))
		case taken[strings.ToLower(f.Name)]:
			return at.errorf("another figure is called %s; rename one", f.Name)
		}
		taken[strings.ToLower(f.Name)] = true
		if err := d.checkLayout(f); err != nil {
			return err
		}
		if err := d.checkWhere(f); err != nil {
			return err
		}
	}
	return nil
}

// checkLayout checks what a figure puts across, up, in colour and in panels.
func (d *Design) checkLayout(f *Figure) error {
	places := d.decoder.places
	if f.Y != "" {
		if err := oneOf(f.Y, slices.Sorted(maps.Keys(power.NumericColumns())), places[&f.Y]); err != nil {
			return err
		}
	}
	if len(f.Panels) > 2 {
		return places[&f.Panels].errorf("panels form rows and columns, so name at most two things; 'where' fixes others")
	}
	roles := []*string{&f.X, &f.Colour}
	for i := range f.Panels {
		roles = append(roles, &f.Panels[i])
	}
	var used []string
	for _, role := range roles {
		if *role == "" {
			continue
		}
		if err := oneOf(*role, append(grid(d.Axes).names(), ByTest, ByAlpha), places[role]); err != nil {
			return err
		}
		if slices.Contains(used, *role) {
			return places[role].errorf("%s already has a place in this figure; use it once", *role)
		}
		used = append(used, *role)
	}
	return nil
}

// checkWhere finds the grid's own value for each that a figure picks.
func (d *Design) checkWhere(f *Figure) error {
	at := d.decoder.places[&f.Picks]
	axes := append(grid{{Name: ByAlpha, Values: d.Alphas}}, d.Axes...)
	f.Where = map[string][]float64{}
	for _, name := range slices.Sorted(maps.Keys(f.Picks)) {
		if err := oneOf(name, axes.names(), at); err != nil {
			return err
		}
		for _, text := range f.Picks[name] {
			value, err := axes.find(name).Pick(string(text))
			if err != nil {
				return at.errorf("%w", err)
			}
			f.Where[name] = append(f.Where[name], value)
		}
	}
	return nil
}

// checkFigureRows checks the rows that figures name against those of a cell.
func (d *Design) checkFigureRows(cell power.Cell) error {
	var names []string
	for _, test := range cell.Tests {
		names = append(names, test.Rows()...)
	}
	for _, f := range d.Figures {
		for i, name := range f.Tests {
			if slices.ContainsFunc(names, func(row string) bool { return power.NamesRow(name, row) }) {
				continue
			}
			if err := oneOf(name, names, d.decoder.places[&f.Tests[i]]); err != nil {
				return err
			}
		}
	}
	return nil
}
