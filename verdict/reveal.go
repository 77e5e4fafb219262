package verdict

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"simstudy/gof"
	"simstudy/network/netfile"
	"simstudy/power"
)

// RevealOptions choose what [Reveal] looks for.
type RevealOptions struct {
	Null Null // [ER], the default, or [Logistic]

	// Missing are covariates that the null lacks, each a term of one column as for
	// [NewCovariates]. The attribute ? is one that nobody observed: two equal groups
	// in same(?), and a standard normal trait in absdiff(?) and sum(?). Those three
	// are the default. Each simulated graph has traits of its own.
	Missing []string

	Tests      []string // tests, or rows such as "motif:triangle"; by default "verdict"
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
	power.Solution
}

// unobserved stands for a node attribute that the network does not have.
const unobserved = "?"

// Reveal finds how strong a covariate missing from the null would have to be for
// the tests to notice it on a network like this one. The truth is the fitted null
// plus that covariate, at the network's density. Each graph is fitted afresh, and
// judged by critical values simulated from the fitted null.
func Reveal(ctx context.Context, net *netfile.Network, o RevealOptions, machine power.Options) ([]Detectable, error) {
	o.Power, o.Alpha, o.Replicates = cmp.Or(o.Power, 0.8), cmp.Or(o.Alpha, 0.05), cmp.Or(o.Replicates, 400)
	if len(o.Missing) == 0 {
		o.Missing = []string{"same(?)", "absdiff(?)", "sum(?)"}
	}
	if len(o.Tests) == 0 {
		o.Tests = []string{"verdict"}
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
		if alternatives[k], err = b.with(term); err != nil {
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

// baseline is the fitted null and its tests.
type baseline struct {
	RevealOptions
	*Fitted
	columns []column
	coef    []float64
	tests   []gof.Test
}

func newBaseline(ctx context.Context, net *netfile.Network, o RevealOptions) (b *baseline, err error) {
	b, method := &baseline{RevealOptions: o}, gof.Fit{Method: "er"}
	switch o.Null.(type) {
	case nil, ER:
	case Logistic:
		method.Method = "logistic"
	default:
		return nil, errors.New("a covariate can be missing only from er or logistic; for known blocks, use the covariate mix(x)")
	}
	switch g := net.Graph; {
	case g.N() > maxLogisticNodes:
		return nil, fmt.Errorf("the search visits every pair, and takes at most %d nodes, not %d", maxLogisticNodes, g.N())
	case g.Density() == 0 || g.Density() == 1:
		return nil, errors.New("an empty or complete network can reveal nothing")
	}
	if b.Fitted, err = Fit(ctx, net, o.Null, o.Seed); err != nil {
		return nil, err
	}
	if b.Logistic != nil {
		b.columns, b.coef = b.Covariates.columns, b.Logistic.Coef
	}
	var names []string
	for _, row := range o.Tests {
		name, _, _ := strings.Cut(row, ":")
		if slices.Contains(names, name) {
			continue
		}
		test, err := gof.New(gof.Options{Test: name, Fit: method, Calibration: gof.SizeAdjusted, Draws: cmp.Or(o.Draws, 1999)})
		if err != nil {
			return nil, err
		}
		names, b.tests = append(names, name), append(b.tests, test)
	}
	return b, nil
}
