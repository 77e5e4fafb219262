package store

import (
	"fmt"
	"path/filepath"
	"slices"

	"simstudy/internal/durable"
	"simstudy/power"
)

// Absorb copies in the work of another folder of the same study, such as that
// of a shard that ran on another machine. The other folder stays as it is.
func (f *Folder) Absorb(dir string) error {
	other, err := readManifest(dir)
	if err != nil {
		return err
	}
	why := difference(f.Plan, other.Plan)
	if why != "" {
		return fmt.Errorf("%s and %s are not shards of one study: %s", f.Dir, dir, why)
	}
	logs, err := filesEnding(filepath.Join(dir, workFolder), logSuffix)
	if err != nil {
		return err
	}
	for _, source := range logs {
		target := filepath.Join(f.path(workFolder), filepath.Base(source))
		// A log only grows, and this folder's copy of it may be the longer.
		if sizeOf(target) >= sizeOf(source) {
			continue
		}
		if exists(target) {
			target = f.newLogPath()
		}
		if err := durable.WriteFile(target, durable.CopyOf(source)); err != nil {
			return err
		}
		if err := f.include(target); err != nil {
			return err
		}
	}
	return nil
}

// difference says why two plans give other tables, or is "" if they do not.
func difference(p, q *power.Plan) string {
	switch {
	case p.SameTables(q):
		return ""
	case p.Seed != q.Seed:
		return fmt.Sprintf("their seeds are %d and %d", p.Seed, q.Seed)
	case p.Sampler != q.Sampler:
		return fmt.Sprintf("their samplers' versions are %d and %d", p.Sampler, q.Sampler)
	case p.Replicates != q.Replicates:
		return fmt.Sprintf("they have %d and %d replicates", p.Replicates, q.Replicates)
	case p.Precision != q.Precision:
		return fmt.Sprintf("their precisions are %g and %g", p.Precision, q.Precision)
	case !slices.Equal(p.Alphas, q.Alphas):
		return fmt.Sprintf("their alphas are %v and %v", p.Alphas, q.Alphas)
	default:
		return "their grids, models, data or tests differ"
	}
}
