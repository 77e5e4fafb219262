package power

import (
	"slices"
)

// A job is the work that one cell lacks.
type job struct {
	*PlannedCell
	index   int // of the cell
	forSize bool
	share   Range // the replicates that fall to this run

	*setup // nil until it is done, and again once the job is

	// The scheduler's lock guards the rest.
	spans   []span  // not yet handed out
	running int     // tasks handed out and not finished
	seconds float64 // for each replicate: by formula, and then as measured
	weight  float64 // its part of the progress still to be made
}

// jobs lists the work that the archive lacks in a shard.
func (p *Plan) jobs(archive Archive, shard Shard) ([]*job, error) {
	shares, err := p.shares(shard)
	if err != nil {
		return nil, err
	}
	var jobs []*job
	type work struct {
		Key
		Range
	}
	claimed := map[work]bool{}
	for i, share := range shares {
		if share.Len() == 0 {
			continue
		}
		cell := p.cell(i)
		missing, err := p.missing(cell.savedIn(archive), share)
		if err != nil {
			return nil, p.cellError(i, err)
		}
		// Cells have work in common when an axis concerns only some tests. Under
		// a precision each cell needs its results at once, and cannot wait for another.
		for test := range missing {
			w := work{cell.Tests[test].Key, share}
			if claimed[w] && p.Precision == 0 {
				missing[test] = nil
			}
			claimed[w] = true
		}
		j := &job{PlannedCell: cell, index: i, forSize: i >= len(p.Cells), share: share, spans: spansOf(missing), seconds: cell.Cost.Seconds}
		if j.spans == nil {
			continue
		}
		later := share.within(Range{j.spans[len(j.spans)-1].To, p.ceiling()})
		if p.Precision == 0 {
			later = Range{}
		}
		j.weight = cell.Cost.SetupSeconds + float64(j.left()+later.Len())*cell.Cost.Seconds
		jobs = append(jobs, j)
	}
	return jobs, nil
}

// left returns the number of replicates not yet handed out.
func (j *job) left() (count int) {
	for _, s := range j.spans {
		count += s.Len()
	}
	return count
}

// lacks reports whether a test has replicates in the job.
func (j *job) lacks(test int) bool {
	return slices.ContainsFunc(j.spans, func(s span) bool { return slices.Contains(s.tests, test) })
}
