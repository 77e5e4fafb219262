package statistic

import (
	"context"
	"slices"

	"simstudy/null"
	"simstudy/sampler"
)

// offCentre is the first rows of some centred counts, against a null that matches the degrees.
// So many parameters shift the counts, which are therefore judged by their place among the draws.
type offCentre struct {
	Statistic
	rows int
}

func (t offCentre) Describe() Description {
	d := t.Statistic.Describe()
	d.Key, d.Rows, d.Lawless = d.Key+" off-centre", d.Rows[:t.rows], true
	return d
}

func (t offCentre) Prepare(ctx context.Context, c *Case) (*Prepared, error) {
	whole, err := t.Statistic.Prepare(ctx, c)
	if err != nil {
		return nil, err
	}
	newEvaluator := func() Evaluator {
		inner, all := whole.NewEvaluator(), make([]Value, len(whole.Theory))
		return EvaluatorFunc(func(ctx context.Context, d *sampler.Draw, fit *null.Fit, values []Value) error {
			err := inner.Evaluate(ctx, d, fit, all)
			for row, v := range all[:t.rows] {
				values[row] = v
				if v.Reason == "" {
					values[row] = Raw(v.Z)
				}
			}
			return err
		})
	}
	return &Prepared{slices.Repeat([]Theory{byDraws(whole.Theory[0].Tail)}, t.rows), newEvaluator}, nil
}
