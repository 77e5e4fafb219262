package verdict

import (
	"context"
	"math"
	"slices"

	"simstudy/gof"
	"simstudy/network/netfile"
	"simstudy/null"
)

// A candidate is one way for the null to be true: the null itself, or one number
// of blocks in its range. It is rejected only if it is so both on the network as
// read and on the network with the isolated nodes that the candidate implies.
type candidate struct {
	null   null.Null
	blocks int // in a range, else 0
	icl    float64

	observed          *observation // of the network as read
	missed            int          // isolated nodes
	asRead, completed *trial
}

// deciding returns the trial with the larger p-value, and the other if there is one.
func (c *candidate) deciding() (deciding, other *trial) {
	if c.completed != nil && c.completed.verdict.P > c.asRead.verdict.P {
		return c.completed, c.asRead
	}
	return c.asRead, c.completed
}

// observe fits the candidate's null to the network as read, unless that is done.
func (c *candidate) observe(ctx context.Context, net *netfile.Network, seed uint64) (_ *observation, err error) {
	if c.observed == nil {
		c.observed, err = observe(ctx, net, c.null, seed)
	}
	return c.observed, err
}

// judge runs the candidate's trials, as far as they can change its verdict, and returns its p-value.
func (c *candidate) judge(ctx context.Context, net *netfile.Network, options Options) (float64, error) {
	asRead, err := c.observe(ctx, net, options.Seed)
	if err != nil {
		return 0, err
	}
	completed, err := asRead.completed(ctx)
	if err != nil {
		return 0, err
	}
	c.missed = nodesOf(completed.net) - nodesOf(net)
	trials := 1 + min(1, c.missed)
	if c.asRead, err = runTrial(ctx, asRead, options.part(0, trials)); err != nil {
		return 0, err
	}
	if c.missed > 0 && c.asRead.verdict.P <= options.settledAbove() {
		if c.completed, err = runTrial(ctx, completed, options.part(1, trials)); err != nil {
			return 0, err
		}
	}
	deciding, _ := c.deciding()
	return deciding.verdict.P, nil
}

// settledAbove returns the p-value past which no larger one need be sought.
func (o Options) settledAbove() float64 {
	if o.wholeP {
		return 1
	}
	return o.Alpha
}

func nodesOf(net *netfile.Network) int { return net.Graph.Space().Nodes }

// part returns the options for the i-th of some equal parts of the work.
func (o Options) part(i, parts int) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(share float64, step string) { whole((float64(i)+share)/float64(parts), step) }
	}
	return o
}

// candidatesOf lists the candidates of a null, and those of them that may decide
// the verdict. The first of these is ICL's choice.
func candidatesOf(whole *observation) (all, deciding []*candidate) {
	blocks := whole.null.Describe().Blocks
	sized, isSized := whole.null.(null.Sized)
	if !isSized || !blocks.Several() || whole.fit.Reason != "" {
		all = []*candidate{{null: whole.null, icl: math.NaN(), observed: whole}}
		return all, all
	}
	decidingBlocks := gof.DecidingBlocks(whole.null.Describe(), whole.fit.Blocks)
	for k, score := range whole.fit.Scores {
		c := &candidate{null: sized.WithBlocks(blocks.Min + k), blocks: blocks.Min + k, icl: score}
		all = append(all, c)
		if slices.Contains(decidingBlocks, c.blocks) {
			deciding = append(deciding, c)
		}
	}
	return all, deciding
}

// judgeAll returns the candidate on which the verdict rests. Those that it does not need get no draws.
func judgeAll(ctx context.Context, net *netfile.Network, options Options, all, deciding []*candidate) (*candidate, error) {
	if options.Draws == 0 {
		deciding = deciding[:1]
	}
	best, err := gof.LargestP(len(deciding), options.settledAbove(), func(i int) (float64, error) {
		return deciding[i].judge(ctx, net, options.part(i, len(deciding)))
	})
	if err != nil {
		return nil, err
	}
	options.Draws = 0
	for _, c := range all {
		if c.asRead != nil {
			continue
		}
		asRead, err := c.observe(ctx, net, options.Seed)
		if err != nil {
			return nil, err
		}
		if c.asRead, err = runTrial(ctx, asRead, options); err != nil {
			return nil, err
		}
	}
	return deciding[best], nil
}
