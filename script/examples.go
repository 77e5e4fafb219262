package script

import (
	"context"

	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// Drawn returns the first graphs of a cell, with the fits of a null.
func Drawn(ctx context.Context, s *model.Setup, n null.Null, seed uint64) Examples {
	const most = 50
	return func(visit func(*sampler.Draw, *null.Fit) bool) error {
		if _, err := n.Check(s); err != nil {
			return err
		}
		prepared, err := n.Prepare(ctx, s)
		if err != nil {
			return err
		}
		source, err := sampler.New(ctx, s.Truth, true)
		if err != nil {
			return err
		}
		worker, fitter, more := source.NewWorker(), prepared.NewFitter(), true
		for replicate := uint64(1); replicate <= most && more && err == nil; replicate++ {
			err = worker.Sample(ctx, []stream.Key{sampler.Root(seed, s.Truth).Child(replicate)}, func(_ int, d *sampler.Draw) error {
				fit, err := fitter(ctx, d)
				more = err == nil && (fit.Reason != "" || visit(d, fit))
				return err
			})
		}
		return err
	}
}

// Observed returns one graph with its fit.
func Observed(g *network.Graph, fit *null.Fit) Examples {
	return func(visit func(*sampler.Draw, *null.Fit) bool) error {
		visit(&sampler.Draw{Graph: g}, fit)
		return nil
	}
}
