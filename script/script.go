// Package script runs a user's own R or Python code as a statistic or a model.
//
// Each worker keeps an interpreter, which gets graphs in binary batches on its standard input.
// It answers in marked lines on its standard output, so that the script may print there too.
package script

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"simstudy/internal/prose"
)

// Script is a file of code, as it was when it was read.
type Script struct {
	path     string
	source   []byte
	digest   string
	language *language
}

// mostBytes bounds a script, which may hold a pickled function with its data.
const mostBytes = 256 << 20

// IsFile reports whether a name is that of a file in one of the languages.
func IsFile(name string) bool { return languages[strings.ToLower(filepath.Ext(name))] != nil }

// Read reads a .py or .R file. It runs nothing.
func Read(path string) (*Script, error) {
	if !IsFile(path) {
		return nil, fmt.Errorf("%s is no script: its name must end in .py or .R", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	source, err := io.ReadAll(transform.NewReader(io.LimitReader(file, mostBytes+1), unicode.BOMOverride(transform.Nop)))
	if err == nil && (len(source) > mostBytes || slices.Contains(source, 0)) {
		err = fmt.Errorf("%s is not a text of at most %d MiB", path, mostBytes>>20)
	}
	s := &Script{path: path, source: source, language: languages[strings.ToLower(filepath.Ext(path))]}
	s.digest = fmt.Sprintf("%s:%x", s.language.name, sha256.Sum256(source))
	return s, err
}

// Name returns that of the file, without its extension.
func (s *Script) Name() string {
	return strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path))
}

// Args are passed to a script's function by name. Each is a float64, a bool or a string.
type Args map[string]any

// String writes each on a line: its name, a letter for its type, and its value.
func (a Args) String() string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(a)) {
		kind := map[reflect.Kind]string{reflect.Float64: "n", reflect.Bool: "b", reflect.String: "s"}[reflect.TypeOf(a[name]).Kind()]
		lines = append(lines, prose.OneLine(name)+"\t"+kind+prose.OneLine(fmt.Sprint(a[name])))
	}
	return strings.Join(lines, "\n")
}

func (s *Script) key(args Args) string { return fmt.Sprintf("script/1 %s args=%q", s.digest, args) }

// A language is how to start an interpreter, which then reads its worker from standard input.
type language struct {
	name, variable string
	programs       []string
	arguments      []string
	worker         string
	first          int32 // the number of the first node
}

var (
	//go:embed worker.py
	pythonWorker string
	//go:embed worker.R
	rWorker string
)

var languages = map[string]*language{
	".py": {
		name: "Python", variable: "SIMSTUDY_PYTHON", programs: []string{"python3", "python"}, worker: pythonWorker,
		arguments: []string{"-c", "import sys; read = sys.stdin.buffer.read; exec(read(int.from_bytes(read(4), 'little')))"},
	},
	".r": {
		name: "R", variable: "SIMSTUDY_RSCRIPT", programs: []string{"Rscript"}, worker: rWorker, first: 1,
		arguments: []string{"-e", "local({input=file('stdin','rb');eval(parse(text=rawToChar(readBin(input,'raw',readBin(input,'integer')))))})"},
	},
}

// program returns the path of the interpreter.
func (l *language) program() (string, error) {
	names := l.programs
	if os.Getenv(l.variable) != "" {
		names = []string{os.Getenv(l.variable)}
	}
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s was not found; install %s and put it on the PATH, or set %s to its path", prose.List(names, "or"), l.name, l.variable)
}
