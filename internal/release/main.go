// Release builds the archives and Python wheels of a release, and their checksums. From the
// repository's folder:
//
//	go run ./internal/release [-version v1.2.3] [-o dist] [OS/ARCH...]
//
// Without targets, it builds for Linux, macOS and Windows, on amd64 and arm64.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the release's `name` (default: from git describe)")
	folder := flag.String("o", "dist", "the `folder` to write to")
	flag.Parse()
	targets := allTargets
	if flag.NArg() > 0 {
		targets = flag.Args()
	}
	if err := release(*folder, *version, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(folder, version string, targets []string) (err error) {
	if version == "" {
		if version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("%w; give -version", err)
		}
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		packages, err := build(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		for _, p := range packages {
			if err := os.WriteFile(filepath.Join(folder, p.name), p.content, p.mode); err != nil {
				return err
			}
			fmt.Println(filepath.Join(folder, p.name))
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(p.content), p.name)
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// build returns one target's archive and wheel.
func build(version, target string) ([]file, error) {
	system, processor, _ := strings.Cut(target, "/")
	if wheelPlatforms[target] == "" {
		return nil, fmt.Errorf("the targets are %s", strings.Join(allTargets, ", "))
	}
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "GOAMD64=v1", "CGO_ENABLED=0"}
	program, archiveOf, ending := file{name: "simstudy", mode: 0o755}, tarOf, ".tar.gz"
	if system == "windows" {
		program.name, archiveOf, ending = "simstudy.exe", zipOf, ".zip"
	}
	var err error
	if program.content, err = compile(version, env); err != nil {
		return nil, err
	}
	licences, err := licenceFiles(env)
	if err != nil {
		return nil, err
	}
	manual, err := filesMatching(".", "README.md", "CHANGELOG.md", "docs/*.*", "examples/*/*.*", "examples/*/LICENSE")
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("simstudy-%s-%s-%s", version, system, processor)
	archive, err := archiveOf(name, slices.Concat([]file{program}, manual, licences))
	if err != nil {
		return nil, err
	}
	wheelName, wheel, err := wheelOf(version, target, program, licences)
	return []file{{name + ending, archive, 0o644}, {wheelName, wheel, 0o644}}, err
}

func compile(version string, env []string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "simstudy-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // only a temporary folder
	linking, program := "-s -w -X simstudy/internal/version.release="+version, filepath.Join(scratch, "program")
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags", linking, "-o", program, "./cmd/simstudy"); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// filesMatching reads files under a folder, and names them by their paths from it.
func filesMatching(folder string, patterns ...string) (files []file, err error) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(folder), pattern) // only a malformed pattern fails
		for _, name := range names {
			content, err := os.ReadFile(filepath.Join(folder, name))
			if err != nil {
				return nil, err
			}
			files = append(files, file{name, content, 0o644})
		}
	}
	return files, nil
}

// licenceFiles returns the project's licence, and those of all that is linked in.
func licenceFiles(env []string) ([]file, error) {
	files, err := filesMatching(".", "LICENSE")
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := output(env, "go", "list", "-deps", "-f", format, "./cmd/simstudy")
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !licenceName.MatchString(entry.Name()) || entry.IsDir() {
				continue
			}
			content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			files = append(files, file{"licences/" + module + "/" + entry.Name(), content, 0o644})
		}
	}
	return files, nil
}

var licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// output runs a program with some more environment, and returns what it prints.
func output(env []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
