package fit

import (
	"math"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// BlockFit is a stochastic block model fitted to a graph. A block may be empty.
type BlockFit struct {
	// Blocks holds each node's block and the probability of an edge between two blocks.
	model.Blocks
	// Proportions holds the share of the nodes in each block.
	Proportions []float64
	// ICL is the integrated classification likelihood of the labels (Daudin,
	// Picard and Robin 2008): the largest log-likelihood of the graph and the
	// labels, less a penalty for the parameters. Higher is better.
	ICL float64
}

// K returns the number of blocks, empty ones included.
func (f *BlockFit) K() int { return len(f.Probs) }

// MLE returns the maximum-likelihood block model for the given labels, which
// must lie in [0, k): each probability is the density of edges between its two
// blocks, or 0 if they have no pair of nodes. It keeps the labels, and takes
// O(n + edges + k²) time.
func MLE(g *network.Graph, labels []int32, k int) *BlockFit {
	f := &BlockFit{
		Blocks:      *model.NewBlocks(labels, k),
		Proportions: make([]float64, k),
		ICL:         -iclPenalty(g.N(), k),
	}
	ends, sizes := edgesBetween(g, labels, k), f.Sizes()
	for a, size := range sizes {
		f.Proportions[a] = float64(size) / float64(max(1, g.N()))
		f.ICL += xLogY(float64(size), f.Proportions[a])
		for b := range a + 1 {
			edges, pairs := ends[a][b]+ends[b][a], float64(size)*float64(sizes[b])
			if a == b {
				edges, pairs = edges/2, (pairs-float64(size))/2
			}
			p := edges / max(1, pairs)
			f.Probs[a][b], f.Probs[b][a] = p, p
			f.ICL += xLogY(edges, p) + xLogY(pairs-edges, 1-p)
		}
	}
	return f
}

// edgesBetween counts the edges by the blocks of their ends, split in any way between the two orders.
func edgesBetween(g *network.Graph, labels []int32, k int) [][]float64 {
	ends := squareMatrix(k)
	if 150*g.Density() < float64(k+3) {
		for _, e := range g.Edges() {
			ends[labels[e.From]][labels[e.To]]++
		}
		return ends
	}
	rows := g.Bits()
	members := make([]uint64, k*rows.Stride)
	for i, label := range labels {
		members[int(label)*rows.Stride+i/64] |= 1 << (i % 64)
	}
	for i, label := range labels {
		for other := range k {
			ends[label][other] += float64(kernel.CountCommon(rows.Row(i), members[other*rows.Stride:])) / 2
		}
	}
	return ends
}

// Best returns the fit with the highest ICL, the first of equals.
func Best(fits []*BlockFit) *BlockFit {
	best := fits[0]
	for _, f := range fits[1:] {
		if f.ICL > best.ICL {
			best = f
		}
	}
	return best
}

// iclPenalty is what ICL charges for the parameters of k blocks on n nodes.
func iclPenalty(n, k int) float64 {
	nodes, blocks := float64(max(n, 1)), float64(k)
	return blocks*(blocks+1)/4*math.Log(max(1, nodes*(nodes-1)/2)) + (blocks-1)/2*math.Log(nodes)
}

// xLogY returns x log y, and 0 if x is 0.
func xLogY(x, y float64) float64 {
	if x == 0 {
		return 0
	}
	return float64(x * kernel.LogOf(y))
}

func squareMatrix(k int) [][]float64 { return matrix(k, k) }

func matrix(height, width int) [][]float64 {
	rows, values := make([][]float64, height), make([]float64, height*width)
	for a := range rows {
		rows[a] = values[a*width : (a+1)*width : (a+1)*width]
	}
	return rows
}
