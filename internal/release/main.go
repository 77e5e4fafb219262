// Release builds the archives of a release, and their checksums. From the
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
		name, archive, err := build(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// build returns the name and content of one target's archive.
func build(version, target string) (name string, archive []byte, err error) {
	system, processor, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, fmt.Errorf("a target is written like %s", allTargets[0])
	}
	scratch, err := os.MkdirTemp("", "simstudy-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // only a temporary folder
	program := "simstudy"
	if system == "windows" {
		program += ".exe"
	}
	env := []string{"GOOS=" + system, "GOARCH=" + processor, "GOAMD64=v1", "CGO_ENABLED=0"}
	linking := "-s -w -X simstudy/internal/version.release=" + version
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags", linking, "-o", filepath.Join(scratch, program), "./cmd/simstudy"); err != nil {
		return "", nil, err
	}
	files, err := bundledFiles(env)
	if err != nil {
		return "", nil, err
	}
	files = slices.Insert(files, 0, file{program, filepath.Join(scratch, program), 0o755})
	name = fmt.Sprintf("simstudy-%s-%s-%s", version, system, processor)
	if system == "windows" {
		archive, err = zipOf(name, files)
		return name + ".zip", archive, err
	}
	archive, err = tarOf(name, files)
	return name + ".tar.gz", archive, err
}

// bundledFiles returns the manual, the examples, and the licences of all that is linked in.
func bundledFiles(env []string) ([]file, error) {
	var files []file
	for _, pattern := range []string{"README.md", "CHANGELOG.md", "LICENSE", "docs/*.*", "examples/*/*.*", "examples/*/LICENSE"} {
		paths, _ := filepath.Glob(pattern) // only a malformed pattern fails
		for _, path := range paths {
			files = append(files, file{filepath.ToSlash(path), path, 0o644})
		}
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
			if licenceName.MatchString(entry.Name()) && !entry.IsDir() {
				files = append(files, file{"licences/" + module + "/" + entry.Name(), filepath.Join(dir, entry.Name()), 0o644})
			}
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
