package statistic

import (
	"context"
	"slices"

	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// sideDegrees is the degree test of a directed or bipartite graph, with a row for each side.
type sideDegrees struct {
	degree
	kind network.Kind
}

func (t sideDegrees) Describe() Description {
	d := t.degree.Describe()
	d.Key, d.Rows = d.Key+" "+t.kind.String(), []string{"out", "in"}
	if t.kind == network.Bipartite {
		d.Rows = []string{"rows", "columns"}
	}
	return d
}

func (t sideDegrees) Prepare(ctx context.Context, c *Case) (*Prepared, error) {
	theory := slices.Repeat([]Theory{{Null: Unknown(), Truth: Unknown(), Law: Normal, Tail: t.tail}}, 2)
	space := model.SpaceOf(c.H0)
	if c.Fixed == nil {
		return &Prepared{theory, EvaluatorFunc(evaluateFittedSides).shared}, nil
	}
	expected, underNull, err := sideMoments(ctx, space, c.Fixed, nil)
	underTruth := [2]Moments{Unknown(), Unknown()}
	if err == nil && c.Truth != nil && c.Truth.Form().Independent() {
		truth := &null.Fit{Reciprocity: c.Truth.Form().Reciprocity}
		if truth.Probabilities, err = c.Probabilities(ctx, c.Truth); err != nil {
			return nil, err
		}
		_, underTruth, err = sideMoments(ctx, space, truth, expected)
	}
	for side := range theory {
		theory[side].Null, theory[side].Truth, theory[side].NormalPower = underNull[side], underTruth[side], true
	}
	evaluate := EvaluatorFunc(func(_ context.Context, d *sampler.Draw, _ *null.Fit, values []Value) error {
		fillSides(values, d.Graph, expected, underNull)
		return nil
	})
	return &Prepared{theory, evaluate.shared}, err
}

func evaluateFittedSides(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
	expected, moments, err := sideMoments(ctx, d.Graph.Space(), fit, nil)
	if err == nil {
		fillSides(values, d.Graph, expected, moments)
	}
	return err
}

func fillSides(values []Value, g *network.Graph, expected []float64, moments [2]Moments) {
	ends := [3]int{0, g.Space().Split(), g.N()}
	for side := range moments {
		first, end := ends[side], ends[side+1]
		values[side] = Standardised(kernel.SquaredDistance(g.Degrees()[first:end], expected[first:end])/float64(end-first), moments[side])
	}
}

// sideMoments returns the degrees that a law expects, and the exact moments
// under it of each side's mean squared gap from some degrees, or from those if they are nil.
func sideMoments(ctx context.Context, space network.Space, law *null.Fit, centres []float64) (_ []float64, moments [2]Moments, _ error) {
	var degrees model.DegreeMoments
	if err := degrees.Compute(ctx, law.Probabilities); err != nil {
		return nil, moments, err
	}
	gaps := make([]float64, space.Vertices())
	for v, centre := range centres {
		gaps[v] = degrees.Mean[v] - centre
	}
	ends := [3]int{0, space.Split(), space.Vertices()}
	for side := range moments {
		first, end := ends[side], ends[side+1]
		variances, size := degrees.Variance[first:end], float64(end-first)
		variance := 2*(kernel.Dot(variances, variances)-degrees.SumSquares) + linearPart(ctx, space, law, gaps, first, end)
		total := kernel.Sum(variances)
		moments[side] = Moments{(total + kernel.Dot(gaps[first:end], gaps[first:end])) / size, root(variance, total) / size}
	}
	return degrees.Mean, moments, ctx.Err()
}

// linearPart returns the variance of the sum of (Y − p)(1 − 2p + 2·gap) over the pairs, with the gap of their ends on one side.
func linearPart(ctx context.Context, space network.Space, law *null.Fit, gaps []float64, first, end int) (total float64) {
	type class struct {
		own, twin int32
		gap       float64
	}
	blocks, known := model.BlocksWithin(law.Probabilities), map[class]float64{}
	forth, back := make([]float64, len(gaps)), make([]float64, len(gaps))
	twin := func(v int) int { return (v + space.Nodes) % len(gaps) }
	for v := first; v < end && ctx.Err() == nil; v++ {
		key := class{own: int32(v)}
		if blocks != nil {
			key = class{blocks.Labels[v], blocks.Labels[twin(v)], gaps[v]}
		}
		sum, seen := known[key]
		if !seen {
			law.Probabilities.Row(v, forth)
			if law.Reciprocity > 0 {
				law.Probabilities.Row(twin(v), back)
			}
			for w, p := range forth {
				weight := 1 - 2*p + 2*gaps[v]
				sum += p * (1 - p) * weight * weight
				if law.Reciprocity > 0 {
					q := back[twin(w)]
					sum += model.ArcCovariance(p, q, law.Reciprocity) * weight * (1 - 2*q + 2*gaps[twin(w)])
				}
			}
			known[key] = sum
		}
		total += sum
	}
	return total
}
