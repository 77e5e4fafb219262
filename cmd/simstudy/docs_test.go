package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"simstudy/design"
	"simstudy/internal/testenv"
)

var (
	codeBlock  = regexp.MustCompile("(?ms)^```(yaml|python|r|console)\r?\n(.*?)^```")
	fileHeader = regexp.MustCompile(`^# ([\w.-]+\.(?:yaml|py|R))\r?\n`)
	prompt     = regexp.MustCompile(`(?m)^\$ `)
	gridKey    = regexp.MustCompile(`(?m)^grid:`)
)

// TestDocs follows each page of the manual in a folder of its own, which holds
// a copy of examples/. A block that starts with "# NAME.yaml", .py or .R is saved
// under that name, and must be valid if it is a design. In a console block, each
// line that starts with "$ " must succeed, and print what is shown below it, if anything is.
func TestDocs(t *testing.T) {
	testenv.Slow(t)
	bash := testenv.Program(t, "bash")
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(testenv.Root(), "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			dir := t.TempDir()
			if err := cmp.Or(err, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(testenv.Root(), "examples")))); err != nil {
				t.Fatal(err)
			}
			followPage(t, bash, dir, codeBlock.FindAllStringSubmatch(string(text), -1))
		})
	}
}

func followPage(t *testing.T, bash, dir string, blocks [][]string) {
	designs := map[string]bool{}
	save := func(text string) {
		if header := fileHeader.FindStringSubmatch(text); header != nil {
			path := filepath.Join(dir, header[1])
			designs[path] = gridKey.MatchString(text)
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	for i := range blocks { // a page may use a file before it shows it
		save(blocks[len(blocks)-1-i][2])
	}
	for _, block := range blocks {
		if block[1] != "console" {
			save(block[2])
			continue
		}
		for _, step := range prompt.Split(block[2], -1)[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			var messages strings.Builder
			command := exec.CommandContext(t.Context(), bash, "-o", "pipefail", "-c", line)
			command.Dir, command.Stderr = dir, &messages
			if output, err := command.Output(); err != nil || shown != "" && string(output) != shown {
				t.Fatalf("$ %s\n%s%s%v", line, output, &messages, err)
			}
		}
	}
	for path, isDesign := range designs { // last, as commands may write their data files
		if !isDesign {
			continue
		}
		loaded, err := design.Load(path)
		if err == nil {
			_, err = loaded[0].Study()
		}
		if err != nil {
			t.Error(err)
		}
	}
}
