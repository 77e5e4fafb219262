package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"simstudy/internal/table"
)

// A field is a named value of a record: a text or a number.
type field struct {
	name  string
	value any
}

// recordFormats write records that have the same fields. A number that is not finite is left empty.
var recordFormats = map[string]func(io.Writer, [][]field) error{"json": writeJSON, "csv": writeCSV}

func checkFormat(format string) error {
	if format != "table" && recordFormats[format] == nil {
		return fmt.Errorf("--format is %q, not table, json or csv", format)
	}
	return nil
}

func (f field) isEmpty() bool {
	x, isNumber := f.value.(float64)
	return isNumber && (math.IsNaN(x) || math.IsInf(x, 0))
}

func writeJSON(w io.Writer, records [][]field) error {
	objects := make([]map[string]any, len(records))
	for i, record := range records {
		objects[i] = map[string]any{}
		for _, f := range record {
			if objects[i][f.name] = f.value; f.isEmpty() {
				objects[i][f.name] = nil
			}
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(objects)
}

func writeCSV(w io.Writer, records [][]field) error {
	rows := make([][]string, 1+len(records))
	for i, record := range records {
		for _, f := range record {
			if i == 0 {
				rows[0] = append(rows[0], table.Safe(f.name))
			}
			text := table.Safe(fmt.Sprint(f.value))
			if f.isEmpty() {
				text = ""
			}
			rows[i+1] = append(rows[i+1], text)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
