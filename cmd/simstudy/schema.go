package main

import (
	"github.com/spf13/cobra"

	"simstudy/design"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema with which editors complete and check designs",
		Long: `Print the JSON Schema of design files. Save it beside your designs, and start each with

  # yaml-language-server: $schema=design.schema.json

Editors that have a YAML language server then complete keys and mark mistakes.`,
		Example: "  simstudy schema > design.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := design.Schema()
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(schema)
			return err
		},
	}
}
