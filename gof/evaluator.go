package gof

import (
	"cmp"
	"context"

	"simstudy/null"
	"simstudy/sampler"
	"simstudy/statistic"
)

type preparedPair struct {
	statistic *statistic.Prepared
	nulls     *preparedNull
}

func (p *preparedPair) Theory() []Theory { return p.statistic.Theory }

func (p *preparedPair) NewEvaluator() Evaluator {
	batch := p.NewBatch()
	return func(ctx context.Context, d *sampler.Draw, results []Result) error {
		if err := batch.Evaluate(ctx, d, results); err != nil {
			return err
		}
		return batch.Flush(ctx)
	}
}

func (p *preparedPair) NewBatch() Batch {
	e := &pairEvaluator{theory: p.Theory(), fit: p.nulls.newFitter(), statistic: p.statistic.NewEvaluator()}
	e.flusher, _ = e.statistic.(statistic.Flusher)
	e.values = make([]statistic.Value, len(e.theory))
	return Batch{e.evaluate, e.flush}
}

// A pairEvaluator fits each graph, and turns the statistic's values into results.
type pairEvaluator struct {
	theory    []Theory
	fit       null.Fitter
	statistic statistic.Evaluator
	values    []statistic.Value

	flusher statistic.Flusher // nil if the statistic answers at once
	waiting []evaluation
}

// An evaluation is the values of one graph, and where they go.
type evaluation struct {
	values   []statistic.Value
	results  []Result
	blocks   int
	accuracy float64
}

func (e *pairEvaluator) evaluate(ctx context.Context, d *sampler.Draw, results []Result) error {
	fit, err := e.fit(ctx, d)
	if err != nil {
		return err
	}
	if fit.Reason != "" {
		for row := range e.theory {
			results[row] = Undefined(fit.Reason)
		}
		return nil
	}
	current := evaluation{e.values, results, fit.Blocks, fit.Recovered()}
	if e.flusher != nil {
		current.values = make([]statistic.Value, len(e.theory))
		e.waiting = append(e.waiting, current)
		return e.statistic.Evaluate(ctx, d, fit, current.values)
	}
	err = e.statistic.Evaluate(ctx, d, fit, current.values)
	current.finish(e.theory)
	return err
}

func (e *pairEvaluator) flush(ctx context.Context) error {
	if len(e.waiting) == 0 {
		return nil
	}
	err := e.flusher.Flush(ctx)
	for k := range e.waiting {
		e.waiting[k].finish(e.theory)
	}
	e.waiting = e.waiting[:0]
	return err
}

func (e *evaluation) finish(theory []Theory) {
	for row := range e.values {
		v := &e.values[row]
		e.results[row] = Result{
			Statistic: v.Statistic, NullMean: v.NullMean, NullSD: v.NullSD, Z: v.Z, Reason: v.Reason, Curve: v.Curve,
			P: cmp.Or(v.P, theory[row].PValue(v.Z)), Accuracy: e.accuracy, Blocks: e.blocks,
		}
	}
}
