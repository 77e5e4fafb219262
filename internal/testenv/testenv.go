// Package testenv finds what some tests need beyond Go. A test that lacks
// a program is skipped, except in CI, where it fails.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// InCI reports whether the tests run in continuous integration.
func InCI() bool { return os.Getenv("CI") == "true" }

// Thorough reports whether to run the cases that are too slow even for CI.
func Thorough() bool { return os.Getenv("SIMSTUDY_THOROUGH") == "true" }

// Slow skips a test that is too slow for everyday use, except in CI.
func Slow(t testing.TB) {
	t.Helper()
	if !InCI() {
		t.Skip("slow: set CI=true to run it")
	}
}

func lacks(t testing.TB, what string, err error) {
	t.Helper()
	if InCI() {
		t.Fatalf("CI needs %s: %v", what, err)
	}
	t.Skipf("needs %s: %v", what, err)
}

// packageFolder is where a test starts, before it changes folder.
var packageFolder, _ = os.Getwd()

// Root returns the folder of the repository.
func Root() string {
	for folder := packageFolder; ; folder = filepath.Dir(folder) {
		_, err := os.Stat(filepath.Join(folder, "go.mod"))
		if err == nil || folder == filepath.Dir(folder) {
			return folder
		}
	}
}

// Shared returns the path of a file in the folder "shared" beside the
// repository, which holds networks that may not be redistributed. A clone
// comes without them, so the test is skipped if the file is absent, in CI too.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s: %v", name, err)
	}
	return path
}

// Program returns the path of a program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		lacks(t, name, err)
	}
	return path
}

// Python returns the path of $SIMSTUDY_PYTHON, or of python3, which must have the given modules.
func Python(t testing.TB, modules ...string) string {
	t.Helper()
	python := Program(t, cmp.Or(os.Getenv("SIMSTUDY_PYTHON"), "python3"))
	for _, module := range modules {
		if err := exec.Command(python, "-c", "import "+module).Run(); err != nil {
			lacks(t, "the Python module "+module, err)
		}
	}
	return python
}

// R returns the path of $SIMSTUDY_RSCRIPT, or of Rscript, which must have the given packages.
func R(t testing.TB, packages ...string) string {
	t.Helper()
	rscript := Program(t, cmp.Or(os.Getenv("SIMSTUDY_RSCRIPT"), "Rscript"))
	for _, name := range packages {
		if err := exec.Command(rscript, "-e", "library("+name+")").Run(); err != nil {
			lacks(t, "the R package "+name, err)
		}
	}
	return rscript
}
