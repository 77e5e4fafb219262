package statistic

import (
	"cmp"
	"context"
	"slices"

	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
)

// A blockTest is a statistic of a graph and its fitted blocks. Their limit laws miss the
// level badly, so they are calibrated by simulation.
type blockTest struct {
	name string
	rows []string
	law  Law
	tail Tail
	null null.Null // that it tests, if no fit is asked for
	// perBlock is its time for each block, in units of that of a count of four-cycles.
	perBlock     float64
	newEvaluator func() Evaluator
}

func (t blockTest) build(o Options) (Statistic, error) {
	t.tail = cmp.Or(o.Tail, t.tail)
	return t, nil
}

func (t blockTest) Describe() Description {
	return Description{
		Name: t.name, Key: t.name + "/1 tail=" + string(t.tail), Rows: t.rows,
		Conditional: true, Calibration: bootstrap, Null: t.null,
	}
}

const bootstrap = "monte-carlo"

func (t blockTest) Check(c *Case) (sampler.Needs, error) {
	n, edges := c.Size()
	blocks := float64(1 + max(1, c.Null.Blocks.Max, c.H0.Form().Blocks))
	cost := sampler.Cost{Seconds: 1e-9 * t.perBlock * blocks * (200*n + 20*edges), WorkerBytes: 32*edges + 1000*n}
	return sampler.Needs{Edges: true, Cost: cost}, nil
}

func (t blockTest) Prepare(context.Context, *Case) (*Prepared, error) {
	theory := Theory{Null: Unknown(), Truth: Unknown(), Law: t.law, Tail: t.tail}
	return &Prepared{slices.Repeat([]Theory{theory}, max(1, len(t.rows))), t.newEvaluator}, nil
}

// blocksOf returns a fit's blocks, or one for all vertices if it has none.
func blocksOf(g *network.Graph, fit *null.Fit) (labels []int32, count int) {
	labels = fit.Estimated.Blocks
	if given := model.BlocksOf(fit.Probabilities); labels == nil && given != nil && fit.Estimated.Covariates == nil {
		labels = given.Labels
	}
	if labels == nil {
		labels = make([]int32, g.N())
	}
	return labels, int(slices.Max(labels)) + 1
}
