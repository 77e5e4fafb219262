package store

import (
	"simstudy/power"
)

// Size is what a finished study takes.
type Size struct {
	CheckpointBytes, TableBytes float64
	TableSeconds                float64 // for one core to write the tables
}

// Estimate returns the typical size of a study whose cells have this many replicates.
func Estimate(p *power.Plan, replicates int, o Output) Size {
	const checkpointBytes, summaryRows = 28, 110
	typicalRow := map[string]struct{ bytes, seconds float64 }{
		"parquet": {27, 0.15e-6}, "arrow": {80, 0.15e-6}, "csv": {90, 0.6e-6},
	}
	tests := 0.0
	for i := range p.Cells {
		tests += float64(len(p.Cells[i].Rows()))
	}
	rows := tests * summaryRows
	if !o.NoReplicates {
		rows += tests * float64(replicates)
	}
	var size Size
	for _, c := range p.AllCells() {
		size.CheckpointBytes += float64(len(c.Rows())) * float64(replicates) * checkpointBytes
	}
	for _, format := range o.formats() {
		size.TableBytes += rows * typicalRow[format].bytes
		size.TableSeconds += rows * typicalRow[format].seconds
	}
	return size
}
