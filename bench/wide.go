package main

import (
	"fmt"
	"io"
	"strings"
)

func (b *benchmark) study() {
	b.header("Whole studies, with tables and figures", "Study", "CPU, one worker", "Wall, two workers", "Speed-up", "Memory")
	_, oneCell := workload{"independent", 1000, 0.1, 0}.sampling()
	for _, study := range [][2]string{
		{"`paper`", "paper"},
		{"One cell of 200,000 replicates, n = 1000", b.write("one.yaml", oneCell.design()+"replicates: 200000")},
		{"One cell of 10 million replicates, n = 20", b.write("long.yaml", "grid: {n: [20]}\ntruth: {model: er, p: 0.2}\ntests: [degree]\nreplicates: 1e7")},
		{"10,000 cells of 1,000 replicates, n = 21 to 120", b.write("many.yaml",
			"grid: {n: {from: 21, to: 120, step: 1}, p: {from: 0.005, to: 0.5, step: 0.005}}\ntruth: {model: er, p: p}\ntests: [degree]")},
		{"`slides`", "slides"},
		{"`showcase`", "showcase"},
	} {
		if b.wants(study[0]) {
			one, two := b.fresh([]string{"GOMAXPROCS=1"}, study[1], "--workers=1"), b.fresh(nil, study[1], "--workers=2")
			b.row(study[0], duration(one.cpu), duration(two.wall), fmt.Sprintf("%.2f×", one.wall/two.wall), memory(two.mebibytes))
		}
	}
}

// writeMatrix writes the rows of a symmetric matrix with a strong diagonal, each between the given brackets.
func writeMatrix(w io.Writer, size int, open, end string) {
	for i := range size {
		separator := open
		for j := range size {
			fmt.Fprintf(w, "%s%.4f", separator, 0.01+0.001*float64(i*j%7)+0.05/float64(1+max(i-j, j-i)))
			separator = ","
		}
		fmt.Fprint(w, end)
	}
}

func (b *benchmark) wide() {
	var blocks strings.Builder
	writeMatrix(&blocks, 50, "[", "],")
	models := [][2]string{
		{"er", "model: er, p: 0.5"},
		{"50 blocks", "model: sbm, probs: [" + blocks.String() + "]"},
		{"heavy tails", "model: edd, degree: 'min(2, u^-0.45)'"},
		{"graphon", "model: graphon, phi: '1 + exp(-4 * abs(u - v))'"},
		{"her", "model: her, p: " + b.writeWith("matrix.csv", func(w io.Writer) { writeMatrix(w, 2000, "", "\n") })},
		{"8 covariates", "model: logistic, coef: [0.3, 0.3, 0.3, 0.3, -0.3, -0.3, -0.3, -0.3]"},
	}
	densities := []string{"1e-6", "1e-4", "0.003", "0.01", "0.03", "0.1", "0.9"}
	b.header("The degree test at n = 2000, by density", append([]string{"Per replicate"}, densities...)...)
	for _, m := range models {
		cells := []string{m[0]}
		if b.wants(m[0]) {
			for _, density := range densities {
				if density == "0.9" && m[0] != "er" && m[0] != "8 covariates" { // a probability would pass 1
					cells = append(cells, "")
					continue
				}
				cells = append(cells, duration(b.costOf(cell{2000, "truth: {" + m[1] + ", density: " + density + "}\ntests: [degree]"}).each))
			}
			b.row(cells...)
		}
	}

	b.header("Large sparse graphs, mean degree 10", "Model", "Set-up and first replicate", "Per replicate", "Memory")
	for _, m := range []struct {
		label, model string
		n            int
	}{
		{"er", models[0][1], 1e6}, {"50 blocks", models[1][1], 1e6}, {"edd, degree (u + 1e-5)^-0.5", "model: edd, degree: (u + 1e-5)^-0.5", 1e6},
		{"graphon", models[3][1], 1e6}, {"logistic", "model: logistic, coef: [1, 1]", 50_000},
	} {
		label := fmt.Sprintf("%s, n = %d", m.label, m.n)
		if b.wants(label) {
			c := b.costOf(cell{m.n, "truth: {" + m.model + ", density: 10 / n}\ntests: [degree]"})
			b.row(label, duration(c.setup), duration(c.each), memory(c.mebibytes))
		}
	}
	b.testsAndFits()
}

func (b *benchmark) testsAndFits() {
	const blocks = "model: sbm, probs: [[8, 5, 1, 1], [5, 1, 1, 1], [1, 1, 8, 5], [1, 1, 5, 1]]"
	b.header("Tests and fits, with the drawing", "Per replicate", "n = 200, density 0.2", "n = 2000, density 0.2", "n = 2000, density 0.005")
	for _, test := range []string{
		"degree-variance", "degree, fit: logistic", "degree, fit: mle", "degree, fit: spectral", "degree, fit: vem",
		"motif", "motif, fit: logistic", "motif, fit: mle", "motif, fit: motif", "spectral, fit: mle, calibration: asymptotic", "sgnq", "subgraph-density",
	} {
		cells, truth := []string{"`" + test + "`"}, blocks
		if b.wants(test) {
			if strings.HasSuffix(test, "logistic") {
				truth = "model: logistic, coef: [1, 1]"
			}
			for _, size := range [][2]float64{{200, 0.2}, {2000, 0.2}, {2000, 0.005}} {
				body := fmt.Sprintf("truth: {%s, density: %v}\ntests: [{test: %s}]", truth, size[1], test)
				cells = append(cells, duration(b.costOf(cell{int(size[0]), body}).each))
			}
			b.row(cells...)
		}
	}
}

func (b *benchmark) commands() {
	b.header("Commands, on all cores", "Command", "Wall", "Memory")
	b.write("blocks.yaml", "grid: {n: [500]}\ntruth: {model: sbm, probs: [[0.06, 0.01], [0.01, 0.03]], degree: 0.5 + u}\ntests: [degree]")
	b.write("huge.yaml", "grid: {n: [1e6]}\ntruth: {model: er, p: 20 / n}\ntests: [degree]")
	var nodes strings.Builder
	nodes.WriteString("id,group,age\n")
	for i := 1; i <= 500; i++ {
		fmt.Fprintf(&nodes, "%d,%d,%g\n", i, i%5, 20+float64(i*i%997)/20)
	}
	b.write("nodes.csv", nodes.String())
	for _, command := range []string{
		"--version", "plan paper", "run eg-power --shard 1/2 -o shards", "run eg-power --shard 2/2 -o shards", "merge shards/eg-power",
		"report shards/eg-power", "solve eg-power --for beta", "sample blocks.yaml -o n500.csv", "test n500.csv", "test n500.csv --h0 sbm --blocks 3",
		"test n500.csv --nodes nodes.csv --covariates levels(group)", "test n500.csv --nodes nodes.csv --covariates absdiff(age)",
		"test n500.csv --h0 degrees", "explain n500.csv --nodes nodes.csv", "reveal n500.csv --missing sum(?)",
		"fit n500.csv --h0 sbm --blocks 1..8", "sample huge.yaml -o ten-million.csv", "test ten-million.csv --tests degree-variance --draws 0",
	} {
		u := b.simstudy(nil, strings.Fields(command)...)
		if b.wants(command) {
			b.row("`"+command+"`", duration(u.wall), memory(u.mebibytes))
		}
	}
}
