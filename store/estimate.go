package store

import (
	"simstudy/power"
)

// Estimate returns the bytes of a finished study's checkpoints and tables, and
// the seconds that one core takes to write the tables.
func Estimate(p *power.Plan, replicates int, o Output) (bytes, seconds float64) {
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
	bytes = tests * float64(replicates) * checkpointBytes
	for _, format := range o.formats() {
		bytes, seconds = bytes+rows*typicalRow[format].bytes, seconds+rows*typicalRow[format].seconds
	}
	return bytes, seconds
}
