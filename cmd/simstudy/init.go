package main

import (
	"fmt"
	"io"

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
	for _, group := range configs.Groups() {
		designs, err := design.BuiltIn(group.Name)
		if err != nil {
			return err
		}
		var rows [][]string
		for _, d := range designs {
			rows = append(rows, []string{d.Name, d.Description})
		}
		fmt.Fprintf(w, "%s: %s\n", group.Name, group.Summary)
		printColumns(w, "  ", rows)
		fmt.Fprintln(w)
	}
	_, err := fmt.Fprintln(w, "'simstudy run NAME' runs a design or a group. 'simstudy init NAME' prints a design.")
	return err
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
