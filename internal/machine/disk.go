package machine

import (
	"os"
	"path/filepath"
)

// FreeDisk returns the bytes that can still be written at a path, which need not exist yet.
func FreeDisk(path string) (bytes uint64, known bool) {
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
