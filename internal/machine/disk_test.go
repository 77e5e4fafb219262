package machine

import (
	"path/filepath"
	"testing"
)

func TestFreeDiskOfAFolderYetToBeMade(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "new", "study"), filepath.Join("new", "study")} {
		bytes, known := FreeDisk(path)
		if !known || bytes == 0 {
			t.Errorf("%s: %d bytes, known: %t", path, bytes, known)
		}
	}
}
