package verdict

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"
)

// number is null in JSON, and empty in CSV, unless it is finite.
type number float64

func (x number) String() string {
	if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
		return ""
	}
	return strconv.FormatFloat(float64(x), 'g', -1, 64)
}

func (x number) MarshalJSON() ([]byte, error) {
	if x.String() == "" {
		return []byte("null"), nil
	}
	return json.Marshal(float64(x))
}

// count is a number of blocks, of which 0 means that there are none.
func count(blocks int) number {
	if blocks == 0 {
		return number(math.NaN())
	}
	return number(blocks)
}

type jsonResult struct {
	Network      string            `json:"network"`
	N            int               `json:"n"`
	Edges        int               `json:"edges"`
	Isolated     int               `json:"isolated_added"`
	Notices      []string          `json:"notices"`
	Null         string            `json:"h0"`
	Blocks       number            `json:"blocks"`
	Seed         string            `json:"seed"`
	Draws        int               `json:"draws"`
	P            number            `json:"p_value"`
	Alpha        float64           `json:"alpha"`
	Outcome      Outcome           `json:"outcome"`
	Verdict      string            `json:"verdict"`
	Candidates   []jsonCandidate   `json:"candidates,omitempty"`
	Coefficients []jsonCoefficient `json:"coefficients,omitempty"`
	Results      []jsonRow         `json:"results"`
}

type jsonCoefficient struct {
	Term     string `json:"term"`
	Estimate number `json:"estimate"`
	SE       number `json:"se"`
	Remark   string `json:"remark,omitempty"`
}

type jsonCandidate struct {
	Blocks   int    `json:"blocks"`
	ICL      number `json:"icl"`
	Chosen   bool   `json:"chosen"`
	Draws    int    `json:"draws"`
	P        number `json:"p_value"`
	Isolated int    `json:"isolated_added"`
}

type jsonRow struct {
	Test        string `json:"test"`
	Blocks      number `json:"blocks"`
	Statistic   number `json:"statistic"`
	NullMean    number `json:"null_mean"`
	NullSD      number `json:"null_sd"`
	Z           number `json:"z"`
	Asymptotic  number `json:"p_asymptotic"`
	MonteCarloP number `json:"p_value"`
	Chosen      bool   `json:"chosen"`
	Reason      string `json:"reason,omitempty"`
}

func (r *Result) export(row Row) jsonRow {
	return jsonRow{
		row.Test, count(row.Blocks), number(row.Statistic), number(row.NullMean), number(row.NullSD),
		number(row.Z), number(row.P), number(row.MonteCarloP), row.Blocks == r.Blocks, row.Reason,
	}
}

// WriteJSON writes the result as one JSON object, with null for values that do not apply.
func (r *Result) WriteJSON(w io.Writer) error {
	result := jsonResult{
		Network: r.Network, N: r.N, Edges: r.Edges, Isolated: r.Isolated, Outcome: r.Outcome,
		Notices: append([]string{}, r.Notices...), Null: r.Null, Blocks: count(r.Blocks),
		Seed: strconv.FormatUint(r.Seed, 10), Draws: r.Draws, P: number(r.P), Alpha: r.Alpha, Verdict: r.Sentence,
	}
	for _, c := range r.Candidates {
		result.Candidates = append(result.Candidates, jsonCandidate{c.Blocks, number(c.ICL), c.Blocks == r.ChosenBlocks, c.Draws, number(c.P), c.Isolated})
	}
	for _, c := range r.Coefficients {
		result.Coefficients = append(result.Coefficients, jsonCoefficient{c.Name, number(c.Estimate), number(c.SE), c.Remark()})
	}
	for _, row := range r.Rows {
		result.Results = append(result.Results, r.export(row))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// WriteCSV writes a line for each row, with what concerns the whole network
// repeated on each. It holds no text from the network's files.
func (r *Result) WriteCSV(w io.Writer) error {
	records := [][]string{{
		"test", "blocks", "statistic", "null_mean", "null_sd", "z", "p_asymptotic", "p_value",
		"chosen", "reason", "n", "edges", "p_overall", "outcome",
	}}
	for _, row := range r.Rows {
		e := r.export(row)
		record := []string{e.Test}
		for _, x := range []number{e.Blocks, e.Statistic, e.NullMean, e.NullSD, e.Z, e.Asymptotic, e.MonteCarloP} {
			record = append(record, x.String())
		}
		records = append(records, append(record, strconv.FormatBool(e.Chosen), e.Reason, strconv.Itoa(r.N), strconv.Itoa(r.Edges), number(r.P).String(), string(r.Outcome)))
	}
	return csv.NewWriter(w).WriteAll(records)
}
