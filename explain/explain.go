// Package explain answers "what explains my network?". It tries nulls from simple to
// rich, stops at the first that the network passes, and says what is left over if none does.
//
// A model that is picked in this way has been chosen on the same data that judge it.
package explain

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"simstudy/network/netfile"
	"simstudy/null"
	"simstudy/verdict"
)

// Options tune [Network]. The zero value will do.
type Options struct {
	Draws   int     // the most for each null; 999 by default
	Alpha   float64 // 0.05 by default
	Seed    uint64
	Workers int
	// Progress, if set, is told the share of the work that is done, and the step under way.
	Progress func(share float64, step string)
}

// Explanation is the outcome of [Network].
type Explanation struct {
	Rungs []*Rung // in the order tried
	// Final is the rung that the network passes or, if there is none, the one that tells most.
	Final  *Rung
	Fitted *verdict.Fitted // of the final rung, or nil if it has no fit
	Terms  []*Term         // all that were tried: those that matter first, in order
	// Paragraph says in plain words what explains the network, and what is left over.
	Paragraph string
	Notices   []string

	net        *netfile.Network
	options    Options
	reciprocal bool
}

// A Rung is one null with its verdict.
type Rung struct {
	Name  string
	Terms []string // of the attributes in it
	*verdict.Result

	null null.Null
}

// Passed reports whether the network is not rejected.
func (r *Rung) Passed() bool {
	return r.Outcome == verdict.NotRejected || r.Outcome == verdict.MoreBlocks
}

// The names of the rungs.
const (
	Uniform              = "Erdős–Rényi"
	Reciprocity          = "reciprocity"
	Degrees              = "degrees"
	Attributes           = "attributes"
	DegreesAndAttributes = "degrees and attributes"
	HiddenBlocks         = "degrees and hidden blocks"
)

const mostRungs, mostBlocks = 6, 8

// Network explains a network by its density, reciprocity, degrees, attributes or hidden blocks.
func Network(ctx context.Context, net *netfile.Network, options Options) (_ *Explanation, err error) {
	options.Draws, options.Alpha = cmp.Or(options.Draws, 999), cmp.Or(options.Alpha, 0.05)
	e := &Explanation{net: net, options: options}
	if e.Final, err = e.climb(ctx); err != nil {
		return nil, err
	}
	for _, notice := range e.Final.Notices[len(net.Notices):] {
		e.notice(notice)
	}
	final := e.Final.null
	sized, hasBlocks := final.(null.Sized)
	if hasBlocks {
		final = sized.WithBlocks(e.Final.Blocks)
	}
	if e.Final.Outcome != verdict.None {
		if e.Fitted, err = verdict.Fit(ctx, e.networkFor(e.Final.Terms), final, options.Seed); err != nil {
			return nil, err
		}
	}
	e.Paragraph = e.paragraph()
	e.groupNodes()
	return e, nil
}

// groupNodes has the pictures of a final null without blocks show the attribute that matters most.
func (e *Explanation) groupNodes() {
	first := slices.IndexFunc(e.Terms, func(t *Term) bool { return t.Matters && strings.HasPrefix(t.Name, "same(") })
	if first < 0 || e.Final.Labels != nil || e.Final.Graph == nil {
		return
	}
	attribute, err := e.Final.Nodes.Attribute(e.Terms[first].attribute)
	if err != nil {
		return
	}
	labels, levels, err := attribute.Levels()
	if err != nil {
		return
	}
	e.Final.Labels = slices.Repeat(labels, e.Final.Graph.N()/len(labels))
	for _, level := range levels {
		e.Final.Groups = append(e.Final.Groups, e.Terms[first].attribute+" "+level)
	}
}

func (e *Explanation) notice(notice string) {
	if !slices.Contains(e.Notices, notice) {
		e.Notices = append(e.Notices, notice)
	}
}

// climb returns the final rung.
func (e *Explanation) climb(ctx context.Context) (*Rung, error) {
	base, err := e.tryUniform(ctx)
	if err != nil || base.Outcome == verdict.None {
		return base, err
	}
	unequal := !base.Passed()
	if unequal {
		if base, err = e.try(ctx, Degrees, "degrees", null.Options{}); err != nil || base.Outcome == verdict.None {
			return base, err
		}
	}
	if base, err = e.tryAttributes(ctx, base, unequal); err != nil || base.Outcome != verdict.Rejected {
		return base, err
	}
	most := min(mostBlocks, e.net.Graph.Space().Nodes/4)
	if most < 2 {
		return base, nil
	}
	blocks, err := e.try(ctx, HiddenBlocks, "dcsbm", null.Options{Blocks: null.Range{Min: 2, Max: most}})
	if err == nil && (blocks.Passed() || base.Terms == nil && blocks.Outcome == verdict.Rejected) {
		return blocks, nil
	}
	return base, err
}

// tryUniform tries Erdős–Rényi, and then with reciprocity if a directed network has too many mutual pairs.
func (e *Explanation) tryUniform(ctx context.Context) (*Rung, error) {
	plain, err := e.try(ctx, Uniform, "er", null.Options{})
	if err != nil || plain.Outcome != verdict.Rejected {
		return plain, err
	}
	e.reciprocal = slices.ContainsFunc(plain.Rows, func(row verdict.Row) bool {
		return row.Test == "motif:mutual" && row.Z > 0 && row.MonteCarloP <= e.options.Alpha
	})
	if !e.reciprocal {
		return plain, nil
	}
	return e.try(ctx, Reciprocity, "er", null.Options{})
}

// tryAttributes finds those that matter. It tries them alone, and then beside the degrees if those are unequal.
func (e *Explanation) tryAttributes(ctx context.Context, base *Rung, unequal bool) (*Rung, error) {
	mixing, activity, err := e.chooseTerms(ctx, unequal)
	if err != nil || len(mixing)+len(activity) == 0 {
		return base, err
	}
	alone, err := e.try(ctx, Attributes, "logistic", null.Options{Terms: slices.Concat(mixing, activity)})
	switch {
	case err != nil || alone.Passed():
		return alone, err
	case mixing == nil:
		return base, nil
	default:
		return e.try(ctx, DegreesAndAttributes, null.Sociality, null.Options{Terms: mixing})
	}
}

// try tests the network against a built-in null.
func (e *Explanation) try(ctx context.Context, name, method string, o null.Options) (_ *Rung, err error) {
	r := &Rung{Name: name, Terms: o.Terms}
	if r.null, err = e.nullOf(method, o); err != nil {
		return nil, err
	}
	options := verdict.Options{Null: r.null, Draws: e.options.Draws, Seed: e.options.Seed, Alpha: e.options.Alpha, Workers: e.options.Workers}
	done := float64(len(e.Rungs))
	if e.options.Progress != nil {
		options.Progress = func(share float64, step string) { e.options.Progress((done+share)/mostRungs, name+", "+step) }
	}
	r.Result, err = verdict.Test(ctx, e.networkFor(o.Terms), options)
	e.Rungs = append(e.Rungs, r)
	return r, err
}

func (e *Explanation) nullOf(method string, o null.Options) (null.Null, error) {
	o.Graph, o.Reciprocity = e.net.Graph.Space().Kind, e.reciprocal
	return null.New(method, o)
}

// networkFor leaves out the pairs file unless some terms name its columns, as a null would take them all.
func (e *Explanation) networkFor(terms []string) *netfile.Network {
	net := *e.net
	if net.Pairs != nil && !slices.ContainsFunc(terms, func(term string) bool { return slices.Contains(net.Pairs.Names, term) }) {
		net.Pairs = nil
	}
	return &net
}
