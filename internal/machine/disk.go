package machine

import (
	"fmt"
	"os"
	"path/filepath"

	"simstudy/internal/prose"
)

// CheckDisk refuses to start writing so many bytes at a path, if they cannot fit.
func CheckDisk(path string, need float64) error {
	free, known := FreeDisk(path)
	if !known || need <= float64(free) {
		return nil
	}
	return fmt.Errorf("%s needs about %s on its disk, which has %s free", path, prose.Bytes(need), prose.Bytes(float64(free)))
}

// FreeDisk returns the bytes that can still be written at a path, which need not exist yet. Tests may replace it.
var FreeDisk = freeAt

func freeAt(path string) (bytes uint64, known bool) {
	for {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			return freeIn(path)
		}
		if filepath.Dir(path) == path {
			return 0, false
		}
		path = filepath.Dir(path)
	}
}
