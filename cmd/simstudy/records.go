package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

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

// A printable is a result that can be written in each format.
type printable interface {
	WriteTable(io.Writer) error
	WriteJSON(io.Writer) error
	WriteCSV(io.Writer) error
}

func printAs(cmd *cobra.Command, format string, result printable) error {
	write := map[string]func(io.Writer) error{"table": result.WriteTable, "json": result.WriteJSON, "csv": result.WriteCSV}
	return write[format](cmd.OutOrStdout())
}
