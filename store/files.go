package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const nameTime = "20060102-150405-"

// generatedName matches the names that simstudy gives to logs and to earlier versions.
var generatedName = regexp.MustCompile(`^\d{8}-\d{6}-[a-z0-9]{8,10}$`)

// uniqueName returns a file name that no other process will choose, and that sorts by time.
func uniqueName() string {
	return time.Now().UTC().Format(nameTime) + strings.ToLower(rand.Text()[:10])
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// isTaken is like exists, but counts a link that leads nowhere.
func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isPlainFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

func isPlainFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func removeIfEmpty(dir string) (removed bool) { return isPlainFolder(dir) && os.Remove(dir) == nil }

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

// filesUnder lists all that can be seen under a folder, but for folders. It follows no link below it.
func filesUnder(dir string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
		return nil
	})
	return paths
}

// sizeOf returns the bytes of a file, or 0 if it cannot be seen.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
