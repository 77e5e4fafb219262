package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find returns root if it is a study's folder, and otherwise the studies' folders in it.
func Find(root string) ([]string, error) {
	isStudy := func(dir string) bool {
		return exists(filepath.Join(dir, manifestFile)) || exists(filepath.Join(dir, summaryFile))
	}
	if isStudy(root) {
		return []string{root}, nil
	}
	info, err := os.Stat(root)
	if err == nil && !info.IsDir() {
		name := strings.TrimSuffix(filepath.Base(root), filepath.Ext(root))
		return nil, fmt.Errorf("%s is a file; name the study's folder, such as %s", root, filepath.Join("results", name))
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, entry := range entries {
		dir := filepath.Join(root, entry.Name())
		if isStudy(dir) {
			dirs = append(dirs, dir)
		}
	}
	if dirs == nil {
		return nil, fmt.Errorf("%s is not a study's folder, and holds none", root)
	}
	return dirs, nil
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
