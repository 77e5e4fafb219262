package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"simstudy/internal/durable"
)

// dataBeside returns the file of covariates or labels that goes with a model's file, or "" if the null has none.
func dataBeside(model, table string) string {
	if table == "" {
		return ""
	}
	return strings.TrimSuffix(model, filepath.Ext(model)) + "-" + table + ".csv"
}

// digestOf returns the start of the SHA-256 of what write writes.
func digestOf(write func(io.Writer) error) (string, error) {
	hash := sha256.New()
	err := write(hash)
	return hex.EncodeToString(hash.Sum(nil)[:4]), err
}

// dataComment ends a model's file. By it, a later fit knows the data file to be its own and unedited.
func dataComment(digest string) string {
	return fmt.Sprintf("# The SHA-256 of the data file, as written, starts with %s.\n", digest)
}

// checkReplaceable refuses to replace a data file that the user did not name, unless fit wrote it as it is.
func checkReplaceable(data string, wrote func(digest string) bool) error {
	info, err := os.Lstat(data)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !info.IsDir() && fileBehind(data) != "" {
		digest, err := digestOf(durable.CopyOf(data))
		if err == nil && wrote(digest) {
			return nil
		}
	}
	return fmt.Errorf("%s is in the way, and may be yours: move it, or name the model's data file with --data, which replaces what it names", data)
}

// writtenWith returns a test of whether a data file was written with the model that a file now holds.
func writtenWith(model string) func(digest string) bool {
	text, _ := os.ReadFile(model) // there may be none
	return func(digest string) bool { return bytes.Contains(text, []byte(dataComment(digest))) }
}

// pathFrom returns the path by which a model's file names its data: the bare
// name if both really are in one folder, and otherwise a full path.
func pathFrom(model, data string) (string, error) {
	name := filepath.Base(data)
	beside := filepath.Dir(model) == filepath.Dir(data) && filepath.Dir(fileBehind(model)) == filepath.Dir(fileBehind(data))
	if fileBehind(model) != "" && beside && filepath.Ext(name) != "" {
		return name, nil
	}
	path, err := filepath.Abs(data)
	return filepath.ToSlash(path), err
}
