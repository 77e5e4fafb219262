package main

import (
	"fmt"
	"strings"
)

func (s *session) study() {
	s.header("Whole studies, with tables and figures", "Study", "CPU, one worker", "Wall, two workers", "Speed-up", "Memory")
	_, oneCell := workload{"W1", 1000, 0.1, 0}.sampling()
	for _, study := range [][2]string{
		{"`paper`", "paper"},
		{"One cell of 200,000 replicates, n = 1000", s.write("one.yaml", oneCell.design()+"replicates: 200000")},
		{"One cell of 10 million replicates, n = 20", s.write("long.yaml", "grid: {n: [20]}\ntruth: {model: er, p: 0.2}\ntests: [degree]\nreplicates: 1e7")},
		{"10,000 cells of 1,000 replicates, n = 21 to 120", s.write("many.yaml",
			"grid: {n: {from: 21, to: 120, step: 1}, p: {from: 0.005, to: 0.5, step: 0.005}}\ntruth: {model: er, p: p}\ntests: [degree]")},
		{"`slides`", "slides"},
	} {
		if s.wants(study[0]) {
			one, two := s.fresh([]string{"GOMAXPROCS=1"}, study[1], "--workers=1"), s.fresh(nil, study[1], "--workers=2")
			s.row(study[0], duration(one.cpu), duration(two.wall), fmt.Sprintf("%.2f×", one.wall/two.wall), memory(two.mebibytes))
		}
	}
}

// matrix returns the rows of a symmetric matrix with a strong diagonal, each between the given brackets.
func matrix(size int, open, end string) string {
	var text strings.Builder
	for i := range size {
		text.WriteString(open)
		for j := range size {
			fmt.Fprintf(&text, "%.4f%s", 0.01+0.001*float64(i*j%7)+0.05/float64(1+max(i-j, j-i)), map[bool]string{true: end, false: ","}[j == size-1])
		}
	}
	return text.String()
}

func (s *session) wide() {
	models := [][2]string{
		{"er", "model: er, p: 0.5"},
		{"50 blocks", "model: sbm, probs: [" + matrix(50, "[", "],") + "]"},
		{"heavy tails", "model: edd, degree: 'min(2, u^-0.45)'"},
		{"graphon", "model: graphon, phi: '1 + exp(-4 * abs(u - v))'"},
		{"her", "model: her, p: " + s.write("matrix.csv", matrix(2000, "", "\n"))},
		{"8 covariates", "model: logistic, coef: [0.3, 0.3, 0.3, 0.3, -0.3, -0.3, -0.3, -0.3]"},
	}
	densities := []string{"1e-6", "1e-4", "0.003", "0.01", "0.03", "0.1", "0.9"}
	s.header("The degree test at n = 2000, by density", append([]string{"Per replicate"}, densities...)...)
	for _, m := range models {
		if cells := []string{m[0]}; s.wants(m[0]) {
			for _, density := range densities {
				if density == "0.9" && m[0] != "er" && m[0] != "8 covariates" { // a probability would pass 1
					cells = append(cells, "")
					continue
				}
				cells = append(cells, duration(s.costOf(cell{2000, "truth: {" + m[1] + ", density: " + density + "}\ntests: [degree]"}).each))
			}
			s.row(cells...)
		}
	}

	s.header("Large sparse graphs, mean degree 10", "Model", "Set-up and first replicate", "Per replicate", "Memory")
	for _, m := range []struct {
		label, model string
		n            int
	}{
		{"er", models[0][1], 1e6}, {"50 blocks", models[1][1], 1e6}, {"edd, degree (u + 1e-5)^-0.5", "model: edd, degree: (u + 1e-5)^-0.5", 1e6},
		{"graphon", models[3][1], 1e6}, {"logistic", "model: logistic, coef: [1, 1]", 50_000},
	} {
		if label := fmt.Sprintf("%s, n = %d", m.label, m.n); s.wants(label) {
			c := s.costOf(cell{m.n, "truth: {" + m.model + ", density: 10 / n}\ntests: [degree]"})
			s.row(label, duration(c.setup), duration(c.each), memory(c.mebibytes))
		}
	}
	s.testsAndFits()
}

func (s *session) testsAndFits() {
	const blocks = "model: sbm, probs: [[8, 5, 1, 1], [5, 1, 1, 1], [1, 1, 8, 5], [1, 1, 5, 1]]"
	s.header("Tests and fits, with the drawing", "Per replicate", "n = 200, density 0.2", "n = 2000, density 0.2", "n = 2000, density 0.005")
	for _, test := range []string{
		"degree-variance", "degree, fit: logistic", "degree, fit: mle", "degree, fit: spectral", "degree, fit: vem",
		"motif", "motif, fit: logistic", "motif, fit: mle", "motif, fit: motif", "spectral, fit: mle", "sgnq", "subgraph-density",
	} {
		if cells, truth := []string{"`" + test + "`"}, blocks; s.wants(test) {
			if strings.HasSuffix(test, "logistic") {
				truth = "model: logistic, coef: [1, 1]"
			}
			for _, size := range [][2]float64{{200, 0.2}, {2000, 0.2}, {2000, 0.005}} {
				body := fmt.Sprintf("truth: {%s, density: %v}\ntests: [{test: %s}]", truth, size[1], test)
				cells = append(cells, duration(s.costOf(cell{int(size[0]), body}).each))
			}
			s.row(cells...)
		}
	}
}

func (s *session) commands() {
	s.header("Commands, on all cores", "Command", "Wall", "Memory")
	s.write("blocks.yaml", "grid: {n: [500]}\ntruth: {model: sbm, probs: [[0.06, 0.01], [0.01, 0.03]], degree: 0.5 + u}\ntests: [degree]")
	s.write("huge.yaml", "grid: {n: [1e6]}\ntruth: {model: er, p: 20 / n}\ntests: [degree]")
	for _, command := range []string{
		"--version", "plan paper", "run eg-power --shard 1/2 -o shards", "run eg-power --shard 2/2 -o shards", "merge shards/eg-power",
		"report shards/eg-power", "solve eg-power --for beta", "sample blocks.yaml -o n500.csv", "test n500.csv", "test n500.csv --h0 sbm --blocks 3",
		"fit n500.csv --h0 sbm --blocks 1..8", "sample huge.yaml -o ten-million.csv", "test ten-million.csv --tests degree-variance --draws 0",
	} {
		u := s.simstudy(nil, strings.Fields(command)...)
		if s.wants(command) {
			s.row("`"+command+"`", duration(u.wall), memory(u.mebibytes))
		}
	}
}
