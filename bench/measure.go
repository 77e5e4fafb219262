package main

import (
	"fmt"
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

// simstudy runs the program in the session's folder, with further environment variables.
func (s *session) simstudy(env []string, args ...string) usage {
	if s.err != nil {
		return usage{}
	}
	cmd := exec.Command(s.program, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), env...)
	var messages strings.Builder
	cmd.Stderr = &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		s.fail(fmt.Errorf("simstudy %s: %w\n%s", strings.Join(args, " "), err, &messages))
		return usage{}
	}
	state := cmd.ProcessState
	return usage{(state.UserTime() + state.SystemTime()).Seconds(), time.Since(start).Seconds(), peakMebibytes(state)}
}

// write puts a file in the session's folder, and returns its name.
func (s *session) write(name, text string) string {
	s.fail(os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
	return name
}

// fresh runs designs into an empty results folder.
func (s *session) fresh(env []string, args ...string) usage {
	s.fail(os.RemoveAll(filepath.Join(s.dir, "results")))
	return s.simstudy(env, append([]string{"run"}, args...)...)
}

// A cell is a design without its grid and replicates.
type cell struct {
	n    int
	body string
}

func (c cell) design() string { return fmt.Sprintf("grid: {n: [%d]}\n%s\n", c.n, c.body) }

// cost is a cell's CPU seconds on one core.
type cost struct{ setup, each, mebibytes float64 }

// costOf runs a cell with one replicate, and with enough to take about a second
// more. The difference includes saving, summarising and the tables. As for the
// peers, the best of a few runs counts.
func (s *session) costOf(c cell, env ...string) cost {
	const seconds, repeats = 0.6, 2
	design := s.write("cell.yaml", c.design())
	best := func(replicates, runs int) usage {
		least := usage{cpu: math.Inf(1)}
		for range runs {
			args := []string{design, "--workers=1", "--no-report", "--replicates=" + strconv.Itoa(replicates)}
			if c.n <= 100 {
				args = append(args, "--no-replicates-table")
			}
			if u := s.fresh(append(env, "GOMAXPROCS=1"), args...); u.cpu < least.cpu {
				least = u
			}
		}
		return least
	}
	setup, replicates := best(1, repeats), 1
	for extra := 0.0; s.err == nil && extra < seconds/2; extra = best(replicates, 1).cpu - setup.cpu {
		replicates = int(math.Ceil(float64(replicates) * min(20, seconds/max(extra, 1e-3))))
	}
	full := best(replicates, repeats)
	return cost{setup.cpu, (full.cpu - setup.cpu) / float64(replicates-1), full.mebibytes}
}

func (s *session) header(title string, columns ...string) {
	if s.err == nil {
		fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
	}
}

func (s *session) row(cells ...string) {
	if s.err == nil {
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
