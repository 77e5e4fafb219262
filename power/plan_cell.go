package power

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"simstudy/gof"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
)

// The cost of keeping results, beside that of computing them.
const (
	cellSeconds   = 50e-6                  // for each cell
	resultSeconds = 0.1e-6                 // for each row of each replicate
	seriesBytes   = blockSize * (8*8 + 30) // for each row, in each worker: the columns and their record
)

func (p *Plan) planCell(cell Cell) (PlannedCell, error) {
	c := PlannedCell{Values: cell.Values}
	if cell.H0 == nil {
		cell.H0 = cell.Truth
	}
	switch {
	case cell.Truth == nil:
		return c, errors.New("it has no truth")
	case model.SpaceOf(cell.Truth) != model.SpaceOf(cell.H0):
		return c, fmt.Errorf("the truth has %v and h0 has %v", model.SpaceOf(cell.Truth), model.SpaceOf(cell.H0))
	case len(cell.Tests) == 0:
		return c, errors.New("it has no tests")
	}
	if err := cmp.Or(model.Check(cell.Truth), model.Check(cell.H0)); err != nil {
		return c, err
	}
	truth, h0 := cell.Truth.Key(), cell.H0.Key()
	c.source, c.N, c.UnderNull = cell, cell.Truth.N(), model.Same(cell.Truth, cell.H0)
	c.Traits = traitsOf(cell)
	if cell.Truth.Form().Kind != network.Undirected {
		c.Dyads = model.SpaceOf(cell.Truth).Dyads()
	}
	var names []string
	edges := false
	for _, test := range cell.Tests {
		rows := test.Rows()
		if len(rows) == 0 {
			return c, fmt.Errorf("the test %s has no rows", test.Key())
		}
		for _, name := range rows {
			if name == "" || slices.Contains(names, name) {
				return c, fmt.Errorf("each test needs a name of its own, and %q is not one", name)
			}
			names = append(names, name)
		}
		needs, err := test.Check(cell.Truth, cell.H0)
		if err != nil {
			return c, fmt.Errorf("test %s: %w", rows[0], err)
		}
		planned := PlannedTest{Key: p.keyOf(truth, h0, test), Rows: rows, edges: needs.Edges}
		composite, fitsH0 := gof.Covers(test, cell.H0, cell.H0)
		_, planned.FitsTruth = gof.Covers(test, cell.H0, cell.Truth)
		planned.Underfits = composite && !fitsH0
		calibration := gof.CalibrationOf(test)
		planned.Calibration, planned.Draws = calibration.Name, calibration.Draws
		if p.RenewsDraws && sharesDraws(test) {
			needs.Seconds += needs.SetupSeconds / float64(planned.Draws)
		}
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
	return c, nil
}

// traitsOf says that a cell's traits are fixed if those of either model are.
func traitsOf(cell Cell) string {
	if model.TraitsOf(cell.H0) == model.FixedTraits {
		return model.FixedTraits
	}
	return cmp.Or(model.TraitsOf(cell.Truth), model.TraitsOf(cell.H0))
}

func sharesDraws(test gof.Test) bool { return gof.CalibrationOf(test).Shared }

// Rows returns the names of the rows of all the cell's tests.
func (c *PlannedCell) Rows() []string {
	var names []string
	for _, test := range c.Tests {
		names = append(names, test.Rows...)
	}
	return names
}
