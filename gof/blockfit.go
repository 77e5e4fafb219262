package gof

import (
	"context"
	"errors"
	"math"
	"slices"

	"simstudy/fit"
	"simstudy/model"
	"simstudy/network"
	"simstudy/sampler"
	"simstudy/stream"
)

// knownLabels is the fit that takes each graph's true, or given, labels and
// estimates only the probabilities. Edges stay independent.
var knownLabels = &fitMethod{version: 1, check: checkKnownLabels, prepare: prepareKnownLabels}

var errNoLabels = errors.New("fit: mle needs each node's true block; use a block model as the truth, or a fit that finds blocks, such as vem")

func checkKnownLabels(_ Fit, truth, h0 model.Model) (Needs, error) {
	if truth != nil && model.BlockCount(truth) == 0 {
		return Needs{}, errNoLabels
	}
	n, edges := graphSize(truth, h0)
	return Needs{Edges: true, Cost: sampler.Cost{Seconds: 1e-9 * (500 + 2*n + 3*edges), WorkerBytes: 8 * edges}}, nil
}

func prepareKnownLabels(_ context.Context, s *Setting, _ Fit) (*nullSource, error) {
	blocks := 0
	if s.Truth != nil {
		blocks = model.BlockCount(s.Truth)
	}
	fitLabels := func(_ context.Context, d *sampler.Draw) (*Null, error) {
		if len(d.Labels) != d.Graph.N() {
			return nil, errNoLabels
		}
		if none := withoutFit(d); none != nil {
			return none, nil
		}
		f := fit.MLE(d.Graph, d.Labels, max(blocks, 1+int(slices.Max(d.Labels))))
		return &Null{Probabilities: &f.Blocks, Blocks: f.K(), Accuracy: math.NaN()}, nil
	}
	return &nullSource{newFitter: func() fitter { return fitLabels }}, nil
}

// graphSize returns the numbers of nodes and of edges to expect, for costs.
func graphSize(truth, h0 model.Model) (nodes, edges float64) {
	if truth == nil {
		truth = h0
	}
	return float64(truth.N()), truth.Density() * model.Pairs(truth.N())
}

// A clustering is a fit that estimates the labels too, which makes h0 exchangeable.
type clustering struct {
	// fits returns one fit for each number of blocks.
	fits func(ctx context.Context, g *network.Graph, minK, maxK int, key stream.Key) ([]*fit.BlockFit, error)
	// seconds estimates the time for k blocks.
	seconds func(n, edges, k float64) float64
	beyond  int // how far the search reaches past each end of the range
}

var (
	spectralClustering = clustering{
		fits:    eachK(fit.Spectral),
		seconds: func(n, edges, k float64) float64 { return 1e-9 * k * (9*edges + n*(300+40*k)) },
	}
	motifRefinement = clustering{
		fits:    eachK(refined),
		seconds: func(n, edges, k float64) float64 { return spectralClustering.seconds(n, edges, k) + 8e-8*n*n*k },
	}
	variationalEM = clustering{
		fits: fit.VEM, beyond: 1,
		seconds: func(n, edges, k float64) float64 { return 1e-9 * (20 + 10*k) * (edges*(1+k/4) + n*(90+k*k/2)) },
	}
)

func refined(ctx context.Context, g *network.Graph, k int, key stream.Key) (*fit.BlockFit, error) {
	start, err := fit.Spectral(ctx, g, k, key)
	if err != nil {
		return nil, err
	}
	return fit.Refine(ctx, g, start, nil)
}

// eachK applies a fit of a fixed number of blocks to a range of them.
func eachK(fitK func(context.Context, *network.Graph, int, stream.Key) (*fit.BlockFit, error),
) func(context.Context, *network.Graph, int, int, stream.Key) ([]*fit.BlockFit, error) {
	return func(ctx context.Context, g *network.Graph, minK, maxK int, key stream.Key) (fits []*fit.BlockFit, err error) {
		fits = make([]*fit.BlockFit, maxK-minK+1)
		for i := range fits {
			if fits[i], err = fitK(ctx, g, minK+i, key); err != nil {
				return nil, err
			}
		}
		return fits, nil
	}
}

func (c clustering) method(version int) *fitMethod {
	return &fitMethod{version: version, takesBlocks: true, check: c.check, prepare: c.prepare}
}

// blockRange returns the numbers of blocks to try.
func (f Fit) blockRange(h0 model.Model) (minK, maxK int, err error) {
	if f.MinBlocks != 0 || f.MaxBlocks != 0 {
		return f.MinBlocks, f.MaxBlocks, fit.CheckBlocks(h0.N(), f.MinBlocks, f.MaxBlocks)
	}
	k := model.BlockCount(h0)
	if k == 0 {
		return 0, 0, errors.New("h0 is not a block model, so say how many blocks to fit, such as blocks: 4 or blocks: 1..8")
	}
	return k, k, fit.CheckBlocks(h0.N(), k, k)
}

func (c clustering) check(f Fit, truth, h0 model.Model) (Needs, error) {
	minK, maxK, err := f.blockRange(h0)
	if err != nil {
		return Needs{}, err
	}
	n, edges := graphSize(truth, h0)
	cost := sampler.Cost{WorkerBytes: 32*edges + 8*n*float64(60+12*maxK)}
	for k := max(1, minK-c.beyond); k <= maxK+c.beyond && maxK > 1; k++ {
		cost.Seconds += c.seconds(n, edges, float64(k))
		cost.WorkerBytes += 8 * n * float64(1+c.beyond*k)
	}
	return Needs{Edges: true, Cost: cost}, nil
}

func (c clustering) prepare(_ context.Context, s *Setting, f Fit) (*nullSource, error) {
	minK, maxK, err := f.blockRange(s.H0)
	labelled := s.Truth == nil || model.BlockCount(s.Truth) > 0
	fitBlocks := func(ctx context.Context, d *sampler.Draw) (*Null, error) {
		if none := withoutFit(d); none != nil {
			return none, nil
		}
		fits, err := c.fits(ctx, d.Graph, minK, maxK, d.Key.Named("fit"))
		if err != nil {
			return nil, err
		}
		best := fit.Best(fits)
		graphon, err := model.SBM{Proportions: best.Proportions, Probs: best.Probs}.New(best.N())
		if err != nil {
			return nil, err
		}
		null := &Null{Probabilities: &best.Blocks, Graphon: graphon.(*model.Graphon), Blocks: best.K(), Accuracy: math.NaN()}
		if labelled && d.Labels != nil {
			null.Accuracy = fit.Accuracy(d.Labels, best.Labels)
		}
		return null, nil
	}
	return &nullSource{newFitter: func() fitter { return fitBlocks }}, err
}
