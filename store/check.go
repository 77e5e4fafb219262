package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"simstudy/power"
)

// ErrNoTables is the error of [Folder.CheckTables] when the complete tables were never written.
var ErrNoTables = errors.New("it has no complete tables")

// CheckTables reports a Parquet table of the plan that is missing, partial or
// cut short. It reads only the end of each, and so is quick.
func (f *Folder) CheckTables() error { return checkTables(f.Dir, f.Output) }

func checkTables(dir string, o Output) error {
	for _, table := range o.tables() {
		info, err := readTable[power.Summary](dir, table, nil)
		missing := errors.Is(err, fs.ErrNotExist)
		switch {
		case table == summaryTable && (missing || info.partial):
			return ErrNoTables
		case missing:
			return fmt.Errorf("%s is missing", filepath.Join(dir, table+".parquet"))
		case err != nil:
			return err
		case info.partial:
			return ErrNoTables
		}
	}
	return nil
}

// verifyTables is a [checkTables] that reads every byte, of the copies in other formats too.
func verifyTables(ctx context.Context, outputs *Outputs, o Output) error {
	if err := checkTables(outputs.dir, o); err != nil {
		return err
	}
	for _, format := range o.formats() {
		for _, table := range o.tables() {
			name := table + "." + format
			if !outputs.intact(name) {
				return fmt.Errorf("%s is missing, damaged or edited", outputs.path(name))
			}
		}
	}
	if !outputs.inferred {
		return nil
	}
	// No checksum was taken when they were written.
	if _, err := Read(outputs.dir); err != nil || o.NoReplicates {
		return err
	}
	return ReadReplicates(outputs.dir, func(*power.Replicates) error { return ctx.Err() })
}
