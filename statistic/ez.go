package statistic

import (
	"context"
	"math"

	"simstudy/motif"
	"simstudy/null"
	"simstudy/sampler"
)

// ez is the test of Gao and Lafferty (2017). In one degree-corrected block, the
// density of triangles is that of two-stars over that of edges, cubed.
var ez = blockTest{
	name: "ez", law: Normal, tail: Both, null: null.Degrees{}, perBlock: 0.5,
	newEvaluator: func() Evaluator {
		counter := motif.NewCounter(motif.TwoStar, motif.Triangle)
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
			counts, err := counter.Raw(ctx, d.Graph)
			triples := motif.Triangle.Copies(d.Graph.N())
			stars, triangles := counts[motif.TwoStar]/(3*triples), counts[motif.Triangle]/triples
			values[0] = Raw(2 * math.Sqrt(triples) * (math.Sqrt(triangles) - math.Pow(stars/d.Graph.Density(), 1.5)))
			return err
		})
	},
}
