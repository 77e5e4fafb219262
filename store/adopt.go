package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"simstudy/internal/durable"
)

// adopt makes the folder that of f.Manifest. The outputs of any other plan go
// first, so that they are never seen beside the new design.
func (f *Folder) adopt() error {
	manifest, err := f.marshal()
	if err != nil {
		return err
	}
	if !holds(f.path(manifestFile), manifest) {
		if err := f.retireEarlier(); err != nil {
			return err
		}
		if err := durable.WriteBytes(f.path(manifestFile), manifest); err != nil {
			return err
		}
	}
	for name, source := range f.Files {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("the data file %s would lie outside %s", name, f.Dir)
		}
		if err := copyUnlessThere(source, f.path(name)); err != nil {
			return err
		}
	}
	if holds(f.path(designFile), []byte(f.Design)) {
		return nil
	}
	return durable.WriteBytes(f.path(designFile), []byte(f.Design))
}

func holds(path string, text []byte) bool {
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, text)
}

// retireEarlier moves aside the outputs in the folder, unless they are those of f.Plan.
func (f *Folder) retireEarlier() error {
	earlier, err := readManifest(f.Dir)
	switch {
	case err == nil && earlier.Plan.SameTables(f.Plan):
		return nil
	case err == nil:
		if err := f.refuseBeside(func(Runner) bool { return true }); err != nil {
			if now, _ := readManifest(f.Dir); now.Plan != nil && now.Plan.SameTables(f.Plan) {
				return nil // that is another shard of this design, which came first
			}
			return fmt.Errorf("the design has changed, and %w", err)
		}
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errDamagedManifest):
		return err
	}
	f.Earlier = earlier.Plan
	outputs, err := filesWhere(f.Dir, isOutput)
	if err != nil || len(outputs) == 0 || len(outputs) == 1 && holds(outputs[0], []byte(f.Design)) {
		return err // the last: another shard has just made the folder
	}
	f.EarlierDir = filepath.Join(f.path(earlierFolder), uniqueName())
	if err := os.MkdirAll(f.EarlierDir, 0o777); err != nil {
		return err
	}
	for _, path := range slices.Backward(outputs) { // the summary early, and the design late
		err := durable.Rename(path, filepath.Join(f.EarlierDir, filepath.Base(path)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // else another shard moved it
			return err
		}
	}
	return nil
}

func isOutput(name string) bool {
	table, format, _ := strings.Cut(name, ".")
	tables := []string{summaryTable, quantilesTable, correlationsTable, undefinedTable, replicatesTable}
	return slices.Contains(tables, table) && encoders[format] != nil ||
		name == designFile || name == "figures" || name == "report.html"
}

// copyUnlessThere copies a file to a name that stands for its contents, unless
// that name has a file of the same size.
func copyUnlessThere(source, target string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // only read
	info, err := from.Stat()
	if err != nil {
		return err
	}
	if there, err := os.Stat(target); err == nil && there.Size() == info.Size() {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return durable.WriteFile(target, func(w io.Writer) error {
		_, err := io.Copy(w, from)
		return err
	})
}
