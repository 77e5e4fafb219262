package store

import (
	"errors"
	"path/filepath"

	"simstudy/power"
)

// MissingShards returns those of a plan's shards that have work left in a
// folder, which need not exist or be of that plan yet. It changes nothing.
func MissingShards(dir string, p *power.Plan, count int) ([]int, error) {
	return askWork(dir, func(work power.Archive) ([]int, error) { return p.MissingShards(work, count) })
}

// Status is like [MissingShards], and says how far each cell has come.
func Status(dir string, p *power.Plan) ([]power.CellStatus, error) { return askWork(dir, p.Status) }

func askWork[T any](dir string, ask func(power.Archive) (T, error)) (answer T, err error) {
	c, err := openCheckpoints(filepath.Join(dir, workFolder))
	if err != nil {
		return answer, err
	}
	answer, err = ask(c)
	return answer, errors.Join(err, c.close())
}

// HasOtherWork reports whether the folder holds work that its plan does not use.
func (f *Folder) HasOtherWork() bool {
	used := keysOf(f.Plan)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for key := range f.unchecked {
		if !used[key] {
			return true
		}
	}
	return false
}

func keysOf(p *power.Plan) map[power.Key]bool {
	keys := map[power.Key]bool{}
	for _, key := range p.Keys() {
		keys[key] = true
	}
	return keys
}
