package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"simstudy/configs"
	"simstudy/design"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [NAME]",
		Short: "List the built-in designs, or print one to start from",
		Example: `  simstudy init
  simstudy init eg-power > mine.yaml`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: configs.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listBuiltIns(cmd.OutOrStdout())
			}
			return printBuiltIn(cmd.OutOrStdout(), args[0])
		},
	}
}

func listBuiltIns(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, group := range configs.Groups() {
		designs, err := design.BuiltIn(group.Name)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s: %s\n", group.Name, group.Summary)
		for _, d := range designs {
			fmt.Fprintf(table, "  %s\t%s\n", d.Name, d.Description)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, "'simstudy run NAME' runs a design or a group. 'simstudy init NAME' prints a design.")
	return table.Flush()
}

func printBuiltIn(w io.Writer, name string) error {
	if text, ok := configs.Text(name); ok {
		_, err := w.Write(text)
		return err
	}
	designs, err := design.BuiltIn(name)
	if err != nil {
		return err
	}
	return groupError(name, designs)
}
