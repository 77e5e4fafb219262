package main

import (
	"fmt"
	"io"

	"simstudy/internal/tabular"
)

// recordFormats are the values of --format that are meant for programs.
var recordFormats = map[string]func(io.Writer, []tabular.Record) error{"json": tabular.WriteJSON[[]tabular.Record], "csv": tabular.WriteCSV}

func checkFormat(format string) error {
	if format != "table" && recordFormats[format] == nil {
		return fmt.Errorf("--format is %q, not table, json or csv", format)
	}
	return nil
}
