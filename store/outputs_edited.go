package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"simstudy/internal/durable"
)

const editedTag = ".edited"

// renameAsEdited frees the name of a file of the user's: design.yaml becomes
// design.edited.yaml or, if that is taken, design.edited-2.yaml.
func renameAsEdited(path string) error {
	info, err := os.Lstat(path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: a folder has that name; move it", path)
	}
	target, err := reserveEditedName(path)
	if err != nil {
		return err
	}
	err = durable.Rename(path, target)
	if err != nil {
		_ = os.Remove(target) // it is empty
	}
	if errors.Is(err, fs.ErrNotExist) { // another shard has renamed it
		return nil
	}
	return err
}

// reserveEditedName makes an empty file, so that no other process chooses the same name.
func reserveEditedName(path string) (string, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + editedTag
	target := stem + extension
	for number := 2; ; number++ {
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return target, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		target = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}

// EditedFiles lists the files in a study's folder that were renamed because
// simstudy needed their names, and had not written them as they were.
func EditedFiles(dir string) []string {
	var paths []string
	for _, folder := range []string{"", figuresFolder + "/", "slurm/", dataFolder + "/*/"} {
		names, _ := fs.Glob(os.DirFS(dir), folder+"*"+editedTag+"*") // the pattern is sound
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
		}
	}
	return paths
}
