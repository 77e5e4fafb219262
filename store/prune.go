package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"simstudy/internal/durable"
	"simstudy/power"
)

// PruneOptions say what [Prune] removes.
type PruneOptions struct {
	All     bool // the current design's checkpoints too, if its tables are complete and intact
	Earlier bool // all results that the current design does not use, even their last copy
	DryRun  bool // remove nothing
}

// Pruned says what [Prune] removed, and what it left that the current design does not use.
type Pruned struct {
	Removed    []PrunedItem
	LastCopies []PrunedItem // which [PruneOptions.Earlier] would remove
	UserFiles  []string     // in work/earlier, and never removed
}

// PrunedItem is a file, a folder, or some of the records in a checkpoint file.
type PrunedItem struct {
	Path  string
	Bytes int64
	What  string // in words
}

// Freed returns the bytes removed.
func (p *Pruned) Freed() (bytes int64) {
	for _, item := range p.Removed {
		bytes += item.Bytes
	}
	return bytes
}

// Prune removes what a folder holds twice over, or cannot use:
//
//   - an earlier design's outputs, if the current checkpoints hold all its results;
//   - checkpoints that the current design does not use, if intact tables hold their results;
//   - damaged records, half-written files, and copies of data that no design names.
//
// It removes only what simstudy wrote, and loses nothing if it is interrupted.
func Prune(ctx context.Context, dir string, o PruneOptions) (_ *Pruned, err error) {
	open := Open
	if o.DryRun {
		open = Inspect
	}
	f, err := open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if err := f.refuseBeside(anyRunner); err != nil {
		return nil, err
	}
	p := &pruning{Folder: f, options: o, current: keysOf(f.Plan), tabulated: map[power.Key]int{}}
	if err := p.choose(ctx); err != nil {
		return nil, err
	}
	if !o.DryRun {
		err = p.remove(ctx)
	}
	return &p.Pruned, err
}

// pruning is the work of one call of [Prune].
type pruning struct {
	*Folder
	Pruned
	options PruneOptions

	current   map[power.Key]bool
	tabulated map[power.Key]int // the replicates that are in tables which stay
	designs   []string          // the texts of those that stay

	files     []string // to remove
	mixedLogs []string // to remove once the records below are copied out of them
	moved     []entry
}

// choose decides what goes, and changes nothing.
func (p *pruning) choose(ctx context.Context) error {
	if p.options.All {
		if err := p.relyOnCurrentTables(ctx); err != nil {
			return err
		}
	}
	for _, path := range filesUnder(p.Dir) {
		if durable.IsTemporary(filepath.Base(path)) {
			p.addFile(path, "a half-written file")
		}
	}
	versions, err := p.earlierVersions()
	if err != nil {
		return err
	}
	for _, v := range versions {
		if err := p.chooseInVersion(ctx, v); err != nil {
			return err
		}
	}
	for _, path := range append(EditedFiles(p.Dir), p.path(designFile)) {
		p.keepDesign(path)
	}
	for _, path := range p.unusedData(p.designs) {
		p.addFile(path, "a copy of data that no design names")
	}
	return p.chooseRecords()
}

func (p *pruning) relyOnCurrentTables(ctx context.Context) error {
	outputs, err := readOutputs(p.Dir)
	if err != nil {
		return err
	}
	if err := verifyTables(ctx, outputs, p.Output); err != nil {
		return fmt.Errorf("the checkpoints in %s are the only copy of its results, so run or merge the study first: %w", p.Dir, err)
	}
	p.addTabulated(p.Plan)
	return nil
}

func (p *pruning) addTabulated(plan *power.Plan) {
	for _, key := range plan.Keys() {
		p.tabulated[key] = max(p.tabulated[key], plan.Replicates)
	}
}

func (p *pruning) addFile(path, what string) {
	p.files = append(p.files, path)
	p.Removed = append(p.Removed, PrunedItem{path, sizeOf(path), what})
}

// keepDesign keeps the data that a file names, if it is a design.
func (p *pruning) keepDesign(path string) {
	if filepath.Ext(path) == filepath.Ext(designFile) {
		text, _ := os.ReadFile(path) // there may be none
		p.designs = append(p.designs, string(text))
	}
}

func (p *pruning) chooseInVersion(ctx context.Context, v earlierVersion) error {
	outputs, err := readOutputs(v.dir)
	if err != nil {
		return err
	}
	var written []string
	var bytes int64
	for _, name := range append(outputNames(v.dir), manifestFile) {
		if outputs.owns(name) {
			written = append(written, outputs.path(name))
			bytes += sizeOf(outputs.path(name))
		}
	}
	list := outputs.path(writtenFile)
	others := slices.DeleteFunc(filesUnder(v.dir), func(path string) bool {
		return path == list || slices.Contains(written, path) || durable.IsTemporary(filepath.Base(path))
	})
	p.UserFiles = append(p.UserFiles, others...)
	for _, path := range others {
		p.keepDesign(path)
	}
	if len(written) > 0 && !p.options.Earlier && !p.isRedundant(v) {
		p.LastCopies = append(p.LastCopies, PrunedItem{v.dir, bytes, "the outputs of an earlier design"})
		p.keepDesign(outputs.path(designFile))
		if v.Plan != nil && verifyTables(ctx, outputs, v.Output) == nil {
			p.addTabulated(v.Plan)
		}
		return ctx.Err()
	}
	if len(others) == 0 && !outputs.inferred {
		written = append(written, list)
	}
	for _, path := range written {
		p.addFile(path, "an output of an earlier design")
	}
	return nil
}

// isRedundant reports whether what stays of the current design holds all the results of an earlier one.
func (p *pruning) isRedundant(v earlierVersion) bool {
	if v.Plan == nil {
		return false
	}
	if p.options.All {
		return v.Plan.SameTables(p.Plan)
	}
	status, err := v.Plan.Status(currentWork{p})
	return err == nil && !slices.ContainsFunc(status, power.CellStatus.Short)
}

func (p *pruning) remove(ctx context.Context) error {
	// What needs no copying goes first, in case the disk is full.
	if err := p.removeFiles(p.files); err != nil {
		return err
	}
	if err := p.copyToNewLog(ctx, p.moved); err != nil {
		return err
	}
	return p.removeFiles(p.mixedLogs)
}

// removeFiles also removes the folders that this leaves empty.
func (p *pruning) removeFiles(paths []string) error {
	p.reader.closeAll() // Windows cannot remove an open file
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		dir := filepath.Dir(path)
		for removeIfEmpty(dir) { // at the latest, the study's folder is not
			dir = filepath.Dir(dir)
		}
	}
	return nil
}
