package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simstudy/internal/testenv"
	"simstudy/internal/testkit"
)

// These tests set the program beside others: ergm, R's glm, networkx and LaTeX.

// The moments are those of all 32,768 graphs on six nodes, by their weights.
func TestTheExampleDrawsAMarkovGraph(t *testing.T) {
	testenv.Slow(t)
	t.Setenv("SIMSTUDY_RSCRIPT", testenv.R(t, "ergm"))
	t.Chdir(t.TempDir())
	const replicates = 400
	saveDesign(t, fmt.Sprintf("grid: {n: 6}\ntruth: {model: script, file: %q, args: {edges: -0.5, triangle: 0.6, twostar: -0.2}}\nh0: {model: er, p: 0.3}\ntests: degree",
		filepath.Join(testenv.Root(), "examples", "scripts", "markov.R")))
	simstudy(t, "sample", "d.yaml", "--replicates", fmt.Sprint("1..", replicates), "-o", "graphs.csv")
	means := numbersOf(succeeds(t, testenv.R(t), "-e", `e <- read.csv("graphs.csv", comment.char = "#")
		each <- sapply(split(e[2:3], e$graph), function(g) {
			a <- matrix(0, 6, 6); a[as.matrix(g)] <- 1; a <- a + t(a)
			c(nrow(g), sum(diag(a %*% a %*% a)) / 6, sum(choose(rowSums(a), 2)))
		}); cat(rowSums(each))`))
	for k, want := range [][2]float64{{4.79773, 1.80056}, {0.77704, 1.15475}, {6.12749, 5.12473}} {
		if math.Abs(means[k]/replicates-want[0]) > 3.5*want[1]/math.Sqrt(replicates) {
			t.Errorf("the mean of term %d is %g, want %g", k, means[k]/replicates, want[0])
		}
	}
}

func numbersOf(text string) (numbers []float64) {
	for field := range strings.FieldsSeq(text) {
		numbers = append(numbers, testkit.Must(strconv.ParseFloat(field, 64)))
	}
	return numbers
}

func TestSocialityAndOffsetMatchGLM(t *testing.T) {
	rscript, karate := testenv.R(t), filepath.Join(testenv.Root(), "examples", "karate")
	t.Chdir(t.TempDir())
	testkit.NoError(t, os.CopyFS(".", os.DirFS(karate)))
	want := numbersOf(succeeds(t, rscript, "-e", `e <- read.csv("edges.csv"); club <- read.csv("nodes.csv")$club
		pairs <- setNames(data.frame(t(combn(34, 2))), c("from", "to"))
		y <- paste(pairs$from, pairs$to) %in% paste(pmin(e[[1]], e[[2]]), pmax(e[[1]], e[[2]]))
		pairs$p <- plogis(-abs(pairs$from - pairs$to) / 10); write.csv(pairs, "offset.csv", row.names = FALSE)
		same <- club[pairs$from] == club[pairs$to]; ends <- outer(pairs$from, 1:34, "==") + outer(pairs$to, 1:34, "==")
		for (o in list(0 * y, qlogis(pairs$p))) cat(coef(summary(glm(y ~ 0 + I(same + 0) + ends, binomial, offset = o, epsilon = 1e-12)))[1, 1:2], "")`))
	for k, offset := range []string{"", "--offset offset.csv"} {
		var got struct {
			Coefficients []struct {
				Term          string
				Estimate      float64
				StandardError float64 `json:"se"`
			}
		}
		output := outputOf(t, "test edges.csv --nodes nodes.csv --covariates sociality,same(club) --draws 0 --format json %s", offset)
		testkit.NoError(t, json.Unmarshal(output.Bytes(), &got))
		club := got.Coefficients[len(got.Coefficients)-1]
		testkit.Close(t, club.Term, club.Estimate, want[2*k], 1e-5)
		testkit.Close(t, "its standard error", club.StandardError, want[2*k+1], 1e-5)
	}
}

