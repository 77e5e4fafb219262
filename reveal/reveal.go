// Package reveal answers "what could my network have shown?". It finds how strong a
// covariate that the null lacks would have to be for the tests to notice it.
package reveal

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"simstudy/model"
	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/power"
	"simstudy/solve"
	"simstudy/verdict"
)

// Options choose what [Find] looks for.
type Options struct {
	Null null.Null // [null.ER] by default

	// Missing are covariates that the null lacks, each a term of one column as for
	// [covariate.New]. The attribute ? is one that nobody observed: two equal groups
	// in same(?), and a standard normal trait in absdiff(?) and sum(?). Those three
	// are the default. Each simulated graph has traits of its own.
	Missing []string

	Tests      []string // tests, or rows such as "motif:triangle"; by default "score", or "verdict" for an unobserved attribute
	Power      float64  // 0.8 by default
	Alpha      float64  // 0.05 by default
	Replicates int      // graphs at each step of the search; 400 by default
	Draws      int      // from the null, for the critical values; 1999 by default
	Seed       uint64

	// Progress, if set, is told the share of the work that is done, and the step under way.
	Progress func(share float64, step string)
	// Notice, if set, is told what was assumed in fitting the null.
	Notice func(string)
}

// Detectable is the smallest effect of a missing covariate that one test would notice.
type Detectable struct {
	Covariate string
	// Fitted is the covariate's coefficient in the network itself, or NaN if it is unobserved.
	Fitted float64
	// Solution has the effect, in log odds, as its only value. Its sign is that of
	// Fitted, or else the one that makes like nodes link.
	solve.Solution
}

// Find tells how strong a covariate missing from the null would have to be for
// the tests to notice it on a network like this one. The truth is the fitted null
// plus that covariate, at the network's density. Each graph is fitted afresh, and
// judged by critical values simulated from the fitted null.
func Find(ctx context.Context, net *netfile.Network, o Options, machine power.Options) ([]Detectable, error) {
	o.Power, o.Alpha, o.Replicates = cmp.Or(o.Power, 0.8), cmp.Or(o.Alpha, 0.05), cmp.Or(o.Replicates, 400)
	if len(o.Missing) == 0 {
		o.Missing = []string{"same(?)", "absdiff(?)", "sum(?)"}
	}
	b, err := newBaseline(ctx, net, o)
	if err != nil {
		return nil, err
	}
	for _, notice := range b.Notices {
		if o.Notice != nil {
			o.Notice(notice)
		}
	}
	alternatives := make([]*alternative, len(o.Missing))
	for k, term := range o.Missing {
		if alternatives[k], err = b.with(ctx, term); err != nil {
			return nil, fmt.Errorf("covariate %s: %w", term, err)
		}
	}
	var all []Detectable
	for k, a := range alternatives {
		if o.Progress != nil {
			o.Progress(float64(k)/float64(len(alternatives)), a.name)
		}
		found, err := a.solve(ctx, machine)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// baseline is the fitted null.
type baseline struct {
	Options
	*verdict.Fitted
	null null.Null   // with the number of blocks that it chose
	h0   model.Model // its probabilities, given any labels
}

func newBaseline(ctx context.Context, net *netfile.Network, o Options) (b *baseline, err error) {
	b = &baseline{Options: o}
	switch g := net.Graph; {
	case g.N() > null.MaxPairwiseNodes:
		return nil, fmt.Errorf("the search visits every pair, and takes at most %d nodes, not %d", null.MaxPairwiseNodes, g.N())
	case null.Degenerate(g) != "":
		return nil, errors.New("an empty or complete network can reveal nothing")
	}
	if o.Null != nil && o.Null.Describe().Given {
		b.Fitted, err = verdict.Given(ctx, net, o.Null, o.Seed)
	} else {
		b.Fitted, err = verdict.Fit(ctx, net, o.Null, o.Seed)
	}
	if err != nil {
		return nil, err
	}
	p := cmp.Or(b.Fit.Estimated.Exact, b.Fit.Probabilities)
	if p == nil {
		return nil, errors.New("a covariate adds to the probabilities of the pairs, which this null does not give; choose one that is fitted, such as dcsbm")
	}
	b.null, b.h0 = b.Fitted.Null, model.FixedIn(b.Network.Graph.Space(), p, b.Fit.Reciprocity)
	sized, hasBlocks := b.null.(null.Sized)
	switch {
	case b.null.Describe().Given:
		b.null = null.Specified{}
	case hasBlocks:
		b.null = sized.WithBlocks(b.Fit.Blocks)
	}
	return b, nil
}
