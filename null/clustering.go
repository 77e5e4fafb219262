package null

import (
	"context"

	"simstudy/fit"
	"simstudy/network"
	"simstudy/stream"
)

// Clustering is a way to estimate blocks.
type Clustering struct {
	name    string
	version int // raised when its results change
	// fits returns one fit for each number of blocks.
	fits func(ctx context.Context, g *network.Graph, minK, maxK int, key stream.Key) ([]*fit.BlockFit, error)
	// seconds estimates the time for k blocks.
	seconds func(n, edges, k float64) float64
	beyond  int // how far the search reaches past each end of the range
}

// The ways to estimate blocks; see package fit.
var (
	SpectralClustering = &Clustering{
		name: "spectral", version: 2,
		fits:    eachK(fit.Spectral),
		seconds: func(n, edges, k float64) float64 { return 1e-9 * k * (9*edges + n*(300+40*k)) },
	}
	MotifRefinement = &Clustering{
		name: "motif", version: 2,
		fits:    eachK(refined),
		seconds: func(n, edges, k float64) float64 { return SpectralClustering.seconds(n, edges, k) + 8e-8*n*n*k },
	}
	VariationalEM = &Clustering{
		name: "vem", version: 2,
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

func (c *Clustering) null(o Options) Null {
	return SBM{Clustering: c, MinBlocks: o.Blocks.Min, MaxBlocks: o.Blocks.Max, Labels: o.Labels}
}
