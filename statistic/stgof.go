package statistic

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/motif"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// stgof is the stepwise goodness of fit of Jin, Ke, Luo and Wang (2023), at one step: the
// centred four-cycles of a degree-corrected block model in product form, less their bias.
var stgof = blockTest{
	name: "stgof", law: Normal, tail: Upper, null: null.DCSBM{}, perBlock: 4,
	newEvaluator: func() Evaluator {
		counter := motif.NewCounter(motif.FourCycle)
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) (err error) {
			labels, k := blocksOf(d.Graph, fit)
			values[0], err = refittedQuadrilaterals(ctx, counter, d.Graph, labels, k)
			return err
		})
	},
}

func refittedQuadrilaterals(ctx context.Context, counter *motif.Counter, g *network.Graph, labels []int32, k int) (Value, error) {
	const orders = 8 // in which a four-cycle can be walked
	omega, bias := productForm(g, labels, k)
	centred, err := counter.Centred(ctx, g, omega)
	if err != nil {
		return Value{}, err
	}
	raw, err := counter.Raw(ctx, g)
	if raw[motif.FourCycle] == 0 {
		return Undefined("the graph has no four-cycle"), err
	}
	return Raw((orders*centred[motif.FourCycle] - bias) / math.Sqrt(8*orders*raw[motif.FourCycle])), err
}

// productForm returns the Poisson means d_i·d_j·W_ab that match the degrees and the
// counts between blocks, and the bias that fitting them gives the centred count.
func productForm(g *network.Graph, labels []int32, k int) (omega *model.Blocks, bias float64) {
	type class struct{ block, degree int32 }
	var classes []class
	numbers, classOf := map[class]int32{}, make([]int32, g.N())
	ends, squares, w := make([]float64, k), make([]float64, k), model.NewBlocks(nil, k).Probs
	for i, degree := range g.Degrees() {
		c := class{labels[i], degree}
		if _, seen := numbers[c]; !seen {
			numbers[c], classes = int32(len(classes)), append(classes, c)
		}
		classOf[i] = numbers[c]
		ends[c.block] += float64(degree)
		squares[c.block] += float64(degree) * float64(degree)
	}
	for _, e := range g.Edges() {
		a, b := labels[e.From], labels[e.To]
		w[a][b] += 1 / (ends[a] * ends[b])
		w[b][a] += 1 / (ends[a] * ends[b])
	}
	omega = model.NewBlocks(classOf, len(classes))
	for x, from := range classes {
		for y, to := range classes {
			omega.Probs[x][y] = float64(from.degree) * float64(to.degree) * w[from.block][to.block]
		}
	}
	for a := range k {
		for b := range k {
			paths := 0.0
			for middle, square := range squares {
				paths += w[a][middle] * square * w[middle][b]
			}
			bias += 2 * ends[a] * ends[b] * paths * paths
		}
	}
	return omega, bias
}
