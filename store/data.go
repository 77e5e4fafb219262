package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"simstudy/internal/durable"
)

// copyData puts the design's data files in the folder, unless they are there already.
func (f *Folder) copyData() error {
	for name, source := range f.Files {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("the data file %s would lie outside %s", name, f.Dir)
		}
		contents, err := fingerprintOf(source)
		if err != nil {
			return err
		}
		if hasContents(f.path(name), contents) {
			continue
		}
		if err := f.outputs.Write(name, durable.CopyOf(source)); err != nil {
			return err
		}
	}
	return nil
}

// copyName matches the name of a data file's copy, whose folder is the start of its SHA-256.
var copyName = regexp.MustCompile(`^` + dataFolder + `/([0-9a-f]{12,})/[^/]+$`)

// matchesItsHash reports whether a file is the copy that its name stands for.
func (f *Folder) matchesItsHash(name string) bool {
	match := copyName.FindStringSubmatch(name)
	if match == nil || !isPlainFile(f.path(name)) {
		return false
	}
	hash := sha256.New()
	err := durable.CopyOf(f.path(name))(hash)
	return err == nil && strings.HasPrefix(hex.EncodeToString(hash.Sum(nil)), match[1])
}

// ChangedData lists the copies of the design's data files that were edited or removed after they were made.
func (f *Folder) ChangedData() []string {
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(f.Files)) {
		if copyName.MatchString(name) && !f.matchesItsHash(name) {
			paths = append(paths, f.path(name))
		}
	}
	return paths
}

// unusedData lists the unedited copies that none of the designs names.
func (f *Folder) unusedData(designs []string) []string {
	names, _ := fs.Glob(os.DirFS(f.Dir), dataFolder+"/*/*") // the pattern is sound
	var paths []string
	for _, name := range names {
		_, current := f.Files[name]
		named := slices.ContainsFunc(designs, func(text string) bool { return strings.Contains(text, path.Dir(name)) })
		if !current && !named && f.matchesItsHash(name) {
			paths = append(paths, f.path(name))
		}
	}
	return paths
}
