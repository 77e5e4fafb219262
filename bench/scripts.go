package main

import (
	"fmt"
	"path/filepath"
)

// scripts times a study of the largest degree, which is written in each language. CPU times include the interpreters'.
func (b *benchmark) scripts() {
	b.header("A script's statistic, mean degree 10", "Language", "Overhead for a graph, n = 100", "A replicate, n = 1000", "Plain loop", "Two workers")
	for _, language := range [][3]string{
		{"Python", ".py", "def statistic(graph, null):\n    return {'p_value': 1 / graph.degrees.max()}"},
		{"R", ".R", "statistic <- function(graph, null) c(p_value = 1 / max(graph$degrees))"},
	} {
		if !b.wants(language[0]) {
			continue
		}
		script := b.write("largest"+language[1], language[2])
		interpreter, err := filepath.Abs(b.interpreterOf(script))
		b.fail(err)
		env := []string{"SIMSTUDY_PYTHON=" + interpreter, "SIMSTUDY_RSCRIPT=" + interpreter}
		of := func(n int, test string) cell { return cell{n, "truth: {model: er, mean_degree: 10}\ntests: " + test} }
		overhead := b.costOf(of(100, script), env...).each - b.costOf(of(100, "degree")).each
		large := b.costOf(of(1000, script), env...).each
		loop := b.timings(nil, "bench/peers/loop"+language[1], "1000", "0.01").best(false)
		design := b.write("script.yaml", of(1000, script).design()+fmt.Sprint("replicates: ", int(10/large)))
		one, two := b.fresh(env, design, "--workers=1", "--no-report"), b.fresh(env, design, "--workers=2", "--no-report")
		b.row(language[0], duration(overhead), duration(large), loop.against(large), ratio(one.wall/two.wall))
	}
}
