package report

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"

	"simstudy/store"
)

// IndexFile is the name of the page that lists the studies, in the folder that holds theirs.
const IndexFile = "index.html"

// signature is in every page that the package writes.
const signature = `<meta name="generator" content="simstudy">`

// indexEntry is one study in index.html.
type indexEntry struct {
	overview
	Page, Figure string // relative addresses; empty if there is no such file
	Problem      string // why the study cannot be read
}

// Index writes a page that lists all the studies whose folders are in root.
// It refuses to replace a page that it did not write.
func Index(root string) error {
	path := filepath.Join(root, IndexFile)
	old, err := os.ReadFile(path)
	if err == nil && !bytes.Contains(old, []byte(signature)) {
		return fmt.Errorf("simstudy did not write %s, and leaves it alone; move it to get an index of the studies", path)
	}
	dirs, err := store.Find(root)
	if err != nil {
		return err
	}
	if dirs[0] == root {
		return fmt.Errorf("%s is one study; an index belongs in the folder that holds several", root)
	}
	entries := make([]indexEntry, len(dirs))
	for k, dir := range dirs {
		entries[k] = newIndexEntry(dir)
	}
	outputs, err := store.OpenOutputs(root)
	if err != nil {
		return err
	}
	return outputs.Write(IndexFile, func(w io.Writer) error { return render(w, "index.html", entries) })
}

// RefreshIndex is [Index] where root already has one that the package wrote, and otherwise does nothing.
func RefreshIndex(root string) error {
	old, _ := os.ReadFile(filepath.Join(root, IndexFile)) // there may be none
	if !bytes.Contains(old, []byte(signature)) {
		return nil
	}
	return Index(root)
}

func newIndexEntry(dir string) indexEntry {
	folder := filepath.Base(dir)
	s, err := readStudy(dir)
	if err != nil {
		return indexEntry{overview: overview{Name: folder}, Problem: err.Error()}
	}
	address := func(name string) string {
		if _, err := os.Stat(filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return ""
		}
		return (&url.URL{Path: "./" + folder + "/" + name}).EscapedPath()
	}
	entry := indexEntry{overview: s.overview(s.checkLevels(), s.checkTheory()), Page: address(PageFile)}
	entry.Name = folder
	names := drawnIn(filepath.Join(dir, figuresFolder))
	if len(names) > 0 {
		entry.Figure = address(figuresFolder + "/" + names[0] + ".svg")
	}
	return entry
}
