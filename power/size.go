package power

import (
	"fmt"
	"math"
	"slices"
)

// TestPlace points to one test of one of a plan's cells. The zero value points nowhere.
type TestPlace struct {
	Cell int `json:"cell"` // from 1, through Cells and on through SizeCells
	Test int `json:"test"` // from 0
}

// planSizes says where each test of each cell has its size: its rejection rate
// on graphs from h0. That is a cell whose truth is h0 or, failing one, a new size cell.
func (p *Plan) planSizes() error {
	places := map[Key]TestPlace{}
	ownNulls := !slices.ContainsFunc(p.Cells, func(c PlannedCell) bool { return c.source.Truth.Key() != c.source.H0.Key() })
	for i := range p.Cells {
		c := &p.Cells[i]
		for t, test := range c.Tests {
			// A truth that is its own h0 says nothing of the size of a test whose fit cannot express it.
			if !c.UnderNull || test.Calibration == "" || ownNulls && test.Underfits {
				continue
			}
			c.Tests[t].Size = TestPlace{i + 1, t}
			key := p.sizeKey(c, t)
			if _, known := places[key]; !known {
				places[key] = c.Tests[t].Size
			}
		}
	}
	for i := range p.Cells {
		if p.Cells[i].UnderNull {
			continue
		}
		if err := p.addSizeCell(i, places); err != nil {
			return p.cellError(i, err)
		}
	}
	return nil
}

func (p *Plan) sizeKey(c *PlannedCell, test int) Key {
	h0 := c.source.H0.Key()
	return p.keyOf(h0, h0, c.source.Tests[test])
}

// addSizeCell adds a size cell for those tests of Cells[i] that have no place yet, if any.
func (p *Plan) addSizeCell(i int, places map[Key]TestPlace) error {
	c, h0 := &p.Cells[i], p.Cells[i].source.H0
	lacking := Cell{Values: c.Values, Truth: h0, H0: h0}
	for t, test := range c.source.Tests {
		key := p.sizeKey(c, t)
		if _, known := places[key]; !known && c.Tests[t].Calibration != "" {
			// A test has no size if it cannot run on h0, for want of labels, say.
			if _, err := test.Check(h0, h0); err == nil {
				places[key] = TestPlace{p.cellCount() + 1, len(lacking.Tests)}
				lacking.Tests = append(lacking.Tests, test)
			}
		}
		c.Tests[t].Size = places[key]
	}
	if lacking.Tests == nil {
		return nil
	}
	planned, err := p.planCell(lacking)
	p.SizeCells = append(p.SizeCells, planned)
	return err
}

// checkSizes reports whether each test's size is in a test of the same shape.
func (p *Plan) checkSizes() error {
	for i := range p.Cells {
		for _, test := range p.Cells[i].Tests {
			at := test.Size
			if at == (TestPlace{}) {
				continue
			}
			exists := at.Cell >= 1 && at.Cell <= p.cellCount() && at.Test >= 0 && at.Test < len(p.cell(at.Cell-1).Tests)
			if !exists || len(p.cell(at.Cell - 1).Tests[at.Test].Rows) != len(test.Rows) {
				return fmt.Errorf("cell %d has no place for its size", i+1)
			}
		}
	}
	return nil
}

// summariesOf returns the rows of one test in a summarised cell, which has none without replicates.
func (c *cellSummary) summariesOf(test int) []Summary {
	if c.Summary == nil {
		return nil
	}
	tests, alphas, first := c.plan.cell(c.index).Tests, len(c.plan.Alphas), 0
	for _, earlier := range tests[:test] {
		first += alphas * len(earlier.Rows)
	}
	return c.Summary[first:][:alphas*len(tests[test].Rows)]
}

// addSizes copies each test's size into its summaries.
func (p *Plan) addSizes(cells []cellSummary) error {
	for i := range p.Cells {
		for t, test := range p.Cells[i].Tests {
			summaries := cells[i].summariesOf(t)
			var sizes []Summary
			evidence := TestPlace{i + 1, t} // where p-values of 0 are least to be believed
			if test.Size != (TestPlace{}) {
				sizes, evidence = cells[test.Size.Cell-1].summariesOf(test.Size.Test), test.Size
			}
			if cells[evidence.Cell-1].onlyZeros[evidence.Test] {
				return p.cellError(i, fmt.Errorf("test %s gives every graph a p-value of 0, as if it left Result.P unset: "+
					"set it, give its Theory a Law, or wrap it with gof.Calibrate", test.Rows[0]))
			}
			if sizes != nil {
				cells[i].takeSizeCurves(test.Rows, &cells[test.Size.Cell-1], test.Size.Test)
			}
			for k := range summaries {
				summaries[k].Size, summaries[k].SizeMCSE = math.NaN(), math.NaN()
				if sizes != nil {
					summaries[k].Size, summaries[k].SizeMCSE = sizes[k].Power, sizes[k].PowerMCSE
				}
			}
		}
	}
	return nil
}

// takeSizeCurves gives the quantiles of some rows their sizes: the powers of a test in another cell.
func (c *cellSummary) takeSizeCurves(rows []string, other *cellSummary, test int) {
	find := func(in *cellSummary, name string) int {
		return slices.IndexFunc(in.Quantiles, func(q Quantiles) bool { return q.Test == name })
	}
	for row, name := range c.plan.cell(other.index).Tests[test].Rows {
		to, from := find(c, rows[row]), find(other, name)
		if to >= 0 && from >= 0 {
			c.Quantiles[to].Size = middleOf(other.Quantiles[from].Power, len(c.Quantiles[to].Prob))
		}
	}
}

// Oversized reports whether a test surely rejects graphs from h0 half as often again as it should.
func Oversized(size, standardError, alpha float64) bool { return size-3*standardError > 1.5*alpha }
