package sampler

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/network"
)

// A route is the choice of a method and its settings. The choice decides the
// graphs, so a change to anything that routeOf reads is a new [Version].
type route struct {
	dense       bool
	blockwise   bool // probabilities depend on labels alone
	tabulated   bool // neither blockwise nor exchangeable: the method has a table of the pairs
	sharedTiles bool // dense, with the same thresholds for every replicate
	parts       int  // of a graphon's envelope
	segment     int  // log₂ of the length of a sparse table's segments

	nanoseconds float64 // per replicate
	tableBytes  float64
}

// routeOf returns the faster of the dense and sparse routes.
func routeOf(m model.Model) route {
	const maxDenseTable = 512 << 20
	if m.Form().Redrawn != nil {
		return route{nanoseconds: 2000 + 12*model.Pairs(m.N())}
	}
	if m.Form().Draw != nil || m.Form().Derived != nil {
		return route{nanoseconds: 2000 + 40*float64(m.N()) + 40*model.RoughDensity(m)*model.Dyads(m)}
	}
	dense, sparse := denseRoute(m), sparseRoute(m)
	if float32(sparse.nanoseconds) < float32(dense.nanoseconds) || dense.tableBytes > maxDenseTable && model.RoughDensity(m) < 0.02 {
		return sparse
	}
	return dense
}

func denseRoute(m model.Model) route {
	n, form := float64(m.N()), m.Form()
	exchangeable := form.Exchangeable()
	r := route{dense: true, blockwise: form.Blockwise, tabulated: !form.Blockwise && !exchangeable, sharedTiles: !exchangeable}
	scanned, split := n*(n+64)/2, float64(model.SpaceOf(m).Split())
	if split > 0 {
		scanned = (split + 32) * (n - split)
	}
	perPair, perNode := 0.1, 2+0.7*float64(form.Blocks)
	switch {
	case r.tabulated:
		perPair, perNode, r.tableBytes = 0.085, 0, 2*scanned
	case form.Blocks == 0 || form.Capped():
		r.parts = min(int(math.Sqrt(3*n)), maxParts)
		perPair, perNode = 0.2, 1.5*float64(r.parts)
	case !form.Blockwise:
		perPair, perNode = 0.15, 7+1.5*float64(form.Blocks)
	}
	r.nanoseconds = 100 + perPair*scanned + perNode*n
	return r
}

const (
	maxParts    = 256  // of a graphon's envelope, whose squares each replicate visits
	maxSegments = 50e6 // of a sparse table
)

func sparseRoute(m model.Model) route {
	n, pairs, form := float64(m.N()), model.Dyads(m), m.Form()
	edges := pairs * model.RoughDensity(m)
	exchangeable := form.Exchangeable()
	r := route{blockwise: form.Blockwise, tabulated: !form.Blockwise && !exchangeable, parts: form.Blocks}
	perEdge, perNode := 6+2*min(1, float64(form.Blocks-1)), 0.3
	if exchangeable {
		perNode = 8
	}
	switch {
	case r.tabulated:
		// A row needs some hundreds of segments for their ceilings to be tight.
		// The pairs that a thin mask keeps have no better grouping.
		segments, limit := pairs*form.Kept(), max(4e6, min(400*n, maxSegments))
		if form.Kept() < 0.25 {
			limit = maxSegments
		}
		for ; segments > limit || !segmentsFit(m.N(), r.segment); segments = pairs / float64(int(1)<<r.segment) {
			r.segment++
		}
		perEdge, r.parts, r.tableBytes = 12+min(6, segments/2e5), 10, 5*segments
		if r.segment > 0 {
			perEdge = 32 / max(form.Kept(), 1/float64(int(1)<<r.segment))
		}
	case !form.Blockwise:
		for perEdge = 11; r.parts < maxParts && float64(r.parts*r.parts*r.parts) < 2*edges+8; {
			r.parts++
		}
	}
	r.nanoseconds = 200 + perEdge*edges + perNode*n + 8*float64(r.parts*r.parts)
	return r
}

// group returns how many replicates pass over the same dense thresholds together.
// Two keep the vector units busy, and more share each read of a table from memory.
func (r route) group(n int, edges bool) int {
	const cached, bitRowBudget = 256 << 10, 64 << 20
	size := 2
	switch {
	case !r.sharedTiles:
		return 1
	case r.tableBytes >= cached:
		size = 16
	}
	if edges {
		return max(1, min(size, 8*bitRowBudget/(n*n)))
	}
	return size
}

func (r route) forGraphon(g *model.Graphon) method {
	switch {
	case !r.dense:
		return sparseGraphon(g, g.Envelope(r.parts))
	case r.blockwise || g.Proportions() == nil || g.Form().Capped():
		return denseGraphon(g, r.parts)
	default:
		return denseProducts(g)
	}
}

func (r route) forProbabilities(ctx context.Context, space network.Space, p model.Probabilities, density float64) (method, error) {
	blocks, edges := model.BlocksWithin(p), density*float64(space.Dyads())
	switch {
	case blocks != nil && r.dense:
		return denseBlocks(blocks, p), nil
	case blocks != nil:
		return sparseBlocks(blocks, edges, space.Kind == network.Directed), nil
	case r.dense:
		return denseTable(ctx, space, p)
	default:
		return sparseSegments(ctx, p, density, r.segment)
	}
}
