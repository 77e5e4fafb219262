package power

import (
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"
)

// summaryBytes returns the memory that summarising a cell of the plan can take.
func (p *Plan) summaryBytes(c *PlannedCell) float64 {
	column := 8 * float64(p.ceiling())
	return 2*column + max(sortedColumns*column, min(float64(sortingBytes), sortedColumns*column*float64(len(c.Rows()))))
}

// SummaryBytes returns the memory that [Plan.Summarise] can take: for its largest cell, and for its tables.
func (p *Plan) SummaryBytes() float64 {
	largest, tables := 0.0, 0
	for _, c := range p.AllCells() {
		rows := len(c.Rows())
		largest = max(largest, p.summaryBytes(c))
		tables += rows * (2<<10 + 600*len(p.Alphas) + 100*rows) // quantiles, summaries and correlations
	}
	return largest + float64(tables)
}

// CheckMemory refuses the first cell that one worker cannot run in the given bytes, unless they are 0.
func (p *Plan) CheckMemory(bytes float64) error {
	for i, c := range p.AllCells() {
		if need := max(c.Cost.SharedBytes+c.Cost.WorkerBytes, p.summaryBytes(c)); bytes > 0 && need > bytes {
			return p.cellError(i, fmt.Errorf("it needs %s of memory, and %s is available: make it smaller, or give it more",
				humanize.IBytes(uint64(min(need, 1<<63))), humanize.IBytes(uint64(bytes))))
		}
	}
	return nil
}

// workersApart returns how many workers can each hold any cell at once, without outnumbering the processors.
func (p *Plan) workersApart(o Options) int {
	workers := min(o.workers(), runtime.GOMAXPROCS(0))
	for _, c := range p.AllCells() {
		bytes := c.Cost.SharedBytes + c.Cost.WorkerBytes
		if o.Memory > 0 && bytes*float64(workers) > o.Memory {
			workers = max(1, int(o.Memory/bytes))
		}
	}
	return workers
}