// Each summary is compared over 30 graphs of 500 nodes from either program.
func TestGeneratorsMatchNetworkx(t *testing.T) {
	testenv.Slow(t)
	python := testenv.Python(t, "networkx", "pandas")
	const graphs, summaries = 30, 4
	for truth, theirs := range map[string]string{
		"smallworld, neighbours: 6, rewire: 0.2":            "nx.watts_strogatz_graph(500, 6, 0.2)",
		"preferential, links: 3":                            "nx.barabasi_albert_graph(500, 3, initial_graph=nx.complete_graph(4))",
		"latent, kernel: d < 0.06":                          "nx.random_geometric_graph(500, 0.06)",
		"latent, kernel: 0.5 * exp(-20 * d)":                "nx.soft_random_geometric_graph(500, 2, p_dist=lambda d: 0.5 * np.exp(-20 * d))",
		"dcsbm, probs: [[0.01]], weights: 2 * u":            "independent(0.01 * np.outer(*[2 * rng.random(500)] * 2))",
		"mmsbm, probs: [[0.05, 0], [0, 0.02]], mixing: 0.3": "independent((s := rng.dirichlet([0.3] * 2, 500)) @ np.diag([0.05, 0.02]) @ s.T)",
	} {
		t.Chdir(t.TempDir())
		saveDesign(t, "grid: {n: 500}\ntruth: {model: "+truth+"}\nh0: {model: er, p: 0.01}\ntests: degree")
		simstudy(t, "sample", "d.yaml", "--replicates", fmt.Sprint("1..", graphs), "-o", "graphs.parquet")
		all := numbersOf(succeeds(t, python, "-c", fmt.Sprintf(`
import random, networkx as nx, numpy as np, pandas as pd
random.seed(1)
rng = np.random.default_rng(1)
independent = lambda p: nx.from_numpy_array(np.triu(rng.random(p.shape) < p, 1))
ours = [nx.from_pandas_edgelist(e, "from", "to") for _, e in pd.read_parquet("graphs.parquet").groupby("graph")]
for g in ours + [%s for _ in ours]:
    degrees = np.array([d for _, d in g.degree])
    print(g.number_of_edges(), (degrees**2).sum(), degrees.max(), nx.transitivity(g))`, theirs)))
		for summary := range summaries {
			var columns [2][]float64
			for k := range 2 * graphs {
				columns[k/graphs] = append(columns[k/graphs], all[k*summaries+summary])
			}
			gap := stat.Mean(columns[0], nil) - stat.Mean(columns[1], nil)
			standardError := math.Sqrt((stat.Variance(columns[0], nil) + stat.Variance(columns[1], nil)) / graphs)
			if math.Abs(gap) > 4*standardError {
				t.Errorf("%s: summary %d differs by %g, with a standard error of %g", truth, summary, gap, standardError)
			}
		}
	}
}

func TestTheTableForAPaperCompiles(t *testing.T) {
	pdflatex, pdftotext := testenv.Program(t, "pdflatex"), testenv.Program(t, "pdftotext")
	t.Chdir(t.TempDir())
	saveDesign(t, `{replicates: 20, grid: {n: [20, 30], rho: [10^-1.5, 0.1], beta: {from: 1, to: 9}}, truth: {model: er, p: rho * beta}, h0: {model: er, p: rho},
		tests: [degree, {test: degree-variance, name: '\input{x} & 5% [a_b] 图'}]}`)
	simstudy(t, "run", "d.yaml", "--tables", "latex")
	testkit.NoError(t, os.WriteFile("paper.tex", []byte(`\documentclass{article}\usepackage{booktabs}\begin{document}\input{results/d/summary}\end{document}`), 0o644))
	log := succeeds(t, pdflatex, "-halt-on-error", "-interaction=nonstopmode", "paper.tex")
	text := succeeds(t, pdftotext, "paper.pdf", "-")
	if strings.Contains(log, "Overfull") || !strings.Contains(text, "input{x} & 5%") || !strings.Contains(text, "1.000") {
		t.Errorf("LaTeX says\n%s\nand the page has\n%s", log, text)
	}
}
