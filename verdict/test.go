package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"simstudy/gof"
	"simstudy/internal/kernel"
	"simstudy/internal/prose"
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
		Notices: slices.Concat(net.Notices, h.notices), Seed: options.Seed, Alpha: options.Alpha, read: net.String(),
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
	if h.method.Method == "logistic" && v.Null.Reason == "" {
		fitted, err := h.estimate(ctx, key)
		if err != nil {
			return nil, err
		}
		r.Coefficients = fitted.Coefficients()
		r.Notices = append(r.Notices, noticeInfinite(r.Coefficients)...)
	}
	r.Sentence = r.sentence()
	return r, nil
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
			prose.Count(len(impossible), "edge"), prose.Quote(from), prose.Quote(to)))
	}
}
