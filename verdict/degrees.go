package verdict

import (
	"cmp"
	"context"
	"math"
	"slices"

	"simstudy/covariate"
	"simstudy/internal/kernel"
	"simstudy/model"
	"simstudy/network"
)

// Degrees sets each node's degree beside its law under the fitted null. For a
// block model, that law is given the node's fitted block.
type Degrees struct {
	Name         func(node int) string
	Observed     []int32
	Expected, SD []float64
}

func (t *trial) degrees(ctx context.Context) (Degrees, error) {
	var moments model.DegreeMoments
	n, fit := t.net.Graph.N(), t.verdict.Null
	if t.null.Describe().MatchesDegrees || fit.Graphs != nil {
		return Degrees{}, nil
	}
	if fit.Probabilities != nil {
		if err := moments.Compute(ctx, fit.Probabilities); err != nil {
			return Degrees{}, err
		}
	} else {
		mean := math.NaN()
		if fit.Graphon() != nil {
			mean = float64(n-1) * fit.Graphon().Density()
		}
		moments.Reset(n)
		kernel.Fill(moments.Mean, mean)
		kernel.Fill(moments.Variance, math.NaN())
	}
	for i, variance := range moments.Variance {
		moments.Variance[i] = math.Sqrt(variance)
	}
	return Degrees{Name: t.vertexName, Observed: t.net.Graph.Degrees(), Expected: moments.Mean, SD: moments.Variance}, nil
}

// vertexName tells the two vertices of a directed graph's node apart.
func (t *trial) vertexName(vertex int) string {
	space := t.net.Graph.Space()
	name := t.net.Nodes.Name(space.Node(vertex))
	if space.Kind == network.Directed {
		name += " as a " + covariate.Sides(space.Kind)[space.Side(vertex)]
	}
	return name
}

// meanSquares returns the mean squared gap between the degrees and their expectations, and its own expectation.
func (d Degrees) meanSquares() (observed, expected float64) {
	n := float64(len(d.Observed))
	return kernel.SquaredDistance(d.Observed, d.Expected) / n, kernel.Dot(d.SD, d.SD) / n
}

// Outliers returns up to so many nodes whose degrees stand out, the furthest first.
// Under the null, at most one network in 20 has such a node.
func (d Degrees) Outliers(most int) []int {
	const falseAlarms = 0.05
	least := math.Log(2 * float64(len(d.Observed)) / falseAlarms)
	var nodes []int
	for node := range d.Observed {
		if d.surprise(node) > least {
			nodes = append(nodes, node)
		}
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(d.surprise(b), d.surprise(a)) })
	return nodes[:min(most, len(nodes))]
}

// surprise returns minus the logarithm of Bennett's bound on the chance of a gap
// as large as the node's, on its side. It is NaN if the degree has no known spread.
func (d Degrees) surprise(node int) float64 {
	variance := d.SD[node] * d.SD[node]
	u := math.Abs(float64(d.Observed[node])-d.Expected[node]) / variance
	return variance * ((1+u)*math.Log1p(u) - u)
}
