package null

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"simstudy/fit"
	"simstudy/internal/switching"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// DCSBM is the degree-corrected block model with estimated labels: the log odds of an
// edge are an effect for each end plus one for their pair of blocks.
//
// A draw takes new labels by Gibbs sweeps from the estimated ones, and then switches
// edges so that the degrees, and the counts between those blocks, stay as they are.
type DCSBM struct {
	// MinBlocks and MaxBlocks are as in [SBM]. The Bethe Hessian chooses between them.
	MinBlocks, MaxBlocks int
	// Labels, for an observed network, names an attribute that gives the blocks instead. The null is then [Degrees].
	Labels      string
	Reciprocity bool

	// uncorrected makes it the plain block model, for the spaces that [SBM] does not fit.
	uncorrected bool
	net         *netfile.Network // once it is bound
}

// mostCommunities bounds the blocks, each pair of which has a column in the fit.
const mostCommunities = 24

func (n DCSBM) blocks() Range { return Range{n.MinBlocks, n.MaxBlocks} }

// Describe implements [Null].
func (n DCSBM) Describe() Description {
	d := Description{
		Name: "dcsbm", Version: 1, Blocks: n.blocks(), Data: fmt.Sprint(n.uncorrected, n.Reciprocity), Table: "nodes",
		Words: "block model with " + n.blocks().words() + reciprocityWords(n.Reciprocity), Particular: true, Chooser: "the Bethe Hessian",
	}
	if !n.uncorrected {
		d.Words, d.Statistics = "degree-corrected "+d.Words, append(slices.Clone(shapes), "nac")
		d.MatchesDegrees, d.FixesDegrees, d.FixesMutual, d.Reach = true, true, n.Reciprocity, 2
	}
	return d
}

// Covers implements [Coverer]. The product form of the model dcsbm is close enough to count.
func (n DCSBM) Covers(h0, m model.Model) bool {
	form := m.Form()
	blocks := form.PlainBlocks
	if !n.uncorrected {
		blocks = cmp.Or(blocks, form.CorrectedBlocks)
	}
	return blocks > 0 && blocks <= cmp.Or(n.MaxBlocks, max(1, blocksOf(h0))) && (n.Reciprocity || form.Reciprocity == 0)
}

// blocksOf returns the blocks of a model, on each side if it has two.
func blocksOf(m model.Model) int { return m.Form().Blocks / model.SpaceOf(m).Sides() }

// WithBlocks implements [Sized].
func (n DCSBM) WithBlocks(k int) Null {
	n.MinBlocks, n.MaxBlocks = k, k
	return n
}

// Bind implements [Binder].
func (n DCSBM) Bind(ctx context.Context, net *netfile.Network) (Null, []string, error) {
	switch {
	case n.Labels != "" && n.blocks() != Range{}:
		return nil, nil, errLabelsAndBlocks
	case n.Labels != "":
		return Degrees{Labels: n.Labels, Reciprocity: n.Reciprocity}.Bind(ctx, net)
	case n.blocks() == Range{}:
		n.MinBlocks, n.MaxBlocks = 1, min(defaultBlocks, net.Graph.Space().Nodes)
	}
	n.net = net
	return n, nil, n.check(net.Graph.Space(), n.blocks())
}

func (n DCSBM) check(space network.Space, blocks Range) error {
	if blocks.Max > mostCommunities {
		return fmt.Errorf("cannot fit %d blocks: the limit for this null is %d", blocks.Max, mostCommunities)
	}
	return cmp.Or(fit.CheckBlocks(space.Nodes, blocks.Min, blocks.Max), checkReciprocal(n.Reciprocity, space.Kind))
}

// blocksFor returns the numbers to try: its own, or else those of h0, or else one.
func (n DCSBM) blocksFor(h0 model.Model) Range {
	if n.blocks() != (Range{}) {
		return n.blocks()
	}
	k := max(1, blocksOf(h0))
	return Range{k, k}
}

// Check implements [Null].
func (n DCSBM) Check(s *model.Setup) (Outline, error) {
	if n.Labels != "" {
		return Outline{}, errors.New("labels need a network's attributes; leave them out in a study")
	}
	blocks := n.blocksFor(s.H0)
	vertices, edges := s.Size()
	k := float64(blocks.Max)
	o := sizeOfFit(s, blocks.Max, !n.uncorrected).outline(s)
	o.Cost = o.Cost.Plus(switchingCost(s))
	o.Cost.Seconds += SpectralClustering.seconds(vertices, edges, k) + 30e-9*k*(2*edges+12*vertices)
	o.Cost.WorkerBytes += 8 * vertices * (60 + 12*k)
	return o, n.check(model.SpaceOf(s.H0), blocks)
}

