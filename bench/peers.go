package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// peersScript times the peers. Its path is from the top of the repository.
const peersScript = "bench/peers/peers.py"

// A workload is one of the peers' cells.
type workload struct {
	name          string // in the peers' script
	n             int
	rho, exponent float64
}

const (
	paperLogistic = "truth: {model: logistic, coef: [1, 1, 1], %[1]s}\nh0: {model: logistic, coef: [1, 1], %[1]s}\n"
	paperBlocks   = "model: sbm, proportions: [0.5, 0.5], probs: [[0.16, 0.2], [0.2, 0.25]], %[1]s"
	paperGraphon  = "truth: {" + paperBlocks + ", degree: 1.5 * u^0.5}\nh0: {" + paperBlocks + "}\n"
	fourBlocks    = "model: sbm, labels: fixed, proportions: [0.25, 0.25, 0.25, 0.25], " +
		"probs: [[0.45, 0.34, 0.82, 0.6], [0.34, 0.7, 0.98, 0.57], [0.82, 0.98, 0.03, 0.82], [0.6, 0.57, 0.82, 0.25]]"
	fiveMotifs = "{test: motif, motifs: [two-star, triangle, four-cycle, three-path, three-star]}"
)

// cell returns the workload's models with the given tests.
func (w workload) cell(models, tests string) cell {
	return cell{w.n, fmt.Sprintf(models, fmt.Sprintf("density: %v, scale: n^-%v", w.rho, w.exponent)) + "tests: [" + tests + "]"}
}

func (w workload) sampling() (label string, c cell) {
	label, models := "Independent edges", paperLogistic
	if w.name == "graphon" {
		label, models = "Graphon", paperGraphon
	}
	return fmt.Sprintf("%s, n = %d, density %.1g", label, w.n, w.rho*math.Pow(float64(w.n), -w.exponent)), w.cell(models, "degree")
}

func samplingWorkloads() (all []workload) {
	for _, name := range []string{"independent", "graphon"} {
		all = append(all, workload{name, 100, 0.1, 0}, workload{name, 1000, 0.1, 0}, workload{name, 10000, 0.1, 0},
			workload{name, 1000, math.Pow(10, -2.5), 0}, workload{name, 10000, 0.1, 0.8})
	}
	return all
}

// A timing is one line of the peers' script.
type timing struct {
	Peer   string
	Each   float64 `json:"cpu_s"`
	Design float64 `json:"design_cpu_s"`
	Setup  float64 `json:"setup_cpu_s"`
}

type timings []timing

// timePeers runs the named peers, or all of them.
func (b *benchmark) timePeers(w workload, env []string, peers ...string) timings {
	args := []string{peersScript, "-w", w.name, "-n", fmt.Sprint(w.n), "--rho", fmt.Sprint(w.rho), "--exponent", fmt.Sprint(w.exponent), "--batches", "3"}
	if peers != nil {
		args = append(append(args, "--peer"), peers...)
	}
	return b.timings(env, args...)
}

// timings runs a script in Python or R, and returns what it has timed.
func (b *benchmark) timings(env []string, args ...string) (all timings) {
	cmd := exec.Command(b.interpreterOf(args[0]), args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		b.fail(fmt.Errorf("timing the peers (-python must be in an environment with the packages of bench/peers/environment.yml): %w", err))
	}
	for line := range bytes.Lines(out) {
		var t timing
		b.fail(json.Unmarshal(line, &t))
		if t.Each > 0 {
			all = append(all, t)
		}
	}
	return all
}

// interpreterOf returns Python, or for a script in R the Rscript beside it.
func (b *benchmark) interpreterOf(script string) string {
	if filepath.Ext(script) == ".R" {
		return filepath.Join(filepath.Dir(b.python), "Rscript")
	}
	return b.python
}

// best returns the fastest of the peers that are hand-tuned numba, or of the libraries.
func (all timings) best(numba bool) timing {
	best := timing{Peer: "none", Each: math.NaN()}
	for _, t := range all {
		if strings.HasPrefix(t.Peer, "numba") == numba && !(t.Each > best.Each) {
			best = t
		}
	}
	return best
}

func (t timing) against(seconds float64) string {
	return fmt.Sprintf("**%s** (%s, %s)", ratio(t.Each/seconds), t.Peer, duration(t.Each))
}

func (b *benchmark) againstPeers() {
	b.header("Against the peers", "Per replicate", "simstudy", "Best hand-tuned numba", "Best library")
	compare := func(label string, seconds float64, peers timings) {
		b.row(label, duration(seconds), peers.best(true).against(seconds), peers.best(false).against(seconds))
	}
	for _, w := range samplingWorkloads() {
		label, c := w.sampling()
		if b.wants(label) {
			ours, peers := b.costOf(c), b.timePeers(w, nil)
			compare(label, ours.each, peers)
			if w.name == "independent" && w.n == 10000 {
				best := peers.best(true)
				b.row("… its set-up, once", duration(ours.setup), timing{Peer: best.Peer, Each: best.Design + best.Setup}.against(ours.setup), "")
			}
		}
	}
	// These peers leave out drawing the graph, so the cost of a cell without the test is taken off.
	const plugIn = "Plug-in test, n = 1000, density 0.1"
	if b.wants(plugIn) {
		w := workload{"plug-in", 1000, 0.1, 0}
		with, without := b.costOf(w.cell(paperLogistic, "{test: degree, fit: logistic}")), b.costOf(w.cell(paperLogistic, "degree"))
		compare(plugIn, with.each-without.each, b.timePeers(w, nil))
	}
	for kind, truth := range map[string]string{"block probabilities": fourBlocks, "a general matrix": "model: logistic, coef: [1], density: 0.5"} {
		label := "Five motifs, n = 800, " + kind
		if b.wants(label) {
			with := b.costOf(cell{800, "truth: {" + truth + "}\ntests: [" + fiveMotifs + "]"})
			without := b.costOf(cell{800, "truth: {" + truth + "}\ntests: [degree]"})
			compare(label, with.each-without.each, b.timePeers(workload{"motifs", 800, 0.1, 0}, nil, "numpy-f64", "numba-blas-f64"))
		}
	}
}

func (b *benchmark) kernels() {
	b.header("Other processors", "Per replicate", "AVX2", "Numba held to AVX2", "Plain Go", "NumPy")
	haswell := []string{"NUMBA_CPU_NAME=haswell", "NUMBA_CPU_FEATURES=+avx2,+fma,+bmi,+bmi2,+popcnt"}
	for _, w := range samplingWorkloads() {
		label, c := w.sampling()
		if w.n <= 1000 && b.wants(label) {
			avx2, plain := b.costOf(c, "SIMSTUDY_KERNEL=avx2").each, b.costOf(c, "SIMSTUDY_KERNEL=go").each
			peers := b.timePeers(w, haswell, "numba-simd", "numba-skip", "numpy-dense", "numpy-skip")
			b.row(label, duration(avx2), peers.best(true).against(avx2), duration(plain), peers.best(false).against(plain))
		}
	}
}
