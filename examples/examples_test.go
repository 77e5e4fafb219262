// Package examples has programs that use simstudy as a library.
package examples

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"simstudy/internal/testkit"
)

// Each example is copied into another module, from which the internal packages cannot be reached.
func TestExamplesWorkInAnotherModule(t *testing.T) {
	here, module := testkit.Must(filepath.Abs(".")), t.TempDir()
	testkit.NoError(t, os.WriteFile(filepath.Join(module, "go.mod"), []byte("module mine\n\ngo 1.27\n"), 0o600))
	work := exec.Command("go", "work", "init", ".", filepath.Dir(here))
	work.Dir = module
	testkit.NoError(t, work.Run())
	for name, want := range map[string][]string{
		"ownstatistic": {"busiest: power 0.7, size 0.04", "busiest is too high (3.71)"},
		"ownmodel":     {"motif:triangle: power 1.0, size 0.06", "largest degree is too high (17)"},
		"ownnull":      {"degree: power 0.9, size 0.05", "above all at node 34"},
	} {
		testkit.NoError(t, os.CopyFS(filepath.Join(module, name), os.DirFS(name)))
		run := exec.Command("go", "run", fmt.Sprintf("./%s", name), filepath.Join(here, "karate", "edges.csv"))
		run.Dir = module
		output, err := run.CombinedOutput()
		for _, text := range want {
			if err != nil || !strings.Contains(string(output), text) {
				t.Errorf("%s lacks %q (error %v):\n%s", name, text, err, output)
			}
		}
	}
}
