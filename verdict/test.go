package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"simstudy/gof"
	"simstudy/internal/kernel"
	"simstudy/internal/table"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// Options choose the null and the tests.
type Options struct {
	Null    Null     // [ER] by default
	Tests   []string // of [gof.Names]; by default, all that suit the null
	Motifs  []string // for the test "motif", in place of its default ones
	Draws   int      // the most graphs to simulate; 0 gives asymptotic figures and no verdict
	Seed    uint64
	Alpha   float64 // the level of the verdict; 0.05 by default
	Workers int     // by default, one for each processor; results do not depend on it
	// Progress, if set, is told the share of the work that is done, and the step under way.
	Progress func(share float64, step string)
}

// Test judges a network against a null. Graphs are drawn from the null as fitted
// to the network, and each is fitted and tested from scratch.
//
// With a range of blocks, the verdict and the rows of ICL's choice come from draws
// that each choose again. The rows of any other number are as if it had been fixed.
func Test(ctx context.Context, net *netfile.Network, options Options) (*Result, error) {
	if options.Alpha = cmp.Or(options.Alpha, 0.05); !(0 < options.Alpha && options.Alpha < 1) {
		return nil, fmt.Errorf("alpha is %g, but must be between 0 and 1", options.Alpha)
	}
	h, key, err := pose(net, options.Null, options.Seed)
	if err != nil {
		return nil, err
	}
	t := &trial{Options: options, hypothesis: h, draw: sampler.Draw{Key: key, Graph: net.Graph, Labels: h.labels}}
	r := &Result{
		Network: net.Name, Format: net.Format, N: net.Graph.N(), Edges: net.Graph.EdgeCount(),
		Notices: slices.Clone(net.Notices), Seed: options.Seed, Alpha: options.Alpha,
	}
	var v *gof.Verdict
	if h.method.MinBlocks < h.method.MaxBlocks {
		v, err = t.runRange(ctx, r)
	} else if v, err = t.run(ctx, h.method, 0, 1); err == nil {
		r.addRows(v, v.Null.Blocks)
	}
	if err != nil {
		return nil, err
	}
	r.Null, r.Blocks, r.P, r.Draws = h.words, v.Null.Blocks, v.P, v.Draws
	if r.Degrees, err = degreesUnder(ctx, net, v.Null); err != nil {
		return nil, err
	}
	if h.estimate == nil {
		r.noticeImpossible(net, v.Null.Probabilities)
	}
	r.Sentence = r.sentence()
	return r, nil
}

// trial is the work of one call of [Test].
type trial struct {
	Options
	*hypothesis
	draw sampler.Draw
}

func (t *trial) tests(method gof.Fit) ([]gof.Test, error) {
	names := t.Tests
	if len(names) == 0 {
		names = gof.SuitedTests(t.h0, method)
	}
	if t.Motifs != nil && !slices.Contains(names, "motif") {
		return nil, fmt.Errorf("motifs were chosen, but the test motif is not among %v", names)
	}
	var tests []gof.Test
	for k, name := range names {
		if slices.Contains(names[:k], name) {
			continue
		}
		options := gof.Options{Test: name, Fit: method}
		if name == "motif" {
			options.Motifs = t.Motifs
		}
		test, err := gof.New(options)
		if err == nil {
			_, err = test.Check(nil, t.h0)
		}
		if err != nil {
			return nil, fmt.Errorf("test %s: %w", name, err)
		}
		tests = append(tests, test)
	}
	return tests, nil
}

// run does one bootstrap, which takes the progress from one share to another.
func (t *trial) run(ctx context.Context, method gof.Fit, from, to float64) (*gof.Verdict, error) {
	tests, err := t.tests(method)
	if err != nil {
		return nil, err
	}
	m := gof.MonteCarlo{Fit: method, Tests: tests, Draws: t.Draws, Workers: t.Workers}
	if t.Progress != nil {
		suffix := ""
		if method != t.method {
			suffix = " with " + table.Count(method.MaxBlocks, "block")
		}
		m.Progress = func(done, total int) {
			t.Progress(from+(to-from)*float64(done)/float64(total), fmt.Sprintf("draw %d of %d%s", done, total, suffix))
		}
	}
	draw := t.draw
	return m.Run(ctx, &gof.Setting{Seed: t.Seed, H0: t.h0}, &draw)
}

