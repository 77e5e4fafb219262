package power

import (
	"errors"
	"fmt"
	"slices"

	"simstudy/gof"
	"simstudy/model"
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
	Cells      []PlannedCell `json:"cells"`
}

// PlannedCell is a cell of a [Plan].
type PlannedCell struct {
	Values    []float64     `json:"values"`
	N         int           `json:"n"`
	UnderNull bool          `json:"under_null"`
	Cost      sampler.Cost  `json:"cost"` // of the sampler and all the tests
	Tests     []PlannedTest `json:"tests"`

	source Cell
}

// PlannedTest is a test of a [PlannedCell].
type PlannedTest struct {
	Key         Key      `json:"key"`
	Rows        []string `json:"rows"`
	Calibration string   `json:"calibration"`
	Draws       int      `json:"draws,omitempty"`
	Underfits   bool     `json:"underfits,omitempty"`  // its fit cannot express h0
	FitsTruth   bool     `json:"fits_truth,omitempty"` // its fit can express the truth, whatever h0 is

	edges bool // it needs more than the degrees
}

// Plan checks every cell, without setting any up.
func (s *Study) Plan() (*Plan, error) {
	p := &Plan{
		Name: s.Name, Seed: s.Seed, Sampler: sampler.Version, Replicates: s.Replicates, Precision: s.Precision,
		Alphas: s.Alphas, Axes: s.Axes, Cells: make([]PlannedCell, len(s.Cells)),
	}
	if len(p.Alphas) == 0 {
		p.Alphas = []float64{0.05}
	}
	if err := p.checkSettings(); err != nil {
		return nil, err
	}
	for i, cell := range s.Cells {
		if len(cell.Values) != len(s.Axes) {
			return nil, fmt.Errorf("cell %d has %d values for %d axes", i+1, len(cell.Values), len(s.Axes))
		}
		if err := p.Cells[i].plan(s.Seed, cell); err != nil {
			return nil, p.cellError(i, err)
		}
	}
	return p, nil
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
	for i, c := range p.Cells {
		rowless := func(t PlannedTest) bool { return len(t.Rows) == 0 }
		if len(c.Values) != len(p.Axes) || len(c.Tests) == 0 || slices.ContainsFunc(c.Tests, rowless) || !(c.Cost.Seconds > 0) {
			return fmt.Errorf("cell %d is incomplete", i+1)
		}
	}
	return p.checkSettings()
}

// The cost of keeping results, beside that of computing them.
const (
	cellSeconds   = 50e-6                  // for each cell
	resultSeconds = 0.1e-6                 // for each row of each replicate
	seriesBytes   = blockSize * (7*8 + 30) // for each row, in each worker: the columns and their record
)

func (c *PlannedCell) plan(seed uint64, cell Cell) error {
	c.Values = cell.Values
	if cell.H0 == nil {
		cell.H0 = cell.Truth
	}
	switch {
	case cell.Truth == nil:
		return errors.New("it has no truth")
	case cell.Truth.N() != cell.H0.N():
		return fmt.Errorf("the truth has %d nodes and h0 has %d", cell.Truth.N(), cell.H0.N())
	case len(cell.Tests) == 0:
		return errors.New("it has no tests")
	}
	truth, h0 := cell.Truth.Key(), cell.H0.Key()
	c.source, c.N, c.UnderNull = cell, cell.Truth.N(), model.Same(cell.Truth, cell.H0)
	var names []string
	edges := false
	for _, test := range cell.Tests {
		rows := test.Rows()
		if len(rows) == 0 {
			return fmt.Errorf("the test %s has no rows", test.Key())
		}
		for _, name := range rows {
			if name == "" || slices.Contains(names, name) {
				return fmt.Errorf("each test needs a name of its own, and %q is not one", name)
			}
			names = append(names, name)
		}
		needs, err := test.Check(cell.Truth, cell.H0)
		if err != nil {
			return fmt.Errorf("test %s: %w", rows[0], err)
		}
		planned := PlannedTest{Key: keyOf(seed, truth, h0, test), Rows: rows, edges: needs.Edges}
		composite, fitsH0 := gof.Covers(test, cell.H0, cell.H0)
		_, planned.FitsTruth = gof.Covers(test, cell.H0, cell.Truth)
		planned.Underfits = composite && !fitsH0
		planned.Calibration, planned.Draws = calibrationOf(test)
		c.Tests = append(c.Tests, planned)
		c.Cost, edges = c.Cost.Plus(needs.Cost), edges || needs.Edges
	}
	rows := float64(len(names))
	keeping := sampler.Cost{SetupSeconds: cellSeconds, Seconds: rows * resultSeconds, WorkerBytes: rows * seriesBytes}
	c.Cost = c.Cost.Plus(sampler.Estimate(cell.Truth, edges)).Plus(keeping)
	// Shards must agree on the costs, whose last bits may depend on the CPU.
	for _, x := range []*float64{&c.Cost.SetupSeconds, &c.Cost.Seconds, &c.Cost.SharedBytes, &c.Cost.WorkerBytes} {
		*x = float64(float32(*x))
	}
	return nil
}

func calibrationOf(test gof.Test) (name string, draws int) {
	if calibrated, ok := test.(interface{ Calibration() (string, int) }); ok {
		return calibrated.Calibration()
	}
	return gof.Asymptotic, 0
}

// Rows returns the names of the rows of all the cell's tests.
func (c *PlannedCell) Rows() []string {
	var names []string
	for _, test := range c.Tests {
		names = append(names, test.Rows...)
	}
	return names
}

// CellName returns the number and values of Cells[i], for messages.
func (p *Plan) CellName(i int) string {
	if len(p.Axes) == 0 {
		return fmt.Sprintf("cell %d", i+1)
	}
	return fmt.Sprintf("cell %d (%s)", i+1, Label(p.Axes, p.Cells[i].Values))
}

func (p *Plan) cellError(i int, err error) error { return fmt.Errorf("%s: %w", p.CellName(i), err) }

// SameTables reports whether two plans yield the same tables.
func (p *Plan) SameTables(q *Plan) bool {
	sameTest := func(a, b PlannedTest) bool { return a.Key == b.Key && slices.Equal(a.Rows, b.Rows) }
	sameCell := func(a, b PlannedCell) bool {
		return slices.Equal(a.Values, b.Values) && slices.EqualFunc(a.Tests, b.Tests, sameTest)
	}
	return p.Replicates == q.Replicates && p.Precision == q.Precision && slices.Equal(p.Alphas, q.Alphas) &&
		slices.Equal(p.Axes, q.Axes) && slices.EqualFunc(p.Cells, q.Cells, sameCell)
}

// Keys lists, once each and in order, the keys of all the work that the plan uses.
func (p *Plan) Keys() []Key {
	var keys []Key
	listed := map[Key]bool{}
	for i := range p.Cells {
		for _, test := range p.Cells[i].Tests {
			if !listed[test.Key] {
				keys = append(keys, test.Key)
			}
			listed[test.Key] = true
		}
	}
	return keys
}
