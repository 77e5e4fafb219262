package sweep

import (
	"context"

	"simstudy/internal/machine"
	"simstudy/option"
	"simstudy/store"
)

// Merge copies the shards in other folders into an open one, and writes its outputs.
// If any work is missing, the error is [store.ErrIncomplete].
func (r Runner) Merge(ctx context.Context, folder *store.Folder, others ...string) error {
	tables := store.Estimate(folder.Plan, fewestReplicates(folder.Plan), folder.Output).TableBytes
	if err := machine.CheckDisk(folder.Dir, tables); err != nil {
		return option.Errorf("%v: free some, or give %v", err, option.Named("NoReplicates"))
	}
	for _, dir := range others {
		if err := folder.Absorb(dir); err != nil {
			return err
		}
	}
	status, err := folder.Plan.Status(folder)
	if err != nil {
		return err
	}
	r.tell(Event{Stage: Merged, Folder: folder, Status: status})
	return r.finish(ctx, folder)
}
