package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"simstudy/internal/testenv"
)

// TestMain puts this test binary on the PATH as "simstudy".
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"simstudy": main})
}

// TestScripts runs the sessions in testdata/script. In them, $REPO is the repository's folder.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", testenv.Root())
			return nil
		},
	})
}
