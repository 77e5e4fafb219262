package sweep

import (
	"simstudy/internal/machine"
	"simstudy/option"
	"simstudy/power"
	"simstudy/store"
)

// CheckDisk refuses studies, or one shard of each, whose missing work and tables cannot fit on the disk.
func CheckDisk(shard power.Shard, studies ...Study) error {
	total := 0.0
	for _, s := range studies {
		size := store.Estimate(s.Plan, fewestReplicates(s.Plan), s.Output)
		need := size.CheckpointBytes + size.TableBytes
		if shard.Count > 0 {
			need = size.CheckpointBytes / float64(shard.Count)
		}
		if machine.CheckDisk(s.Dir, total+need) != nil { // only then is it worth reading the saved work
			saved, err := savedShare(s)
			if err != nil {
				return err
			}
			need = max(0, need-saved*size.CheckpointBytes) // a shard takes any of it to be its own
		}
		total += need
		if err := machine.CheckDisk(s.Dir, total); err != nil {
			return option.Errorf("%v: free some, or use %v on another disk, fewer replicates or %v", err, option.Named("Dir"), option.Named("NoReplicates"))
		}
	}
	return nil
}

// fewestReplicates returns about what each cell takes at the least.
func fewestReplicates(p *power.Plan) int {
	if p.Precision == 0 {
		return p.Replicates
	}
	return int(min(float64(p.Replicates), 2/p.Precision))
}

// savedShare returns the share of a study's replicates that its folder holds.
func savedShare(s Study) (float64, error) {
	status, err := store.Status(s.Dir, s.Plan)
	saved, wanted := 0.0, 0.0
	for _, cell := range status {
		saved += float64(cell.Saved)
		wanted += float64(cell.Wanted)
	}
	return saved / wanted, err
}
