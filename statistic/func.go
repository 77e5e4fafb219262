package statistic

import (
	"context"

	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// Func returns the statistic that a function computes from a graph and its fitted
// null. Large values count against the null, and NaN is undefined. The function
// must be safe for concurrent use, and keep neither argument.
//
// Saved work goes by the name, so change the name whenever the function changes.
func Func(name string, f func(g *network.Graph, fit *null.Fit) float64) Statistic {
	return function{name, f}
}

type function struct {
	name    string
	compute func(g *network.Graph, fit *null.Fit) float64
}

func (f function) Describe() Description {
	return Description{Name: f.name, Key: "func " + f.name, Lawless: true}
}

func (function) Check(c *Case) (sampler.Needs, error) {
	nodes, edges := c.Size()
	return sampler.Needs{Edges: true, Cost: sampler.Cost{Seconds: 10e-9 * (nodes + edges), WorkerBytes: 16 * (nodes + edges)}}, nil
}

func (f function) Prepare(context.Context, *Case) (*Prepared, error) {
	evaluate := EvaluatorFunc(func(_ context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
		values[0] = Raw(f.compute(d.Graph, fit))
		return nil
	})
	return &Prepared{[]Theory{{Null: Unknown(), Truth: Unknown(), Tail: Upper, ByDraws: true}}, evaluate.shared}, nil
}
