package gof

import (
	"context"

	"simstudy/model"
	"simstudy/sampler"
	"simstudy/stream"
)

// A battery is some tests, prepared to judge the same graphs, with the fit that
// a bootstrap draws from. It is safe for concurrent use.
type battery struct {
	prepared []Prepared
	theory   []Theory // of all the rows
	edges    bool     // degrees are not enough
	nulls    *nullSource
	fixed    *sampler.Sampler // of h0, if it is not fitted
}

// checkAll returns what the tests need together.
func checkAll(tests []Test, truth, h0 model.Model) (Needs, error) {
	var all Needs
	for _, test := range tests {
		needs, err := test.Check(truth, h0)
		if err != nil {
			return Needs{}, err
		}
		all = Needs{all.Edges || needs.Edges, all.Plus(needs.Cost)}
	}
	return all, nil
}

func newBattery(ctx context.Context, s *Setting, tests []Test, f Fit) (*battery, error) {
	needs, err := checkAll(tests, s.Truth, s.H0)
	if err != nil {
		return nil, err
	}
	b := &battery{edges: needs.Edges}
	for _, test := range tests {
		prepared, err := test.Prepare(ctx, s)
		if err != nil {
			return nil, err
		}
		b.prepared, b.theory = append(b.prepared, prepared), append(b.theory, prepared.Theory()...)
	}
	method, err := methodOf(f)
	if err != nil {
		return nil, err
	}
	if b.nulls, err = s.nulls(ctx, method, f); err == nil && b.nulls.fixed != nil {
		b.fixed, err = s.Sampler(ctx, s.H0, b.edges)
	}
	return b, err
}

// A runner applies a battery to one graph after another, for one goroutine.
type runner struct {
	*battery
	evaluators []Evaluator
	fit        fitter
	results    []Result // of the latest graph

	source *sampler.Sampler // that worker draws from
	worker *sampler.Worker
}

func (b *battery) newRunner() *runner {
	r := &runner{battery: b, fit: b.nulls.fitter(), results: make([]Result, len(b.theory))}
	for _, prepared := range b.prepared {
		r.evaluators = append(r.evaluators, prepared.NewEvaluator())
	}
	return r
}

// evaluate sets the results for a graph, and returns their extremities.
func (r *runner) evaluate(ctx context.Context, d *sampler.Draw) ([]float64, error) {
	rest := r.results
	for i, evaluate := range r.evaluators {
		rows := len(r.prepared[i].Theory())
		if err := evaluate(ctx, d, rest[:rows]); err != nil {
			return nil, err
		}
		rest = rest[rows:]
	}
	extremities := make([]float64, len(r.results))
	for row := range r.results {
		r.results[row].Complete(&r.theory[row])
		extremities[row] = extremity(r.results[row], r.theory[row].Tail)
	}
	return extremities, nil
}

// An origin is what simulated graphs are drawn from.
type origin struct {
	sampler *sampler.Sampler
	root    stream.Key // its child i draws graph i
	labels  []int32    // of every graph, if h0 holds them fixed
	traits  *uint64    // the seed of every graph's covariates, if they are those of one graph
}

// originOf returns the origin of a graph's bootstrap, which has no sampler if the
// graph has no fit. It is valid until the runner's next graph.
func (r *runner) originOf(ctx context.Context, d *sampler.Draw) (origin, error) {
	o := origin{sampler: r.fixed, root: d.Key.Named("bootstrap"), traits: new(d.TraitSeed)}
	if r.fixed != nil {
		return o, nil
	}
	null, err := r.fit(ctx, d)
	if err != nil || null.Reason != "" {
		return o, err
	}
	if null.Graphon == nil {
		o.labels = d.Labels
	}
	o.sampler, err = sampler.New(ctx, null.Model(), r.edges)
	return o, err
}

// draw calls visit with so many of an origin's graphs, from the first.
func (r *runner) draw(ctx context.Context, o origin, first, count int, visit func(k int, d *sampler.Draw) error) error {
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
		return visit(first+k, d)
	})
}
