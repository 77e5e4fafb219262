package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"simstudy/internal/machine"
	"simstudy/internal/parallel"
	"simstudy/sweep"
)

// How long a command may take to stop by itself. After that the program exits without it.
const (
	noGrace    = 0                       // for one that has nothing to finish
	closeGrace = 500 * time.Millisecond  // for one that has a folder to free, or jobs to tell of
	printGrace = 1500 * time.Millisecond // for one that has results so far to print
	saveGrace  = sweep.Grace             // for one that has work to save
)

// supervise gives a command what all have, whatever their work does: it shows
// progress from the first step, keeps within the memory, and stops when told to.
func supervise(command *cobra.Command, firstStep string, grace time.Duration) *cobra.Command {
	work := command.RunE
	command.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		cmd.SetContext(ctx)
		limitMemory(machine.Memory())
		go watchMemory(ctx, cancel)
		startStep(cmd.ErrOrStderr(), firstStep)
		_, err := parallel.AbandonAfter(ctx, grace, func() (struct{}, error) { return struct{}{}, work(cmd, args) })
		cause := context.Cause(ctx)
		if parallel.Interrupted(ctx, err) && !errors.Is(err, cause) {
			return cause // which says more
		}
		return err
	}
	return command
}
