package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find returns root if it is a study's folder, and otherwise the studies' folders in it.
func Find(root string) ([]string, error) {
	isStudy := func(dir string) bool {
		return exists(filepath.Join(dir, manifestFile)) || exists(filepath.Join(dir, summaryTable+".parquet"))
	}
	if isStudy(root) {
		return []string{root}, nil
	}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		name := strings.TrimSuffix(filepath.Base(root), filepath.Ext(root))
		return nil, fmt.Errorf("%s is a file; name the study's folder, such as %s", root, filepath.Join("results", name))
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, entry := range entries {
		if dir := filepath.Join(root, entry.Name()); isStudy(dir) {
			dirs = append(dirs, dir)
		}
	}
	if dirs == nil {
		return nil, fmt.Errorf("%s is not a study's folder, and holds none", root)
	}
	return dirs, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Match sorts folders into those to be merged together. Each argument is a
// study's folder, or holds some. Where one holds several, folders of the same
// name go together.
func Match(roots []string) ([][]string, error) {
	var dirs []string
	several := false
	for _, root := range roots {
		found, err := Find(root)
		if err != nil {
			return nil, err
		}
		dirs, several = append(dirs, found...), several || len(found) > 1
	}
	if !several {
		return [][]string{dirs}, nil
	}
	var groups [][]string
	for _, dir := range dirs {
		i := slices.IndexFunc(groups, func(group []string) bool { return filepath.Base(group[0]) == filepath.Base(dir) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], dir)
	}
	return groups, nil
}

// filesEnding lists the paths in a folder, if it exists, whose names have a suffix.
func filesEnding(dir, suffix string) ([]string, error) {
	return filesWhere(dir, func(name string) bool { return strings.HasSuffix(name, suffix) })
}

func filesWhere(dir string, chosen func(name string) bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var paths []string
	for _, entry := range entries {
		if chosen(entry.Name()) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// sizeOf returns the bytes of the files at or under a path that can be seen.
func sizeOf(path string) (bytes int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, _ error) error {
		if info != nil && info.Mode().IsRegular() {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}
