package fit

import (
	"cmp"
	"math/bits"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// edgeSums adds up the design's columns over a graph's edges. The fit depends on the graph through nothing else.
type edgeSums struct {
	values [batchRows]float64
	orders map[int][]int32 // by covariate, the nodes by rising value
	passed []uint64
}

func (s *edgeSums) compute(d *pairDesign, g *network.Graph, sums []float64) {
	sums[0] = float64(g.EdgeCount())
	distances, _ := d.x.(*model.Distances)
	for k, c := range d.kept {
		if distances != nil && g.Density() > 0.015 {
			sums[k+1] = s.overBitRows(g, distances, c) - sums[0]*d.means[c]
			continue
		}
		sums[k+1] = 0
		for edges := range slices.Chunk(g.Edges(), batchRows) {
			values := s.values[:len(edges)]
			d.x.Pairs(c, edges, values)
			kernel.Affine(values, values, 1, -d.means[c])
			sums[k+1] += kernel.Sum(values)
		}
	}
}

// overBitRows returns the sum of a distance over the edges without listing them: a
// node's value counts once for each neighbour below it, and against for each above.
func (s *edgeSums) overBitRows(g *network.Graph, x *model.Distances, c int) (sum float64) {
	values, rows, degrees := x.Nodes(c), g.Bits(), g.Degrees()
	if s.orders == nil {
		s.orders, s.passed = map[int][]int32{}, make([]uint64, rows.Stride)
	}
	if s.orders[c] == nil {
		for i := range values {
			s.orders[c] = append(s.orders[c], int32(i))
		}
		slices.SortFunc(s.orders[c], func(i, j int32) int { return cmp.Compare(values[i], values[j]) })
	}
	passed := s.passed
	clear(passed)
	for _, i := range s.orders[c] {
		below := 0
		for w, word := range rows.Row(int(i))[:len(passed)] {
			below += bits.OnesCount64(word & passed[w])
		}
		sum += values[i] * float64(2*below-int(degrees[i]))
		passed[i/64] |= 1 << (i % 64)
	}
	return sum
}
