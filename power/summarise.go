package power

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sort"

	"simstudy/gof"
	"simstudy/internal/parallel"
	"simstudy/network"
)

// largeCell is the number of replicates from which a cell is summarised by all
// workers together, and so held in memory alone.
const largeCell = 4 * blockSize

// Summarise returns the tables of the replicates in an archive. A cell that is
// short of some is summarised up to its first gap, and makes the tables partial.
// workers is as in [Options].
func (p *Plan) Summarise(ctx context.Context, archive Archive, workers int) (*Tables, error) {
	workers = Options{Workers: workers}.workers()
	workspaces := make([]workspace, workers)
	cells := make([]cellSummary, p.cellCount())
	err := parallel.Each(ctx, workers, len(cells), func(worker, i int) error {
		saved := p.cell(i).savedIn(archive)
		wanted, err := p.wanted(saved)
		c := &cells[i]
		*c = cellSummary{plan: p, index: i, saved: saved, count: min(wanted, saved.prefix())}
		c.Partial, c.onlyZeros = c.count < wanted, make([]bool, len(saved.Tests))
		if err != nil || c.count == 0 || c.count >= largeCell {
			return err
		}
		return c.summarise(ctx, workspaces[worker:worker+1])
	})
	if err != nil {
		return nil, err
	}
	tables := &Tables{Axes: p.Axes, Texts: p.Texts}
	for i := range cells {
		c := &cells[i]
		if c.count >= largeCell {
			if err := c.summarise(ctx, workspaces); err != nil {
				return nil, err
			}
		}
		tables.Partial = tables.Partial || c.Partial
	}
	if err := p.addSizes(cells); err != nil {
		return nil, err
	}
	for _, c := range cells[:len(p.Cells)] {
		tables.Summary = append(tables.Summary, c.Summary...)
		tables.Quantiles = append(tables.Quantiles, c.Quantiles...)
		tables.Correlations = append(tables.Correlations, c.Correlations...)
		tables.Undefined = append(tables.Undefined, c.Undefined...)
	}
	return tables, nil
}

// A workspace is the memory that one goroutine reuses from cell to cell.
type workspace struct {
	loaded  batches
	columns []float64 // whole columns, end to end
	scratch []float64 // for sorting one
}

// reserve is like buffer.Resized but drops the old values, so that pages which are never used take no memory.
func reserve(values []float64, length int) []float64 {
	if cap(values) < length {
		return make([]float64, length)
	}
	return values[:length]
}

// cellSummary makes one cell's part of the tables.
type cellSummary struct {
	plan  *Plan
	index int
	saved *savedCell
	count int // replicates
	Tables
	onlyZeros []bool // for each test: whether one of its rows has p-values of its own that are all 0

	tally  *tally
	shapes []shape // for each row
}

// shape is what a row's sorted columns tell.
type shape struct {
	quantiles Quantiles
	ks, l1    float64
	rates     []float64 // the shares of p-values at or below quantileProbs
}

// The columns of a row that are sorted.
const (
	sortedZ = iota
	sortedP
	sortedCDF
	sortedColumns
)

// sortingBytes bounds the whole columns that are held at once, unless one row's are larger.
// Tests lower it.
var sortingBytes = 256 << 20

// summarise works with one goroutine for each workspace.
func (c *cellSummary) summarise(ctx context.Context, workspaces []workspace) error {
	c.shapes = make([]shape, len(c.saved.Rows()))
	perPass := max(1, sortingBytes/(8*sortedColumns*c.count))
	for first := 0; first < len(c.shapes); first += perPass {
		if err := c.pass(ctx, workspaces, first, min(perPass, len(c.shapes)-first)); err != nil {
			return c.plan.cellError(c.index, err)
		}
	}
	c.tabulate()
	c.tally, c.shapes, c.saved = nil, nil, nil
	return nil
}

