package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"simstudy/internal/durable"
)

// An earlierVersion is a design that a folder once held. Its outputs are in a
// folder of their own under work/earlier.
type earlierVersion struct {
	dir      string
	Manifest // without a plan if that was lost, or version 0.2 made the folder
}

// earlierDir returns where the present outputs would go. Shards that start
// together agree on it, as does a run that follows an interrupted one.
func (f *Folder) earlierDir() string {
	name := uniqueName()
	info, err := os.Stat(f.path(manifestFile))
	if err == nil {
		contents, _ := fingerprintOf(f.path(manifestFile))
		written := info.ModTime().UTC()
		name = fmt.Sprintf("%s%08x", written.Format(nameTime), contents.sum^uint32(written.Nanosecond()))
	}
	return filepath.Join(f.path(earlierFolder), name)
}

// moveToEarlier moves the outputs that simstudy wrote. The user's files stay.
func (f *Folder) moveToEarlier(v *earlierVersion) error {
	names := slices.DeleteFunc(outputNames(f.Dir), func(name string) bool { return !f.outputs.owns(name) })
	if v.Plan != nil || holds(f.path(designFile), []byte(f.Design)) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == designFile })
	}
	if v.Plan != nil || len(names) > 0 {
		if err := v.create(f.outputs); err != nil {
			return err
		}
		f.Earlier, f.EarlierDesign, f.EarlierDir = v.Plan, v.Design, v.dir
	}
	for _, name := range names {
		if err := moveFile(f.path(name), filepath.Join(v.dir, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	for _, table := range tableNames { // an edited one would be read as the new design's
		file := f.path(table + ".parquet")
		if isTaken(file) {
			if err := renameAsEdited(file); err != nil {
				return err
			}
		}
	}
	removeIfEmpty(f.path(figuresFolder))
	return nil
}

// create makes the version's folder, with all that tells [Prune] what it holds.
func (v *earlierVersion) create(from *Outputs) error {
	if err := os.MkdirAll(v.dir, 0o777); err != nil {
		return err
	}
	to := &Outputs{dir: v.dir, written: from.written}
	if err := durable.WriteBytes(to.path(writtenFile), []byte(to.list())); err != nil || v.Plan == nil {
		return err
	}
	manifest, err := v.marshal()
	if err != nil {
		return err
	}
	if err := to.Write(manifestFile, durable.Bytes(manifest)); err != nil {
		return err
	}
	return to.Write(designFile, durable.Bytes([]byte(v.Design)))
}

// outputNames lists what may be outputs in a folder. The summary comes first, as it stands for all the tables.
func outputNames(dir string) []string {
	var names []string
	for _, format := range []string{"parquet", "arrow", "csv"} {
		for _, table := range tableNames {
			names = append(names, table+"."+format)
		}
	}
	figures, _ := os.ReadDir(filepath.Join(dir, figuresFolder)) // there may be none
	for _, figure := range figures {
		names = append(names, path.Join(figuresFolder, figure.Name()))
	}
	return append(names, pageFile, designFile)
}

func moveFile(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	err := durable.Rename(from, to)
	if errors.Is(err, syscall.EXDEV) { // a folder is a link to another disk
		err = durable.WriteFile(to, durable.CopyOf(from))
		if err == nil {
			err = os.Remove(from)
		}
	}
	if errors.Is(err, fs.ErrNotExist) { // another shard has moved it
		return nil
	}
	return err
}

// earlierVersions lists the folders that simstudy made in work/earlier.
func (f *Folder) earlierVersions() ([]earlierVersion, error) {
	dirs, err := filesWhere(f.path(earlierFolder), generatedName.MatchString)
	var versions []earlierVersion
	for _, dir := range dirs {
		if isPlainFolder(dir) {
			manifest, _ := readManifest(dir)
			versions = append(versions, earlierVersion{dir, manifest})
		}
	}
	return versions, err
}
