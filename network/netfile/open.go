package netfile

import (
	"os"

	"simstudy/internal/table"
)

// readFile passes the content of a file to read.
func readFile[T any](path string, read func(*table.Source) (T, error)) (T, error) {
	var none T
	f, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer f.Close() //nolint:errcheck // only read
	s, err := table.NewSource(f, path)
	if err != nil {
		return none, err
	}
	return read(s)
}
