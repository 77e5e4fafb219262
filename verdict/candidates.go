package verdict

import (
	"context"
	"math"
	"slices"

	"simstudy/gof"
	"simstudy/network/netfile"
)

// A candidate is one way for the null to be true: the null itself, or one number
// of blocks in its range. It is rejected only if it is so both on the network as
// read and on the network with the isolated nodes that the candidate implies.
type candidate struct {
	null   Null
	blocks int // in a range, else 0
	icl    float64

	missed            int // isolated nodes
	asRead, completed *trial
}

// deciding returns the trial with the larger p-value, and the other if there is one.
func (c *candidate) deciding() (deciding, other *trial) {
	if c.completed != nil && c.completed.verdict.P > c.asRead.verdict.P {
		return c.completed, c.asRead
	}
	return c.asRead, c.completed
}

// judge runs the candidate's trials, as far as they can change its verdict, and returns its p-value.
func (c *candidate) judge(ctx context.Context, net *netfile.Network, options Options) (float64, error) {
	completed, err := complete(ctx, net, c.null, options.Seed)
	if err != nil {
		return 0, err
	}
	c.missed, options.Null = completed.Graph.N()-net.Graph.N(), c.null
	trials := 1 + min(1, c.missed)
	if c.asRead, err = runTrial(ctx, net, options.part(0, trials)); err != nil {
		return 0, err
	}
	if c.missed > 0 && c.asRead.verdict.P <= options.Alpha {
		if c.completed, err = runTrial(ctx, completed, options.part(1, trials)); err != nil {
			return 0, err
		}
	}
	deciding, _ := c.deciding()
	return deciding.verdict.P, nil
}

// part returns the options for the i-th of some equal parts of the work.
func (o Options) part(i, parts int) Options {
	if whole := o.Progress; whole != nil {
		o.Progress = func(share float64, step string) { whole((float64(i)+share)/float64(parts), step) }
	}
	return o
}

// candidatesOf lists the candidates of a null, and those of them that may decide
// the verdict. The first of these is ICL's choice.
func candidatesOf(ctx context.Context, net *netfile.Network, options Options) (all, deciding []*candidate, words string, err error) {
	h, key, err := pose(net, options.Null, options.Seed)
	if err != nil {
		return nil, nil, "", err
	}
	if h.method.MinBlocks == h.method.MaxBlocks {
		all = []*candidate{{null: options.Null, icl: math.NaN()}}
		return all, all, h.words, nil
	}
	fitted, err := h.estimate(ctx, key)
	if err != nil {
		return nil, nil, "", err
	}
	decidingBlocks := h.method.DecidingBlocks(fitted.Blocks.K())
	for _, f := range fitted.Tried {
		c := &candidate{null: SBM{MinBlocks: f.K(), MaxBlocks: f.K()}, blocks: f.K(), icl: f.ICL}
		all = append(all, c)
		if slices.Contains(decidingBlocks, c.blocks) {
			deciding = append(deciding, c)
		}
	}
	return all, deciding, h.words, nil
}

// judgeAll returns the candidate on which the verdict rests. Those that it does not need get no draws.
func judgeAll(ctx context.Context, net *netfile.Network, options Options, all, deciding []*candidate) (*candidate, error) {
	if options.Draws == 0 {
		deciding = deciding[:1]
	}
	best, err := gof.LargestP(len(deciding), options.Alpha, func(i int) (float64, error) {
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
		options.Null = c.null
		if c.asRead, err = runTrial(ctx, net, options); err != nil {
			return nil, err
		}
	}
	return deciding[best], nil
}
