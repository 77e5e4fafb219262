package fit

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/network"
	"simstudy/stream"
)

// Communities are the blocks of a graph of any space. A bipartite graph has K on each side.
type Communities struct {
	K int
	// Labels has the block of each vertex. Those of the second side run from K.
	Labels []int32

	graph     *network.Graph
	corrected bool
}

// FindCommunities clusters the rows of the regularised spectral embedding, and then
// moves nodes to their likeliest blocks. If the blocks are corrected for degree, rows
// are scaled to unit length, and isolated nodes take no part.
func FindCommunities(ctx context.Context, g *network.Graph, k int, corrected bool, key stream.Key) (*Communities, error) {
	const mostSweeps = 10
	space := g.Space()
	c := &Communities{K: k, Labels: make([]int32, g.N()), graph: g, corrected: corrected}
	for v := range c.Labels {
		c.Labels[v] = int32(k * space.Side(v))
	}
	if k == 1 {
		return c, nil
	}
	e := embeddings.Get().(*embedding)
	defer embeddings.Put(e)
	if err := e.compute(ctx, g, min(k, g.N()), key.Named("embedding")); err != nil {
		return nil, err
	}
	for side := range space.Sides() {
		if err := c.cluster(ctx, e, side, key.Named("clusters")); err != nil {
			return nil, err
		}
	}
	likeliest := func(scores []float64) int { return slices.Index(scores, slices.Max(scores)) }
	for range mostSweeps {
		if !c.sweep(likeliest) {
			break
		}
	}
	return c, nil
}

// vertices returns the one or two that stand for a node.
func (c *Communities) vertices(node int) (vertices [2]int, count int) {
	nodes := c.graph.Space().Nodes
	return [2]int{node, node + nodes}, c.graph.N() / nodes
}

// takesPart reports whether the graph says anything of a node's block.
func (c *Communities) takesPart(node int) bool {
	vertices, count := c.vertices(node)
	return !c.corrected || c.graph.Degrees()[node]+c.graph.Degrees()[vertices[count-1]] > 0
}

func (c *Communities) assign(node, block int) {
	vertices, count := c.vertices(node)
	for _, v := range vertices[:count] {
		c.Labels[v] = int32(block + c.K*c.graph.Space().Side(v))
	}
}

