package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"simstudy/internal/prose"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/statistic"
)

// Options choose the null and the tests.
type Options struct {
	Null null.Null // [null.ER] by default
	// Tests name built-in statistics, and Statistics are others. Without either, all that suit the null are run.
	Tests      []string
	Statistics []statistic.Statistic
	Motifs     []string // for the test "motif", in place of its default ones
	Terms      []string // for the test "score", which they add to the usual ones
	Draws      int      // the most graphs to simulate; 0 gives asymptotic figures and no verdict
	// AllDraws makes them all even for a clear rejection, however costly they are.
	AllDraws bool
	Seed     uint64
	Alpha    float64 // the level of the verdict; 0.05 by default
	Workers  int     // by default, one for each processor; results do not depend on it
	// Progress, if set, is told the share of the work that is done, and the step under way.
	Progress func(share float64, step string)
	// Forecast, if set, is told before each series of draws the fewest and the most seconds that it should take.
	Forecast func(least, most float64)

	wholeP bool // the p-value will be combined with others, so its size matters even above Alpha
}

// Test judges a network against a null. Graphs are drawn from the null as fitted
// to the network, and each is fitted and tested from scratch.
//
// A range of blocks is one null, which is rejected only if each number from
// ICL's choice upwards is. The rows of each are those of that number alone.
//
// If ctx ends during the draws, Test returns the rows so far, and no verdict, with the error.
func Test(ctx context.Context, net *netfile.Network, options Options) (*Result, error) {
	options.Alpha = cmp.Or(options.Alpha, 0.05)
	if !(0 < options.Alpha && options.Alpha < 1) {
		return nil, fmt.Errorf("alpha is %g, but must be between 0 and 1", options.Alpha)
	}
	whole, err := observe(ctx, net, options.Null, options.Seed)
	if err != nil {
		return nil, err
	}
	all, deciding := candidatesOf(whole)
	last, err := judgeAll(ctx, net, options, all, deciding)
	if err != nil && ctx.Err() != nil {
		return partialResult(whole, options, all), err
	}
	if err != nil {
		return nil, err
	}
	t, _ := last.deciding()
	report, err := t.report(ctx)
	if err != nil {
		return nil, err
	}
	r := newResult(whole, options)
	r.Isolated, r.Notices = nodesOf(t.net)-r.N, slices.Concat(net.Notices, t.notices, report.Notices())
	r.Null, r.Coefficients = report.Words, report.Coefficients
	r.Graph, r.Nodes, r.Labels = t.net.Graph, t.net.Nodes, t.verdict.Null.Estimated.Blocks
	r.Blocks, r.P, r.Draws = t.verdict.Null.Blocks, t.verdict.P, t.verdict.Draws
	if len(all) > 1 {
		r.Null, r.Blocks, r.ChosenBlocks = whole.words(), last.blocks, deciding[0].blocks
	}
	for _, c := range all {
		r.add(c)
	}
	if last.missed > 0 {
		r.Notices = append(r.Notices, noticeIsolated(net, last.missed, "the network is rejected only if it is both without them and with them"))
	}
	if r.Degrees, err = t.degrees(ctx); err != nil {
		return nil, err
	}
	return r, r.conclude(ctx, deciding[0], last)
}

func newResult(o *observation, options Options) *Result {
	return &Result{
		Network: o.net.Name, Format: o.net.Format, Space: o.net.Graph.Space(), N: nodesOf(o.net), Edges: o.net.Graph.EdgeCount(), read: o.net.String(),
		Chooser: cmp.Or(o.null.Describe().Chooser, "ICL"),
		Notices: o.net.Notices, Null: o.words(), Seed: options.Seed, Alpha: options.Alpha, Outcome: None, P: math.NaN(),
	}
}

// partialResult returns the rows of the candidates that were reached, or nil if none was.
func partialResult(whole *observation, options Options, all []*candidate) *Result {
	var latest *trial
	r := newResult(whole, options)
	for _, c := range all {
		if c.asRead != nil {
			r.add(c)
			latest = cmp.Or(c.completed, c.asRead)
		}
	}
	if latest == nil {
		return nil
	}
	r.Blocks, r.Draws = latest.verdict.Null.Blocks, latest.verdict.Draws
	r.Sentence = fmt.Sprintf("No verdict: stopped after %s.", prose.Count(r.Draws, "draw"))
	if r.Draws > 0 {
		r.Sentence += fmt.Sprintf(" So far p = %s.", formatP(latest.verdict.P))
	}
	return r
}

// add appends the rows of a candidate.
func (r *Result) add(c *candidate) {
	t, _ := c.deciding()
	for _, row := range t.verdict.Rows {
		row.Blocks = cmp.Or(c.blocks, t.verdict.Null.Blocks)
		r.Rows = append(r.Rows, Row{Test: row.Name, Result: row.Result, Tail: row.Tail, MonteCarloP: row.MonteCarloP, NullZ: row.NullZ, Band: row.Band})
	}
	if c.blocks > 0 {
		r.Candidates = append(r.Candidates, Candidate{Blocks: c.blocks, ICL: c.icl, P: t.verdict.P, Draws: t.verdict.Draws, Isolated: nodesOf(t.net) - r.N})
	}
}
