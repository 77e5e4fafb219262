package statistic

import (
	"context"
	"math"

	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// maxDeviation is the test of Hu, Zhang, Qin, Yan and Zhu (2021). It takes the
// largest standardised sum of one node's residuals over one block.
var maxDeviation = blockTest{
	name: "max-deviation", law: gumbel{}, tail: Upper, perBlock: 1,
	newEvaluator: EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		labels, k := blocksOf(d.Graph, fit)
		largest, entries := largestDeviation(ctx, d.Graph, fit.Probabilities, labels, k), float64(2*k*d.Graph.N())
		values[0] = Raw(largest*largest - 2*math.Log(entries) + math.Log(math.Log(entries)))
		return ctx.Err()
	}).shared,
}

// largestDeviation passes over the pairs whose probability is 0 or 1.
func largestDeviation(ctx context.Context, g *network.Graph, p model.Probabilities, labels []int32, k int) (largest float64) {
	type sums struct{ residuals, pairs []float64 } // by block, as if the node had no edges
	classes, known := model.BlocksOf(p), map[[2]int32]sums{}
	row, residuals := make([]float64, g.N()), make([]float64, k)
	var edges []network.Edge
	for i := 0; i < g.N() && ctx.Err() == nil; i++ {
		class := [2]int32{int32(i), labels[i]}
		if classes != nil {
			class[0] = classes.Labels[i]
		}
		s, seen := known[class]
		if !seen {
			s = sums{make([]float64, k), make([]float64, k)}
			p.Row(i, row)
			for j, chance := range row {
				weight := residualWeight(chance, 0)
				s.residuals[labels[j]] -= chance * weight
				s.pairs[labels[j]] += min(1, weight)
			}
			known[class] = s
		}
		edges = edges[:0]
		for _, j := range g.Adjacency().Of(i) {
			edges = append(edges, network.Edge{From: int32(i), To: j})
		}
		p.Pairs(edges, row)
		copy(residuals, s.residuals)
		for at, e := range edges {
			residuals[labels[e.To]] += residualWeight(row[at], 0)
		}
		for block, residual := range residuals {
			largest = max(largest, math.Abs(residual)/math.Sqrt(max(1, s.pairs[block])))
		}
	}
	return largest
}

// gumbel is the limit law of max-deviation.
type gumbel struct{}

func (gumbel) rate(x float64) float64       { return math.Exp(-x/2) / (2 * math.SqrtPi) }
func (g gumbel) CDF(x float64) float64      { return math.Exp(-g.rate(x)) }
func (g gumbel) Survival(x float64) float64 { return -math.Expm1(-g.rate(x)) }
func (gumbel) Quantile(p float64) float64   { return -2 * math.Log(-2*math.SqrtPi*math.Log(p)) }
