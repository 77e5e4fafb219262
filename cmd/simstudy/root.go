package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"simstudy/internal/version"
	"simstudy/option"
	"simstudy/script"
)

// run carries out one command line.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	console := newConsole(stdout, stderr)
	defer console.show(nil)
	root.SetOut(resultWriter{console})
	root.SetErr(noticeWriter{console})
	defer script.CloseAll()

	// Whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := cmd.ValidateRequiredFlags(); err != nil {
			return err
		}
		err := cmd.ValidateFlagGroups()
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		return usageError{err, cmd}
	}
	return cmp.Or(option.Spelled(err, asFlag), console.outputError())
}

// usageError is a mistake in the command line.
type usageError struct {
	err     error
	command *cobra.Command
}

func (e usageError) Error() string {
	return fmt.Sprintf("%v\nUsage: %s\nRun '%s --help' for more.", e.err, e.command.UseLine(), e.command.CommandPath())
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "simstudy COMMAND",
		Short: "Power studies and goodness-of-fit tests for random graphs",
		Long: `simstudy measures by simulation how well goodness-of-fit tests tell one random
graph model from another, and applies the same tests to your own network.

A study is described by a design: a YAML file, or the name of a built-in one.`,
		Example: `  simstudy run paper                   the study of Ouadah, Robin and Latouche (2020)
  simstudy init eg-power > mine.yaml   a design to start from
  simstudy plan mine.yaml              check it, and see what it will cost
  simstudy run mine.yaml               tables, figures and a report in results/mine
  simstudy solve mine.yaml --for n     how many nodes give 80% power?
  simstudy explain edges.csv           what explains this network?
  simstudy test edges.csv --h0 sbm     does a block model explain this network?`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("simstudy {{.Version}}\n")
	const checking, reading, opening = "Checking the design", "Reading the network", "Reading the saved work"
	addCommands(root, "Writing a design:",
		supervise(newInitCommand(), "Reading the designs", noGrace),
		supervise(newPlanCommand(), checking, noGrace),
		supervise(newSampleCommand(), checking, noGrace),
		supervise(newSchemaCommand(), "Writing the schema", noGrace),
	)
	addCommands(root, "Running a study:",
		supervise(newRunCommand(), checking, saveGrace),
		supervise(newSolveCommand(), checking, noGrace),
		supervise(newStatusCommand(), opening, noGrace),
		supervise(newReportCommand(), opening, noGrace),
		supervise(newPruneCommand(), opening, closeGrace),
	)
	addCommands(root, "On a cluster:",
		supervise(newSubmitCommand(), checking, closeGrace),
		supervise(newMergeCommand(), opening, saveGrace),
	)
	addCommands(root, "Your own network:",
		supervise(newExplainCommand(), reading, noGrace),
		supervise(newTestCommand(), reading, printGrace),
		supervise(newRevealCommand(), reading, noGrace),
		supervise(newFitCommand(), reading, noGrace),
	)
	return root
}

// addCommands adds commands that the help lists under one heading.
func addCommands(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, command := range commands {
		command.GroupID = heading
		root.AddCommand(command)
	}
}