// pass reads the cell once, to find the shapes of some rows. The first pass also tallies all rows.
func (c *cellSummary) pass(ctx context.Context, workspaces []workspace, first, rows int) error {
	workspaces[0].columns = reserve(workspaces[0].columns, rows*sortedColumns*c.count)
	column := func(row, which int) []float64 {
		return workspaces[0].columns[(row*sortedColumns+which)*c.count:][:c.count]
	}
	tallies, end := make([]*tally, blocks(c.count)), first+rows
	if first == 0 {
		end = len(c.shapes)
	}
	err := parallel.Each(ctx, len(workspaces), len(tallies), func(worker, i int) error {
		r, loaded := block(i, c.count), &workspaces[worker].loaded
		if err := c.saved.loadRows(r, first, end, loaded); err != nil {
			return err
		}
		for row, s := range loaded.rows[:rows] {
			copy(column(row, sortedZ)[r.From:], s.z)
			copy(column(row, sortedP)[r.From:], s.p)
			if s.theory.quantiles != nil {
				copy(column(row, sortedCDF)[r.From:], s.cdf)
			}
		}
		if first == 0 {
			tallies[i] = tallyOf(loaded, r.From, c.plan.newRejections(c.saved.PlannedCell))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if first == 0 {
		c.tally = tallies[0]
		for _, t := range tallies[1:] {
			c.tally.add(t)
		}
	}
	// Each sorter needs scratch of its own.
	sorters := min(len(workspaces), max(2, sortingBytes/(8*c.count)), 2*rows)
	return parallel.Each(ctx, sorters, 2*rows, func(worker, i int) error {
		d, row := &workspaces[worker], i/2
		d.scratch = reserve(d.scratch, c.count)
		if shape := &c.shapes[first+row]; i%2 == 0 {
			shape.ofZ(c.tally.rows[first+row].theory, column(row, sortedZ), column(row, sortedCDF), d.scratch)
		} else {
			pValues := sorted(column(row, sortedP), d.scratch)
			shape.l1, shape.rates = uniformL1(pValues), ratesOf(pValues)
		}
		return nil
	})
}

// middleOf returns so many values from the middle of a list at quantileProbs, with NaN where it has none.
func middleOf(values []float64, count int) []float64 {
	if len(values) < count {
		margin := unknownQuantiles[:(count-len(values))/2]
		return slices.Concat(margin, values, unknownQuantiles[:count-len(values)-len(margin)])
	}
	return values[(len(values)-count)/2:][:count:count]
}

// ratesOf takes sorted p-values.
func ratesOf(pValues []float64) []float64 {
	if len(pValues) == 0 {
		return nil
	}
	rates := make([]float64, len(quantileProbs))
	for k, alpha := range quantileProbs {
		rates[k] = float64(sort.Search(len(pValues), func(i int) bool { return pValues[i] > alpha })) / float64(len(pValues))
	}
	return rates
}

func (s *shape) ofZ(t theory, z, cdf, scratch []float64) {
	s.ks = math.NaN()
	z = sorted(z, scratch)
	if len(z) == 0 {
		return
	}
	s.quantiles = quantilesBeside(t, z)
	if t.Law == gof.Normal {
		s.ks = kolmogorov(z, gof.Normal.CDF)
	} else if t.quantiles != nil {
		s.ks = kolmogorov(sorted(cdf, scratch), func(u float64) float64 { return u })
	}
}

// tabulate turns the tally and the shapes into rows of the tables.
func (c *cellSummary) tabulate() {
	cell, names, pairs := c.saved.PlannedCell, c.saved.Rows(), c.tally.pairs
	density := c.tally.edges.mean / max(1, float64(cmp.Or(cell.Dyads, network.PairIndex(cell.N, 0))))
	underNull := cell.UnderNull || c.tally.momentsAgree(cell.Tests)
	row := 0
	for t, test := range cell.Tests {
		for _, name := range test.Rows {
			subject := Subject{c.index + 1, cell.Values, name}
			tally, shape := &c.tally.rows[row], c.shapes[row]
			c.onlyZeros[t] = c.onlyZeros[t] || tally.onlyZeros()
			for i, alpha := range c.plan.Alphas {
				s := tally.summary(i, alpha)
				s.Subject, s.Replicates, s.Density, s.UnderNull = subject, c.count, density, test.FitsTruth || underNull && !test.Underfits
				s.KS, s.PL1, s.Traits = shape.ks, shape.l1, cell.Traits
				if tally.tested > 0 || tally.theory.Tail != gof.NoTail {
					s.Calibration = test.Calibration
				}
				s.Draws = float64(test.Draws)
				if test.Draws == 0 {
					s.Draws = math.NaN()
				}
				c.Summary = append(c.Summary, s)
			}
			if q := shape.quantiles; q.Prob != nil {
				q.Subject, q.Power, q.Size = subject, middleOf(shape.rates, len(q.Prob)), middleOf(nil, len(q.Prob))
				c.Quantiles = append(c.Quantiles, q)
			}
			for _, reason := range slices.Sorted(maps.Keys(tally.reasons)) {
				c.Undefined = append(c.Undefined, Undefined{subject, reason, tally.reasons[reason].count, float64(tally.reasons[reason].first)})
			}
			row++
			for _, other := range names[row:] {
				c.Correlations = append(c.Correlations, Correlation{subject, other, pairs[0].correlation()})
				pairs = pairs[1:]
			}
		}
	}
}