// Prepare implements [Null].
func (n DCSBM) Prepare(_ context.Context, s *model.Setup) (Prepared, error) {
	blocks := n.blocksFor(s.H0)
	labelled := s.Truth != nil && s.Truth.Form().Blocks > 0
	return Fitter(func(ctx context.Context, d *sampler.Draw) (*Fit, error) {
		k := blocks.Min
		if blocks.Several() {
			within, across, err := fit.CountCommunities(ctx, d.Graph, blocks.Max, d.Key.Named("blocks"))
			if err != nil {
				return nil, err
			}
			k = min(within+across, blocks.Max)
		}
		found, err := fit.FindCommunities(ctx, d.Graph, max(k, blocks.Min), !n.uncorrected, d.Key.Named("fit"))
		if err != nil {
			return nil, err
		}
		result, err := n.fitLabels(ctx, d.Graph, found.Labels)
		if err != nil || result.Reason != "" {
			return result, err
		}
		result.Model, result.Blocks = n.drawsLike(d.Graph, found), found.K
		result.Scores = slices.Repeat([]float64{math.NaN()}, blocks.Max-blocks.Min+1)
		if labelled && d.Labels != nil {
			nodes := d.Graph.Space().Nodes
			result.Accuracy = fit.Accuracy(d.Labels[:nodes], found.Labels[:nodes])
		}
		if n.net != nil {
			result.Report = func(ctx context.Context) (*Report, error) { return n.report(ctx, found, result.Reciprocity) }
		}
		return result, nil
	}), nil
}

func (n DCSBM) fitLabels(ctx context.Context, g *network.Graph, labels []int32) (*Fit, error) {
	estimated := Estimated{Blocks: labels, NodeEffects: !n.uncorrected}
	design, err := estimated.Design(g.Space())
	if err != nil {
		return nil, err
	}
	return fitDesign(ctx, g, design, estimated, n.Reciprocity)
}

// drawsLike returns the law of a graph's draws.
func (n DCSBM) drawsLike(g *network.Graph, found *fit.Communities) model.Model {
	start := sync.OnceValue(func() *switching.Start {
		g.Adjacency() // so that the draws only read the graph
		return switching.NewStart(g, n.Reciprocity)
	})
	name := sync.OnceValue(func() string { return n.Describe().Key() + " " + model.KeyOf(g) })
	return model.Drawn(g.Space(), g.Density(), name, func(ctx context.Context, random *rand.Rand, sample *model.Sample) (err error) {
		from := start()
		labels := found.Resampled(random)
		if n.uncorrected {
			return n.drawIndependent(ctx, g, labels, random, sample)
		}
		sample.Edges, err = switched(ctx, g, from, labels, random.Uint64(), sample.Edges)
		return err
	})
}

func (n DCSBM) drawIndependent(ctx context.Context, g *network.Graph, labels []int32, random *rand.Rand, sample *model.Sample) error {
	fitted, err := n.fitLabels(ctx, g, labels)
	if err != nil || fitted.Reason != "" {
		sample.Edges = append(sample.Edges, g.Links()...)
		return err
	}
	return sampler.DrawOnce(ctx, model.FixedIn(g.Space(), fitted.Probabilities, fitted.Reciprocity), random, sample)
}

// report describes the fit as a regression on the blocks, which become an attribute.
func (n DCSBM) report(ctx context.Context, found *fit.Communities, reciprocity float64) (_ *Report, err error) {
	var names []string
	for _, label := range found.Labels[:n.net.Graph.Space().Nodes] {
		names = append(names, strconv.Itoa(int(label)+1))
	}
	net, attribute := n.net.WithAttribute("block", names)
	r, err := regression{net: net, nodeEffects: !n.uncorrected, given: &grouping{attribute: attribute}}.report(ctx, reciprocity)
	if err == nil && n.blocks().Several() {
		r.Words = n.WithBlocks(found.K).Describe().Words + fmt.Sprintf(", chosen by the Bethe Hessian from %d to %d", n.MinBlocks, n.MaxBlocks)
	}
	return r, err
}
