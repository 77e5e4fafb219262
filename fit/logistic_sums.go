package fit

import (
	"cmp"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// edgeSums sets sums to those of the design's columns over a graph's edges. The
// fit depends on the graph through nothing else.
func (d *pairDesign) edgeSums(g *network.Graph, sums, scratch []float64) {
	sums[0] = float64(g.EdgeCount())
	distances, _ := d.x.(*model.Distances)
	for k, c := range d.kept {
		if distances != nil && g.Density() > 0.008 {
			sums[k+1] = sumOfDistances(g, distances.Nodes(c), d.below()[k]) - sums[0]*d.means[c]
			continue
		}
		sums[k+1] = 0
		for edges := range slices.Chunk(g.Edges(), len(scratch)) {
			values := scratch[:len(edges)]
			d.x.Pairs(c, edges, values)
			kernel.Affine(values, values, 1, -d.means[c])
			sums[k+1] += kernel.Sum(values)
		}
	}
}

// sumOfDistances adds up the distances along the edges without listing them: a
// node's value counts once for each neighbour below it, and against for each above.
func sumOfDistances(g *network.Graph, values []float64, below network.Bits) (sum float64) {
	rows := g.Bits()
	for i, degree := range g.Degrees() {
		sum += values[i] * float64(2*kernel.CountCommon(rows.Row(i), below.Row(i))-int(degree))
	}
	return sum
}

// rankings returns, for each column of distances, the matrix whose row i marks the nodes below node i.
func (d *pairDesign) rankings() []network.Bits {
	rankings := make([]network.Bits, len(d.kept))
	for k, c := range d.kept {
		values, order := d.x.(*model.Distances).Nodes(c), make([]int, d.x.N())
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(i, j int) int { return cmp.Compare(values[i], values[j]) })
		rankings[k].Resize(len(order))
		passed := make([]uint64, rankings[k].Stride)
		for _, i := range order {
			copy(rankings[k].Row(i), passed)
			passed[i/64] |= 1 << (i % 64)
		}
	}
	return rankings
}
