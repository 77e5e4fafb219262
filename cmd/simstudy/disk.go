package main

import (
	"fmt"

	"simstudy/internal/machine"
	"simstudy/power"
	"simstudy/store"
)

// freeDisk is replaced by tests.
var freeDisk = machine.FreeDisk

// checkDisk refuses to start writing what cannot fit at a path.
func checkDisk(path string, need float64, advice string) error {
	free, known := freeDisk(path)
	if !known || need <= float64(free) {
		return nil
	}
	return fmt.Errorf("%s needs about %s on its disk, which has %s free: %s", path, formatBytes(need), formatBytes(float64(free)), advice)
}

// checkStudiesFit refuses studies, or one shard of each, whose missing work and tables cannot fit on the disk.
func checkStudiesFit(studies []checkedStudy, shard power.Shard) error {
	const advice = "free some, or use -o on another disk, fewer replicates or --no-replicates-table"
	total := 0.0
	for _, s := range studies {
		size := store.Estimate(s.Plan, fewestReplicates(s.Plan), s.Output)
		need := size.CheckpointBytes + size.TableBytes
		if shard.Count > 0 {
			need = size.CheckpointBytes / float64(shard.Count)
		}
		if checkDisk(s.dir, total+need, advice) != nil { // only then is it worth reading the saved work
			saved, err := savedShare(s)
			if err != nil {
				return err
			}
			need = max(0, need-saved*size.CheckpointBytes) // a shard takes any of it to be its own
		}
		total += need
		if err := checkDisk(s.dir, total, advice); err != nil {
			return err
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
func savedShare(s checkedStudy) (float64, error) {
	status, err := store.Status(s.dir, s.Plan)
	saved, wanted := 0.0, 0.0
	for _, cell := range status {
		saved += float64(cell.Saved)
		wanted += float64(cell.Wanted)
	}
	return saved / wanted, err
}
