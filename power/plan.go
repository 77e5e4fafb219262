package power

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"simstudy/sampler"
)

// Plan is a checked study whose work has names and costs. Its exported fields
// survive JSON, and are enough for everything but simulation: merging and
// summarising need no model or data file.
type Plan struct {
	Name       string        `json:"name"`
	Seed       uint64        `json:"seed,string"`
	Sampler    int           `json:"sampler"` // its version
	Replicates int           `json:"replicates"`
	Precision  float64       `json:"precision"`
	Alphas     []float64     `json:"alphas"`
	Axes       []string      `json:"axes"`
	Texts      Texts         `json:"texts,omitempty"`
	Cells      []PlannedCell `json:"cells"`
	// SizeCells draw their graphs from an h0 that no cell has as its truth. They
	// give the tests' sizes, and no rows of their own. Where a method takes the
	// index of a cell, or lists something for each, they follow the Cells.
	SizeCells []PlannedCell `json:"size_cells,omitempty"`
	// RenewsDraws is set under a precision if any test shares its draws; see [gof.Setting].
	RenewsDraws bool `json:"renews_draws,omitempty"`
}

func (p *Plan) cellCount() int { return len(p.Cells) + len(p.SizeCells) }

func (p *Plan) cell(i int) *PlannedCell {
	if i < len(p.Cells) {
		return &p.Cells[i]
	}
	return &p.SizeCells[i-len(p.Cells)]
}

// AllCells iterates over the Cells and then the SizeCells.
func (p *Plan) AllCells() iter.Seq2[int, *PlannedCell] {
	return func(yield func(int, *PlannedCell) bool) {
		for i := range p.cellCount() {
			if !yield(i, p.cell(i)) {
				return
			}
		}
	}
}

// PlannedCell is a cell of a [Plan].
type PlannedCell struct {
	Values    []float64     `json:"values"`
	N         int           `json:"n"`
	Dyads     int           `json:"dyads,omitempty"` // unless the graphs are undirected
	UnderNull bool          `json:"under_null"`
	Traits    string        `json:"traits,omitempty"` // see [model.TraitsOf]
	Cost      sampler.Cost  `json:"cost"`             // of the sampler and all the tests
	Tests     []PlannedTest `json:"tests"`

	source Cell
}

// PlannedTest is a test of a [PlannedCell].
type PlannedTest struct {
	Key         Key       `json:"key"`
	Rows        []string  `json:"rows"`
	Calibration string    `json:"calibration"` // "" without p-values
	Draws       int       `json:"draws,omitempty"`
	Underfits   bool      `json:"underfits,omitempty"`  // its fit cannot express h0
	FitsTruth   bool      `json:"fits_truth,omitempty"` // its fit can express the truth, whatever h0 is
	Size        TestPlace `json:"size,omitzero"`

	edges bool // it needs more than the degrees
}

// Plan checks every cell, without setting any up.
func (s *Study) Plan() (*Plan, error) {
	p := &Plan{
		Name: s.Name, Seed: s.Seed, Sampler: sampler.Version, Replicates: s.Replicates, Precision: s.Precision,
		Alphas: s.Alphas, Axes: s.Axes, Texts: s.Texts, Cells: make([]PlannedCell, len(s.Cells)),
	}
	if len(p.Alphas) == 0 {
		p.Alphas = []float64{0.05}
	}
	if err := cmp.Or(p.checkSettings(), p.checkAxisCase()); err != nil {
		return nil, err
	}
	p.RenewsDraws = s.Precision > 0 && slices.ContainsFunc(s.Cells, func(c Cell) bool { return slices.ContainsFunc(c.Tests, sharesDraws) })
	for i, cell := range s.Cells {
		if len(cell.Values) != len(s.Axes) {
			return nil, fmt.Errorf("cell %d has %d values for %d axes", i+1, len(cell.Values), len(s.Axes))
		}
		var err error
		if p.Cells[i], err = p.planCell(cell); err != nil {
			return nil, p.cellError(i, err)
		}
	}
	if s.WithoutSizes {
		return p, nil
	}
	return p, p.planSizes()
}

func (p *Plan) checkAxisCase() error {
	for i, axis := range p.Axes {
		if slices.ContainsFunc(p.Axes[:i], func(other string) bool { return strings.EqualFold(other, axis) }) {
			return fmt.Errorf("the axis %q differs from another only in letter case, which DuckDB ignores", axis)
		}
	}
	return nil
}

func (p *Plan) checkSettings() error {
	switch {
	case len(p.Cells) == 0:
		return errors.New("the study has no cells")
	case p.Replicates < 1 || p.Replicates > MaxReplicates:
		return fmt.Errorf("replicates must be from 1 to %d, not %d", MaxReplicates, p.Replicates)
	case !(p.Precision >= 0 && p.Precision < 1):
		return fmt.Errorf("the precision must be from 0 to below 1, not %g", p.Precision)
	}
	for _, alpha := range p.Alphas {
		if !(alpha > 0 && alpha < 1) {
			return fmt.Errorf("alpha must be between 0 and 1, not %g", alpha)
		}
	}
	for i, axis := range p.Axes {
		if axis == "" || Reserved(axis) || slices.Contains(p.Axes[:i], axis) {
			return fmt.Errorf("an axis cannot be named %q: each column of the tables needs a name of its own", axis)
		}
	}
	return nil
}

// Check reports whether a plan that was read from a file has the shape of one from [Study.Plan].
func (p *Plan) Check() error {
	for i, c := range p.AllCells() {
		rowless := func(t PlannedTest) bool { return len(t.Rows) == 0 }
		if len(c.Values) != len(p.Axes) || len(c.Tests) == 0 || slices.ContainsFunc(c.Tests, rowless) || !(c.Cost.Seconds > 0) {
			return fmt.Errorf("cell %d is incomplete", i+1)
		}
	}
	return cmp.Or(p.checkSizes(), p.checkSettings())
}

// CellName returns the number and values of a cell, for messages.
func (p *Plan) CellName(i int) string {
	name := fmt.Sprintf("cell %d", i+1)
	if i >= len(p.Cells) {
		name = "the size under h0"
	}
	if len(p.Axes) == 0 {
		return name
	}
	return fmt.Sprintf("%s (%s)", name, p.Texts.Label(p.Axes, p.cell(i).Values))
}

func (p *Plan) cellError(i int, err error) error { return fmt.Errorf("%s: %w", p.CellName(i), err) }

// SameTables reports whether two plans yield the same tables.
func (p *Plan) SameTables(q *Plan) bool {
	sameTest := func(a, b PlannedTest) bool { return a.Key == b.Key && a.Size == b.Size && slices.Equal(a.Rows, b.Rows) }
	sameCell := func(a, b PlannedCell) bool {
		return slices.Equal(a.Values, b.Values) && slices.EqualFunc(a.Tests, b.Tests, sameTest)
	}
	return p.Replicates == q.Replicates && p.Precision == q.Precision && slices.Equal(p.Alphas, q.Alphas) &&
		slices.Equal(p.Axes, q.Axes) && maps.EqualFunc(p.Texts, q.Texts, slices.Equal) && slices.EqualFunc(p.Cells, q.Cells, sameCell)
}

// Keys lists, once each and in order, the keys of all the work that the plan uses.
func (p *Plan) Keys() []Key {
	var keys []Key
	listed := map[Key]bool{}
	for _, c := range p.AllCells() {
		for _, test := range c.Tests {
			if !listed[test.Key] {
				keys = append(keys, test.Key)
			}
			listed[test.Key] = true
		}
	}
	return keys
}
