package sweep

import (
	"slices"

	"simstudy/power"
	"simstudy/store"
)

// An Event is a stage in a study's life. Each has the Folder, once that is open.
type Event struct {
	Stage  Stage
	Folder *store.Folder

	Path     string
	Computed power.Progress
	Status   []power.CellStatus
	Tables   *power.Tables
}

// Stage says what is happening, and which fields of an [Event] tell more.
type Stage int

// The stages, in order.
const (
	Opening Stage = iota // the folder at Path
	Changed              // it held another version of the study
	Kept                 // a user's file was in the way, and is now at Path
	Simulating
	Repaired  // damaged work was computed again
	Simulated // with what was Computed
	Stopped   // by an interruption, with the Status and Tables so far, if there was time
	Merged    // with the Status of all the shards together
	Summarising
	Summarised // into Tables
	Drawing
	Finished
)

func (r Runner) tell(e Event) {
	if r.Watch != nil {
		r.Watch(e)
	}
}

// WatchEdited returns a function that tells of the user's files in a folder that were renamed since.
func (r Runner) WatchEdited(dir string) (tell func()) {
	known := store.EditedFiles(dir)
	return func() {
		for _, path := range store.EditedFiles(dir) {
			if !slices.Contains(known, path) {
				r.tell(Event{Stage: Kept, Path: path})
			}
		}
	}
}
