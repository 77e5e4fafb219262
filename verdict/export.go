package verdict

import (
	"io"
	"math"
	"strconv"

	"simstudy/internal/tabular"
	"simstudy/network"
	"simstudy/statistic"
)

// blocksOrNone returns a number of blocks, of which 0 means that there are none.
func blocksOrNone(blocks int) float64 {
	if blocks == 0 {
		return math.NaN()
	}
	return float64(blocks)
}

func (r *Result) recordOf(row Row) tabular.Record {
	return tabular.Record{}.With("test", row.Test).With("blocks", blocksOrNone(row.Blocks)).
		With("statistic", row.Statistic).With("null_mean", row.NullMean).With("null_sd", row.NullSD).With("z", row.Z).
		With("p_asymptotic", row.P).With("p_value", row.MonteCarloP).With("chosen", row.Blocks == r.Blocks)
}

// curveRecord sets a row's curve beside the band of the draws.
func curveRecord(row Row) tabular.Record {
	if row.Band == nil {
		return nil
	}
	starts, observed := row.Cells()
	return tabular.Record{}.With("from", starts).With("observed", observed).With("low", row.Band.Low).With("median", row.Band.Median).With("high", row.Band.High)
}

// Cells returns the least value that each cell of a row's band counts, and the network's count there.
func (row Row) Cells() (starts, observed []float64) {
	observed = make([]float64, len(row.Band.Low))
	copy(observed, row.Curve)
	for cell := range observed {
		starts = append(starts, statistic.CellStart(cell))
	}
	return starts, observed
}

// WriteJSON writes the result as one JSON object, with null for values that do not apply.
func (r *Result) WriteJSON(w io.Writer) error { return tabular.WriteJSON(w, r.Record()) }

// Record returns what WriteJSON writes.
func (r *Result) Record() tabular.Record {
	var candidates, coefficients, rows []tabular.Record
	for _, c := range r.Candidates {
		candidates = append(candidates, tabular.Record{}.With("blocks", c.Blocks).With("icl", c.ICL).With("chosen", c.Blocks == r.ChosenBlocks).
			With("draws", c.Draws).With("p_value", c.P).With("isolated_added", c.Isolated))
	}
	for _, c := range r.Coefficients {
		coefficients = append(coefficients, tabular.Record{}.With("term", c.Name).With("estimate", c.Estimate).With("se", c.SE).
			WithIf(c.Remark() != "", "remark", c.Remark()))
	}
	for _, row := range r.Rows {
		rows = append(rows, r.recordOf(row).WithIf(row.Reason != "", "reason", row.Reason).WithIf(row.Band != nil, "curve", curveRecord(row)))
	}
	twoModes := r.Space.Kind == network.Bipartite
	return tabular.Record{}.
		With("network", r.Network).With("graph", r.Space.Kind.String()).With("n", r.N).
		WithIf(twoModes, "rows", r.Space.Rows).WithIf(twoModes, "columns", r.N-r.Space.Rows).
		With("edges", r.Edges).With("isolated_added", r.Isolated).
		With("notices", append([]string{}, r.Notices...)).With("h0", r.Null).With("blocks", blocksOrNone(r.Blocks)).
		With("seed", strconv.FormatUint(r.Seed, 10)).With("draws", r.Draws).With("p_value", r.P).With("alpha", r.Alpha).
		With("outcome", r.Outcome).With("verdict", r.Sentence).
		WithIf(candidates != nil, "candidates", candidates).WithIf(coefficients != nil, "coefficients", coefficients).
		With("results", rows)
}

// WriteCSV writes a line for each row, with what concerns the whole network repeated on each.
func (r *Result) WriteCSV(w io.Writer) error {
	var records []tabular.Record
	for _, row := range r.Rows {
		records = append(records, r.recordOf(row).With("reason", row.Reason).
			With("n", r.N).With("edges", r.Edges).With("p_overall", r.P).With("outcome", r.Outcome))
	}
	return tabular.WriteCSV(w, records)
}