// cluster labels the nodes of one side by k-means.
func (c *Communities) cluster(ctx context.Context, e *embedding, side int, key stream.Key) error {
	const starts = 4
	space := c.graph.Space()
	var nodes []int
	for node := range space.Nodes {
		if space.Side(node) == side && c.takesPart(node) {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	var points []float64
	lengths := make([]float64, len(nodes))
	for axis := range slices.Chunk(e.coordinates, space.Nodes) {
		for k, node := range nodes {
			points, lengths[k] = append(points, axis[node]), math.FMA(axis[node], axis[node], lengths[k])
		}
	}
	for k := 0; k < len(points) && c.corrected; k++ {
		points[k] = divideUnlessZero(points[k], math.Sqrt(lengths[k%len(nodes)]))
	}
	labels := make([]int32, len(nodes))
	err := e.means.cluster(ctx, labels, points, c.K, starts, key)
	for k, node := range nodes {
		c.assign(node, int(labels[k]))
	}
	return err
}

// Resampled returns labels drawn by Gibbs sweeps from these. Estimated labels fit a
// graph better than its true ones do, above all if the blocks are weak, and the sweeps undo that.
// It may be called from any goroutine once the graph has its adjacency.
func (c *Communities) Resampled(random *rand.Rand) []int32 {
	const sweeps = 20
	drawn := *c
	drawn.Labels = slices.Clone(c.Labels)
	choose := func(scores []float64) int {
		peak, total := slices.Max(scores), 0.0
		for k, score := range scores {
			total += kernel.ExpOf(score - peak)
			scores[k] = total
		}
		k, _ := slices.BinarySearch(scores, random.Float64()*total)
		return k
	}
	for range sweeps * min(1, c.K-1) {
		drawn.sweep(choose)
	}
	return drawn.Labels
}

// sweep fits the blocks, and then gives each node in turn the one that choose
// picks by their log-probabilities. No block loses its last node. It reports whether any moved.
func (c *Communities) sweep(choose func(scores []float64) int) (moved bool) {
	space, adjacency := c.graph.Space(), c.graph.Adjacency()
	sizes, priors, byNeighbour := c.parameters()
	scores := make([]float64, c.K)
	for node := range space.Nodes {
		own := int(c.Labels[node])
		if !c.takesPart(node) || sizes[own] == 1 {
			continue
		}
		vertices, count := c.vertices(node)
		first := c.K * space.Side(node)
		copy(scores, priors[first:])
		for _, v := range vertices[:count] {
			for _, other := range adjacency.Of(v) {
				for k, gain := range byNeighbour[c.Labels[other]] {
					scores[k] += gain
				}
			}
		}
		block := choose(scores)
		sizes[own]--
		sizes[first+block]++
		moved = moved || first+block != own
		c.assign(node, block)
	}
	return moved
}

// parameters returns the blocks' sizes, the log-probability of each for a node without
// edges, and for each block what a neighbour there adds. Edges count as Poisson.
func (c *Communities) parameters() (sizes, priors []float64, byNeighbour [][]float64) {
	const smoothing = 0.5
	space := c.graph.Space()
	blocks := c.K * space.Sides()
	sizes, priors, byNeighbour = make([]float64, blocks), make([]float64, blocks), matrix(blocks, c.K)
	for v, label := range c.Labels {
		sizes[label] += kernel.Indicator(c.takesPart(space.Node(v)))
	}
	ends := squareMatrix(blocks)
	for _, e := range c.graph.Edges() {
		ends[c.Labels[e.From]][c.Labels[e.To]]++
		ends[c.Labels[e.To]][c.Labels[e.From]]++
	}
	for a, row := range ends {
		first := blocks - c.K*(1+a/c.K) // of the blocks that a can link to
		total := kernel.Sum(row) + smoothing*float64(c.K)
		priors[a] = kernel.LogOf(sizes[a] + smoothing)
		for b := first; b < first+c.K; b++ {
			rate := (row[b] + smoothing) / total
			if !c.corrected {
				rate = (row[b] + smoothing) / (sizes[a]*sizes[b] + 1)
				priors[a%(blocks*space.Nodes/c.graph.N())] -= float64(sizes[b] * rate)
			}
			byNeighbour[b][a%c.K] = kernel.LogOf(rate)
		}
	}
	return sizes, priors, byNeighbour
}

// CountCommunities counts the negative eigenvalues of the Bethe Hessian, (r² − 1)I ∓ rA + D
// with r² the mean degree, up to a limit. Those under −rA tell of groups that link within
// themselves, and those under +rA of groups that link across. They are as many as the
// eigenvalues of A beyond ±1/r, once it is scaled by D + (r² − 1)I.
func CountCommunities(ctx context.Context, g *network.Graph, limit int, key stream.Key) (within, across int, err error) {
	linked := float64(g.N())
	for _, degree := range g.Degrees() {
		linked -= kernel.Indicator(degree == 0)
	}
	meanDegree := 2 * float64(g.EdgeCount()) / max(1, linked)
	if meanDegree <= 1 {
		return 1, 0, nil
	}
	e := embeddings.Get().(*embedding)
	defer embeddings.Put(e)
	if err := e.computeWith(ctx, g, min(limit, g.N()), meanDegree-1, key); err != nil {
		return 0, 0, err
	}
	for _, value := range e.values {
		within += kernel.Bit(value*math.Sqrt(meanDegree) > 1)
		across += kernel.Bit(value*math.Sqrt(meanDegree) < -1)
	}
	return max(1, within), across, nil
}
