package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"simstudy/network/netfile"
	"simstudy/option"
)

// dialectFlags say how to read a network's files.
type dialectFlags struct {
	files             netfile.Options
	separator, header string
}

// addDialectTo adds the flags that only an unclear file needs.
func (f *dialectFlags) addDialectTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.files.N, "n", 0, "the true `number` of nodes of an edge list, with those that have no edges")
	flags.StringVar(&f.files.Sheet, "sheet", "", "the `name` of the network's sheet in a workbook (default the only one, or edges)")
	flags.StringVar(&f.files.NodesSheet, "nodes-sheet", "", "the `name` of the sheet for --nodes (default the only one, or nodes)")
	flags.StringVar(&f.files.PairsSheet, "pairs-sheet", "", "the `name` of the sheet for --pairs (default the only one, or pairs)")
	flags.StringVar(&f.files.Format, "input", "", "the network's `format`, if unclear: "+strings.Join(netfile.Formats(), ", "))
	flags.StringVar(&f.separator, "separator", "", "its separator, if unclear: comma, semicolon, tab, space, or one `character`")
	flags.StringVar(&f.header, "header", "", "whether an edge list has a header, if unclear: `yes|no`")
	flags.StringSliceVar(&f.files.Columns, "columns", nil, "an edge list's columns `FROM,TO[,WEIGHT]`, by name or number")
}

// optionFlags are the flags of the options that the library's messages point to.
var optionFlags = map[string]string{
	"N": "--n", "Sheet": "--sheet", "NodesSheet": "--nodes-sheet", "PairsSheet": "--pairs-sheet", "Format": "--input",
	"Separator": "--separator", "Header": "--header", "Columns": "--columns", "DropMissing": "--drop-missing",
	"By": "--by", "Dir": "-o", "NoReplicates": "--no-replicates-table",
}

func asFlag(o option.Option) string {
	if o.Name == "Graph" {
		return "--" + o.Value
	}
	return strings.TrimSpace(optionFlags[o.Name] + " " + o.Value)
}

func (f *dialectFlags) parseDialect() error {
	f.files.Spell = asFlag
	named := map[string]byte{"comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "space": ' '}
	f.files.Separator = named[f.separator]
	if len(f.separator) == 1 {
		f.files.Separator = f.separator[0]
	}
	switch {
	case f.separator != "" && f.files.Separator == 0:
		return fmt.Errorf("--separator is %q, not comma, semicolon, tab, space or one character", f.separator)
	case f.files.Format != "" && !slices.Contains(netfile.Formats(), f.files.Format):
		return fmt.Errorf("--input is %q, not one of %s", f.files.Format, strings.Join(netfile.Formats(), ", "))
	case f.header == "yes" || f.header == "no":
		f.files.Header = new(f.header == "yes")
	case f.header != "":
		return fmt.Errorf("--header is %q, not yes or no", f.header)
	}
	return nil
}
