package verdict

import (
	"cmp"
	"context"
	"fmt"
	"slices"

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
	Draws      int      // the most graphs to simulate; 0 gives asymptotic figures and no verdict
	Seed       uint64
	Alpha      float64 // the level of the verdict; 0.05 by default
	Workers    int     // by default, one for each processor; results do not depend on it
	// Progress, if set, is told the share of the work that is done, and the step under way.
	Progress func(share float64, step string)
}

// Test judges a network against a null. Graphs are drawn from the null as fitted
// to the network, and each is fitted and tested from scratch.
//
// A range of blocks is one null, which is rejected only if each number from
// ICL's choice upwards is. The rows of each are those of that number alone.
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
	if err != nil {
		return nil, err
	}
	t, _ := last.deciding()
	report, err := t.report(ctx)
	if err != nil {
		return nil, err
	}
	r := &Result{
		Network: net.Name, Format: net.Format, N: net.Graph.N(), Edges: net.Graph.EdgeCount(), read: net.String(),
		Isolated: t.net.Graph.N() - net.Graph.N(), Notices: slices.Concat(net.Notices, t.notices, report.Notices()),
		Null: report.Words, Coefficients: report.Coefficients, Seed: options.Seed, Alpha: options.Alpha,
		Blocks: t.verdict.Null.Blocks, P: t.verdict.P, Draws: t.verdict.Draws,
	}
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

// add appends the rows of a candidate.
func (r *Result) add(c *candidate) {
	t, _ := c.deciding()
	for _, row := range t.verdict.Rows {
		row.Blocks = cmp.Or(c.blocks, t.verdict.Null.Blocks)
		r.Rows = append(r.Rows, Row{Test: row.Name, Result: row.Result, Tail: row.Tail, MonteCarloP: row.MonteCarloP, NullZ: row.NullZ})
	}
	if c.blocks > 0 {
		r.Candidates = append(r.Candidates, Candidate{Blocks: c.blocks, ICL: c.icl, P: t.verdict.P, Draws: t.verdict.Draws, Isolated: t.net.Graph.N() - r.N})
	}
}