// runRange adds the rows of each number of blocks, and returns the verdict of ICL's choice.
func (t *trial) runRange(ctx context.Context, r *Result) (chosen *gof.Verdict, err error) {
	if _, err := t.tests(t.method); err != nil {
		return nil, err
	}
	fitted, err := t.estimate(ctx, t.draw.Key)
	if err != nil {
		return nil, err
	}
	methods, work := make([]gof.Fit, len(fitted.Tried)), []float64{0}
	for k, f := range fitted.Tried {
		if methods[k] = t.method; f != fitted.Blocks {
			methods[k].MinBlocks, methods[k].MaxBlocks = f.K(), f.K()
		}
		work = append(work, work[k]+t.secondsPerDraw(methods[k]))
	}
	total := work[len(methods)]
	for k, f := range fitted.Tried {
		v, err := t.run(ctx, methods[k], work[k]/total, work[k+1]/total)
		if err != nil {
			return nil, err
		}
		if f == fitted.Blocks {
			chosen = v
		}
		r.addRows(v, f.K())
		r.Candidates = append(r.Candidates, Candidate{Blocks: f.K(), ICL: f.ICL, P: v.P, Draws: v.Draws})
	}
	return chosen, nil
}

// secondsPerDraw estimates the cost of a fit, to share out the progress.
func (t *trial) secondsPerDraw(method gof.Fit) float64 {
	const least = 1e-6
	test, err := gof.New(gof.Options{Test: "degree", Fit: method})
	if err != nil {
		return least
	}
	needs, _ := test.Check(nil, t.h0) // the run itself reports any error
	return max(least, needs.Seconds)
}

func (r *Result) addRows(v *gof.Verdict, blocks int) {
	for _, row := range v.Rows {
		row.Blocks = blocks
		r.Rows = append(r.Rows, Row{Test: row.Name, Result: row.Result, Tail: row.Tail, MonteCarloP: row.MonteCarloP, NullZ: row.NullZ})
	}
}

func degreesUnder(ctx context.Context, net *netfile.Network, null *gof.Null) (Degrees, error) {
	var moments model.DegreeMoments
	n := net.Graph.N()
	if null.Probabilities != nil {
		if err := moments.Compute(ctx, null.Probabilities); err != nil {
			return Degrees{}, err
		}
	} else {
		mean := math.NaN()
		if null.Graphon != nil {
			mean = float64(n-1) * null.Graphon.Density()
		}
		moments.Reset(n)
		kernel.Fill(moments.Mean, mean)
		kernel.Fill(moments.Variance, math.NaN())
	}
	for i, variance := range moments.Variance {
		moments.Variance[i] = math.Sqrt(variance)
	}
	return Degrees{Name: net.Nodes.Name, Observed: net.Graph.Degrees(), Expected: moments.Mean, SD: moments.Variance}, nil
}

// noticeImpossible reports edges that a specified model cannot produce, which no test need notice.
func (r *Result) noticeImpossible(net *netfile.Network, p model.Probabilities) {
	if p == nil {
		return
	}
	var impossible []network.Edge
	chances := make([]float64, 1024)
	for edges := range slices.Chunk(net.Graph.Edges(), len(chances)) {
		p.Pairs(edges, chances)
		for k, e := range edges {
			if chances[k] == 0 {
				impossible = append(impossible, e)
			}
		}
	}
	if len(impossible) > 0 {
		from, to := net.Nodes.Name(int(impossible[0].To)), net.Nodes.Name(int(impossible[0].From))
		r.Notices = append(r.Notices, fmt.Sprintf("whatever the tests say, the model is false: it gives probability 0 to %s of the network, such as %s to %s",
			table.Count(len(impossible), "edge"), table.Quote(from), table.Quote(to)))
	}
}
