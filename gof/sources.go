package gof

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"simstudy/calibration"
	"simstudy/model"
	"simstudy/network"
	"simstudy/null"
	"simstudy/sampler"
	"simstudy/stream"
)

// An origin is what simulated graphs are drawn from.
type origin struct {
	sampler *sampler.Sampler
	graphs  []*network.Graph // that another program drew, in place of the sampler
	root    stream.Key       // its child i draws graph i
	labels  []int32          // of every graph, if the null holds them fixed
	traits  *uint64          // the seed of every graph's covariates, if they are those of one graph
}

// originOf returns the origin of the graphs that calibrations draw from one of a setting's models.
func originOf(ctx context.Context, s *Setting, m model.Model, edges bool) (*origin, error) {
	source, err := s.Sampler(ctx, m, edges)
	return &origin{sampler: source, root: sampler.Root(s.Seed, m).Named("calibration")}, err
}

// bootstrapOf returns the origin of a graph's bootstrap, or nil if the graph has no
// fit. It is valid until the runner's next graph.
func (r *runner) bootstrapOf(ctx context.Context, d *sampler.Draw) (*origin, error) {
	o := &origin{sampler: r.fixed, root: d.Key.Named("bootstrap"), traits: new(d.TraitSeed)}
	if r.fixed != nil {
		return o, nil
	}
	fit, err := r.fit(ctx, d)
	if err != nil || fit.Reason != "" {
		return nil, err
	}
	if fit.Graphs != nil {
		o.graphs = fit.Graphs
		return o, nil
	}
	o.labels = fit.Labels
	o.sampler, err = sampler.New(ctx, fit.Source(), r.edges)
	return o, err
}

// sample calls visit with so many of an origin's graphs, from the first.
func (r *runner) sample(ctx context.Context, o *origin, first, count int, visit func(k int, d *sampler.Draw) error) error {
	if o.graphs != nil {
		return o.visitGiven(ctx, first, count, visit)
	}
	if r.source != o.sampler {
		r.source, r.worker = o.sampler, o.sampler.NewWorker()
	}
	keys := make([]stream.Key, count)
	for k := range keys {
		keys[k] = o.root.Child(uint64(first + k))
	}
	return r.worker.Sample(ctx, keys, func(k int, d *sampler.Draw) error {
		if o.labels != nil {
			d.Labels = o.labels
		}
		if o.traits != nil {
			d.TraitSeed = *o.traits
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(k, d)
	})
}

func (o *origin) visitGiven(ctx context.Context, first, count int, visit func(k int, d *sampler.Draw) error) error {
	if first+count > len(o.graphs) {
		return fmt.Errorf("there are only %d graphs from the null; ask for no more draws", len(o.graphs))
	}
	for k, g := range o.graphs[first : first+count] {
		d := &sampler.Draw{Key: o.root.Child(uint64(first + k)), Graph: g.Space().New(slices.Clone(g.Links()))}
		if err := cmp.Or(ctx.Err(), visit(k, d)); err != nil {
			return err
		}
	}
	return nil
}

// sourceOf returns the scores of an origin's graphs. watch, if set, sees their results.
func (b *battery) sourceOf(o *origin, watch func(draw int, results []Result)) calibration.Source {
	return func(ctx context.Context, first int, scores [][]calibration.Score) error {
		r := b.borrow()
		defer b.giveBack(r)
		r.start(len(scores))
		err := r.sample(ctx, o, first, len(scores), func(k int, d *sampler.Draw) error { return r.evaluate(ctx, k, d) })
		if err != nil {
			return err
		}
		if err := r.finish(ctx, scores); err != nil {
			return err
		}
		for k := 0; k < len(scores) && watch != nil; k++ {
			watch(first+k, r.resultsOf(k))
		}
		return nil
	}
}

// refitsOfTruth returns [calibration.Experiment.Refits].
func (b *battery) refitsOfTruth(ctx context.Context, s *Setting) (calibration.Source, error) {
	truth, err := originOf(ctx, s, s.Truth, b.edges)
	return func(ctx context.Context, first int, scores [][]calibration.Score) error {
		r := b.borrow()
		defer b.giveBack(r)
		return r.sample(ctx, truth, first, len(scores), func(k int, d *sampler.Draw) error {
			fitted, err := r.bootstrapOf(ctx, d)
			if err != nil || fitted == nil {
				return err
			}
			return b.sourceOf(fitted, nil)(ctx, 0, scores[k:k+1])
		})
	}, err
}

// h0Source returns [calibration.Experiment.H0]. The tests are prepared afresh for it,
// at its first use, so that the last bits of a shared draw owe nothing to any cell's truth.
func h0Source(run context.Context, cell *Setting, tests []Test, n null.Null) calibration.Source {
	s := &Setting{Seed: cell.Seed, Truth: cell.H0, H0: cell.H0}
	prepare := sync.OnceValues(func() (calibration.Source, error) {
		b, err := newBattery(run, s, tests, n)
		if err != nil {
			return nil, err
		}
		h0, err := originOf(run, s, s.H0, b.edges)
		return b.sourceOf(h0, nil), err
	})
	return func(ctx context.Context, first int, scores [][]calibration.Score) error {
		source, err := prepare()
		if err != nil {
			return err
		}
		return source(ctx, first, scores)
	}
}
