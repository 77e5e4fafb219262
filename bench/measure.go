package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// usage is what one run of the program took.
type usage struct{ cpu, wall, mebibytes float64 }

// simstudy runs the program in the benchmark's folder, with further environment variables.
func (b *benchmark) simstudy(env []string, args ...string) usage {
	if b.err != nil {
		return usage{}
	}
	cmd := exec.Command(b.program, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), env...)
	var messages strings.Builder
	cmd.Stderr = &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.fail(fmt.Errorf("simstudy %s: %w\n%s", strings.Join(args, " "), err, &messages))
		return usage{}
	}
	state := cmd.ProcessState
	return usage{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), peakMebibytes(state)}
}

// write puts a file in the benchmark's folder, and returns its name.
func (b *benchmark) write(name, text string) string {
	return b.writeWith(name, func(w io.Writer) { fmt.Fprint(w, text) })
}

// writeWith streams a file, because a child's peak memory starts at this program's.
func (b *benchmark) writeWith(name string, write func(w io.Writer)) string {
	file, err := os.Create(filepath.Join(b.dir, name))
	b.fail(err)
	if err == nil {
		buffered := bufio.NewWriter(file)
		write(buffered)
		b.fail(errors.Join(buffered.Flush(), file.Close()))
	}
	return name
}

// fresh runs designs into an empty results folder.
func (b *benchmark) fresh(env []string, args ...string) usage {
	b.fail(os.RemoveAll(filepath.Join(b.dir, "results")))
	return b.simstudy(env, append([]string{"run"}, args...)...)
}

// A cell is a design without its grid and replicates.
type cell struct {
	n    int
	body string
}

func (c cell) design() string { return fmt.Sprintf("grid: {n: [%d]}\n%s\n", c.n, c.body) }

// cost is a cell's CPU seconds on one core.
type cost struct{ setup, each, mebibytes float64 }

// costOf runs a cell with one replicate, and with enough to take clearly
// longer. The difference includes saving, summarising and the tables. As for the
// peers, the best of a few runs counts.
func (b *benchmark) costOf(c cell, env ...string) cost {
	const seconds, repeats = 0.6, 2
	design := b.write("cell.yaml", c.design())
	best := func(replicates, runs int) usage {
		least := usage{cpu: math.Inf(1)}
		for range runs {
			args := []string{design, "--workers=1", "--no-report", "--replicates=" + strconv.Itoa(replicates)}
			if c.n <= 100 {
				args = append(args, "--no-replicates-table")
			}
			u := b.fresh(append(env, "GOMAXPROCS=1"), args...)
			if u.cpu < least.cpu {
				least = u
			}
		}
		return least
	}
	setup, replicates := best(1, repeats), 1
	for extra := 0.0; b.err == nil && extra < max(seconds, setup.cpu)/2; extra = best(replicates, 1).cpu - setup.cpu {
		replicates = int(math.Ceil(float64(replicates) * min(20, max(seconds, setup.cpu)/max(extra, 1e-3))))
	}
	full := best(replicates, repeats)
	graphs := replicates - 1
	if strings.Contains(c.body, "h0:") { // as many again give the size
		graphs *= 2
	}
	return cost{setup.cpu, (full.cpu - setup.cpu) / float64(graphs), full.mebibytes}
}

func (b *benchmark) header(title string, columns ...string) {
	if b.err == nil {
		fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	}
}

func (b *benchmark) row(cells ...string) {
	if b.err == nil {
		fmt.Println("| " + strings.Join(cells, " | ") + " |")
	}
}

// figures returns x to two or three significant digits.
func figures(x float64) string {
	return strconv.FormatFloat(x, 'f', max(0, 1-int(math.Floor(math.Log10(max(x, 0.1))))), 64)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return figures(1e6*seconds) + " µs"
	case seconds < 1:
		return figures(1e3*seconds) + " ms"
	default:
		return figures(seconds) + " s"
	}
}

func ratio(x float64) string { return figures(x) + "×" }

func memory(mebibytes float64) string { return fmt.Sprintf("%.0f MiB", mebibytes) }
