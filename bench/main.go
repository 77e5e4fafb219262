// Command bench times the simstudy program beside other implementations, core
// for core and in one run, and prints Markdown tables. Run it from the top of
// the repository, on an idle machine:
//
//	go run ./bench -python path/to/python [SECTION...]
//
// The sections peers, kernels, libraries and scripts need the Python of the environment
// in bench/peers/environment.yml. The others are study, wide and commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

// A benchmark holds the settings of one run, and its first error. After an error nothing more is timed.
type benchmark struct {
	python       string
	only         *regexp.Regexp
	dir, program string
	err          error
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	b := new(benchmark)
	flag.StringVar(&b.python, "python", "python3", "the Python that has the peers' packages")
	only := flag.String("only", "", "time only the rows that match this regular expression")
	flag.Parse()
	if b.only, err = regexp.Compile(*only); err != nil {
		return err
	}
	sections := map[string]func(){
		"peers": b.againstPeers, "kernels": b.kernels, "libraries": b.libraries, "scripts": b.scripts,
		"study": b.study, "wide": b.wide, "commands": b.commands,
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"peers", "kernels", "libraries", "scripts", "study", "wide", "commands"}
	}
	k := slices.IndexFunc(names, func(name string) bool { return sections[name] == nil })
	if k >= 0 {
		return fmt.Errorf("%q is not one of peers, kernels, libraries, scripts, study, wide, commands", names[k])
	}
	if b.dir, err = os.MkdirTemp("", "simstudy-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	b.program = filepath.Join(b.dir, "simstudy.exe") // a name that every system will run
	if out, err := exec.Command("go", "build", "-o", b.program, "./cmd/simstudy").CombinedOutput(); err != nil {
		return fmt.Errorf("building simstudy: %w\n%s", err, out)
	}
	for _, name := range names {
		sections[name]()
	}
	return b.err
}

// wants reports whether to time a row.
func (b *benchmark) wants(label string) bool { return b.err == nil && b.only.MatchString(label) }

func (b *benchmark) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}
