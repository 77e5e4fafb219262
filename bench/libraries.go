package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"time"

	"simstudy/design"
	"simstudy/internal/distance"
	"simstudy/internal/switching"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/stream"
)

const (
	pythonLibraries = "bench/peers/libraries.py"
	rLibraries      = "bench/peers/libraries.R"
)

// libraries times single jobs within this program, as the libraries are timed within theirs.
func (b *benchmark) libraries() {
	b.header("Against graph libraries", "Job", "simstudy", "Best library")
	for _, n := range []int{2000, 100_000} {
		b.generators(n)
		b.switches(n)
	}
	b.distances()
	b.structure()
	b.fixedMargins()
	b.twoSides()
}

func (b *benchmark) generators(n int) {
	const blocks = "blocks: 4, within: 5, between: 1, mean_degree: 10"
	for _, g := range [][2]string{
		{"preferential", "preferential, links: 5"},
		{"smallworld", "smallworld, neighbours: 10, rewire: 0.1"},
		{"geometric", "latent, mean_degree: 10"},
		{"dcsbm", "dcsbm, weights: pareto(3), " + blocks},
		{"mmsbm", "mmsbm, mixing: 0.2, " + blocks},
	} {
		label := fmt.Sprintf("A %s graph, n = %d", g[0], n)
		if b.wants(label) {
			draw := b.drawer(cell{n, "truth: {model: " + g[1] + "}"})
			seconds := secondsOf(func() { draw(func(g *network.Graph) { g.Edges() }) })
			b.compare(label, seconds, b.timings(nil, pythonLibraries, g[0], fmt.Sprint(n)))
		}
	}
}

func (b *benchmark) switches(n int) {
	label := fmt.Sprintf("As many switches as edges, n = %d", n)
	b.withGraph(label, cell{n, "truth: {model: er, mean_degree: 10}"}, func(g *network.Graph, file string) {
		var chain switching.Chain
		chain.Reset(switching.NewStart(g, false), nil, 1)
		seconds := secondsOf(func() { b.fail(chain.Run(context.Background(), g.EdgeCount())) })
		b.compare(label, seconds, b.timings(nil, pythonLibraries, "switches", fmt.Sprint(n), file))
	})
}

func (b *benchmark) distances() {
	const label = "All distances, n = 2000"
	b.withGraph(label, cell{2000, "truth: {model: er, mean_degree: 10}"}, func(g *network.Graph, file string) {
		var counter distance.Counter
		seconds := secondsOf(func() {
			_, err := counter.Count(context.Background(), g)
			b.fail(err)
		})
		b.compare(label, seconds, b.timings(nil, pythonLibraries, "distances", "2000", file))
	})
}

// structure has the size of the school faux.magnolia.high. The whole command is timed.
func (b *benchmark) structure() {
	const label, draws = "A draw of `structure`, n = 1461, mean degree 1.3", 2000
	b.withGraph(label, cell{1461, "truth: {model: er, mean_degree: 1.33}"}, func(_ *network.Graph, file string) {
		run := b.fresh(nil, b.write("structure.yaml", cell{1461, "truth: {model: er, mean_degree: 1.33}\nreplicates: 1\n" +
			fmt.Sprintf("tests: {test: structure, fit: er, calibration: pooled, draws: %d}", draws)}.design()), "--workers=1", "--no-report")
		b.compare(label, run.cpu/draws, b.timings(nil, rLibraries, "gof", "1461", file))
	})
}

func (b *benchmark) fixedMargins() {
	const label = "A draw with fixed margins, 300 × 500, mean degree 10"
	b.withGraph(label, cell{300, "graph: bipartite\ncolumns: 500\ntruth: {model: er, mean_degree: 10}"}, func(g *network.Graph, file string) {
		var chain switching.Chain
		var links []network.Edge
		start, sides := switching.NewStart(g, false), make([]int32, g.N())
		for column := g.Space().Rows; column < g.N(); column++ {
			sides[column] = 1
		}
		seconds := secondsOf(func() {
			chain.Reset(start, sides, uint64(time.Now().UnixNano()))
			b.fail(chain.Run(context.Background(), switching.Steps(g.Space(), float64(g.EdgeCount()))))
			links = chain.AppendLinks(links[:0])
		})
		b.compare(label, seconds, b.timings(nil, rLibraries, "curveball", "800", file))
	})
}

func (b *benchmark) twoSides() {
	b.header("The degree test, for each dyad, against an undirected graph", "Model", "Directed", "Bipartite")
	for _, model := range []string{"er, density: 0.1", "logistic, coef: [1], density: 0.1", "logistic, coef: [1], density: 0.003"} {
		if b.wants("dyad " + model) {
			// All three have about half a million dyads.
			body := "truth: {model: " + model + "}\ntests: degree"
			plain := b.costOf(cell{1000, body}).each
			directed, bipartite := b.costOf(cell{707, "graph: directed\n" + body}), b.costOf(cell{707, "graph: bipartite\ncolumns: 707\n" + body})
			b.row(model, ratio(directed.each/plain), ratio(bipartite.each/plain))
		}
	}
}

func (b *benchmark) compare(label string, seconds float64, peers timings) {
	b.row(label, duration(seconds), peers.best(false).against(seconds))
}

// drawer returns a function that visits a new graph of a cell on each call.
func (b *benchmark) drawer(c cell) func(visit func(*network.Graph)) {
	worker, err := newWorker(c)
	b.fail(err)
	replicate := uint64(0)
	return func(visit func(*network.Graph)) {
		if b.err != nil {
			return
		}
		replicate++
		b.fail(worker.Sample(context.Background(), []stream.Key{stream.New(replicate, "bench")}, func(_ int, d *sampler.Draw) error {
			visit(d.Graph)
			return nil
		}))
	}
}

func newWorker(c cell) (*sampler.Worker, error) {
	d, err := design.Parse([]byte(c.design()+"tests: degree"), "cell.yaml")
	if err != nil {
		return nil, err
	}
	truth, err := d.Truth("")
	if err != nil {
		return nil, err
	}
	source, err := sampler.New(context.Background(), truth, true)
	if err != nil {
		return nil, err
	}
	return source.NewWorker(), nil
}

// withGraph visits one graph of a cell and a file of its edges, if the row is wanted.
func (b *benchmark) withGraph(label string, c cell, visit func(g *network.Graph, file string)) {
	if !b.wants(label) {
		return
	}
	b.drawer(c)(func(g *network.Graph) {
		visit(g, filepath.Join(b.dir, b.writeWith("edges.csv", func(w io.Writer) {
			for _, e := range g.Links() {
				fmt.Fprintf(w, "%d,%d\n", e.From, e.To)
			}
		})))
	})
}

// secondsOf returns the mean time of a job in the best of three batches.
func secondsOf(job func()) float64 {
	best := math.Inf(1)
	for range 3 {
		start, count := time.Now(), 0.0
		for ; time.Since(start) < 200*time.Millisecond; count++ {
			job()
		}
		best = min(best, time.Since(start).Seconds()/count)
	}
	return best
}
