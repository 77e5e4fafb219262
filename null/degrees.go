package null

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"simstudy/internal/switching"
	"simstudy/model"
	"simstudy/network"
	"simstudy/network/netfile"
	"simstudy/sampler"
)

// Degrees is the null in which all graphs with the observed degrees are equally likely.
// That holds given the degrees under any logistic model with an effect for each node.
//
// Its draws come from a chain of switches, by the parallel method of Besag and Clifford
// (1989): the chain runs from the graph to a hub, and from there as far again to each
// draw. The graph and its draws are then exchangeable, however slowly the chain mixes.
type Degrees struct {
	// Labels, for an observed network, names an attribute. The edge counts between its blocks are fixed too.
	Labels string
	// Reciprocity fixes each node's number of mutual ties too.
	Reciprocity bool

	net   *netfile.Network // once it is bound
	given *grouping
}

// mostCentredBlocks is the most blocks whose counts the probabilities match, as well as the draws.
const mostCentredBlocks = 12

// Describe implements [Null].
func (n Degrees) Describe() Description {
	d := Description{
		Name: "degrees", Version: 1, Data: fmt.Sprint(n.Reciprocity), Words: "all graphs with the same degrees", Table: "nodes",
		Particular: true, MatchesDegrees: true, FixesDegrees: true, FixesMutual: n.Reciprocity,
		Statistics: append(slices.Clone(shapes), "structure"),
	}
	if n.given != nil {
		d.Data, d.Words = d.Data+n.given.key, d.Words+" and edge counts between the blocks of "+n.given.attribute
	}
	if n.Reciprocity {
		d.Words += ", and as many mutual ties at each node"
	}
	return d
}

// Covers implements [Coverer].
func (n Degrees) Covers(_, m model.Model) bool {
	return m.Form().PlainBlocks == 1 && (n.Reciprocity || m.Form().Reciprocity == 0)
}

// Bind implements [Binder].
func (n Degrees) Bind(_ context.Context, net *netfile.Network) (_ Null, notices []string, err error) {
	n.net = net
	if n.Labels != "" {
		n.given, notices, err = newGrouping(net, n.Labels)
	}
	return n, notices, cmp.Or(err, checkReciprocal(n.Reciprocity, net.Graph.Space().Kind))
}

// Check implements [Null].
func (n Degrees) Check(s *model.Setup) (Outline, error) {
	o := sizeOfFit(s, min(n.given.count(), mostCentredBlocks), true).outline(s)
	o.Cost = o.Cost.Plus(switchingCost(s))
	return o, checkReciprocal(n.Reciprocity, s.H0.Form().Kind)
}

func switchingCost(s *model.Setup) sampler.Cost {
	vertices, edges := s.Size()
	perStep := 20e-9
	if vertices > 5000 {
		perStep = 120e-9
	}
	return sampler.Cost{Seconds: perStep * float64(switching.Steps(model.SpaceOf(s.H0), edges)), WorkerBytes: 1<<20 + 80*edges}
}

// Prepare implements [Null].
func (n Degrees) Prepare(_ context.Context, s *model.Setup) (Prepared, error) {
	space := spaceOf(s, n.net)
	centred := regression{net: n.net, nodeEffects: true}
	if n.given.count() <= mostCentredBlocks {
		centred.given = n.given
	}
	design, estimated, err := centred.design(space, nil, centred.given.labelsOrNil())
	labels := n.given.labelsOrNil()
	if labels == nil && space.Kind == network.Bipartite {
		labels = sides(space)
	}
	return eachWorker(func() Fitter {
		var latest *Fit
		var of string
		return func(ctx context.Context, d *sampler.Draw) (_ *Fit, err error) {
			counts := fixedCounts(d.Graph, centred.given)
			if latest == nil || counts != of { // the draws of a bootstrap all have one fit
				if latest, err = fitDesign(ctx, d.Graph, design, estimated, n.Reciprocity); err != nil {
					return nil, err
				}
				of = counts
			}
			result := *latest
			result.Model = n.drawsLike(d, labels)
			if n.net != nil {
				result.Report = func(ctx context.Context) (*Report, error) { return centred.report(ctx, result.Reciprocity) }
			}
			return &result, nil
		}
	}), err
}

// fixedCounts identifies all that a fit depends on.
func fixedCounts(g *network.Graph, given *grouping) string {
	var between []int32
	if given != nil {
		blocks := slices.Max(given.labels) + 1
		between = make([]int32, blocks*blocks)
		for _, e := range g.Edges() {
			between[given.labels[e.From]*blocks+given.labels[e.To]]++
			between[given.labels[e.To]*blocks+given.labels[e.From]]++
		}
	}
	if g.Space().Kind == network.Directed {
		between = append(between, int32(g.Mutual()))
	}
	return model.Digest(g.Degrees(), between)
}

// drawsLike returns the law of a graph's draws.
func (n Degrees) drawsLike(d *sampler.Draw, labels []int32) model.Model {
	g, key := d.Graph, d.Key
	var hub *switching.Start
	var mutex sync.Mutex
	findHub := func(ctx context.Context) (*switching.Start, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if hub != nil {
			return hub, nil
		}
		links, err := switched(ctx, g, switching.NewStart(g, n.Reciprocity), labels, key.Named("hub").At(0), nil)
		if err == nil {
			hub = switching.NewStart(g.Space().New(links), n.Reciprocity)
		}
		return hub, err
	}
	name := sync.OnceValue(func() string { return n.Describe().Key() + " " + model.KeyOf(g) })
	return model.Drawn(g.Space(), g.Density(), name, func(ctx context.Context, random *rand.Rand, sample *model.Sample) error {
		start, err := findHub(ctx)
		if err == nil {
			sample.Edges, err = switched(ctx, g, start, labels, random.Uint64(), sample.Edges)
		}
		return err
	})
}

var chains = sync.Pool{New: func() any { return new(switching.Chain) }}

// switched runs the chain from a start for as long as suits graphs like g, and appends the links that it ends with.
func switched(ctx context.Context, g *network.Graph, start *switching.Start, labels []int32, seed uint64, links []network.Edge) ([]network.Edge, error) {
	chain := chains.Get().(*switching.Chain)
	defer chains.Put(chain)
	chain.Reset(start, labels, seed)
	err := chain.Run(ctx, switching.Steps(g.Space(), float64(g.EdgeCount())))
	return chain.AppendLinks(links), err
}
