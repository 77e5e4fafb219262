package gof

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"simstudy/calibration"
	"simstudy/internal/buffer"
	"simstudy/model"
	"simstudy/null"
	"simstudy/sampler"
)

// A battery is some tests, prepared to judge the same graphs, with the null that
// a bootstrap draws from. It is safe for concurrent use.
type battery struct {
	prepared []Prepared
	theory   []Theory // of all the rows
	edges    bool     // degrees are not enough
	nulls    *preparedNull
	fixed    *sampler.Sampler // of the null, if all graphs have the same fit

	mutex sync.Mutex
	idle  []*runner
}

// checkAll returns what the tests need together.
func checkAll(tests []Test, truth, h0 model.Model) (all Needs, err error) {
	if len(tests) == 0 {
		return all, errors.New("there is no test to run, as no built-in statistic suits this null; add a fit, or choose the statistics")
	}
	for _, test := range tests {
		needs, err := test.Check(truth, h0)
		if err != nil {
			return Needs{}, err
		}
		all = all.And(needs)
	}
	return all, nil
}

func newBattery(ctx context.Context, s *Setting, tests []Test, n null.Null) (*battery, error) {
	outline, err := n.Check(s.Setup())
	if err != nil {
		return nil, err
	}
	needs, err := checkAll(tests, s.Truth, s.H0)
	if err != nil {
		return nil, err
	}
	b := &battery{edges: needs.And(fitting(outline)).Edges}
	for _, test := range tests {
		prepared, err := test.Prepare(ctx, s)
		if err != nil {
			return nil, err
		}
		b.prepared = append(b.prepared, prepared)
		b.theory = append(b.theory, prepared.Theory()...)
	}
	if b.nulls, err = s.prepareNull(ctx, n); err != nil {
		return nil, err
	}
	if b.nulls.fixed != nil {
		b.fixed, err = s.Sampler(ctx, b.nulls.fixed.Source(), b.edges)
	}
	return b, err
}

// borrow returns a runner that nobody else is using. Runners keep their memory between loans.
func (b *battery) borrow() *runner {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.idle) == 0 {
		return b.newRunner()
	}
	r := b.idle[len(b.idle)-1]
	b.idle = b.idle[:len(b.idle)-1]
	return r
}

func (b *battery) giveBack(r *runner) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.idle = append(b.idle, r)
}

// A runner applies a battery to one graph after another, for one goroutine.
type runner struct {
	*battery
	batches []Batch
	fit     null.Fitter
	results []Result // of the latest graphs, one after another

	source *sampler.Sampler // that worker draws from
	worker *sampler.Worker
}

func (b *battery) newRunner() *runner {
	r := &runner{battery: b, fit: b.nulls.newFitter()}
	for _, prepared := range b.prepared {
		r.batches = append(r.batches, NewBatch(prepared))
	}
	return r
}

// start makes room for the results of so many graphs.
func (r *runner) start(graphs int) { r.results = buffer.Zeroed(r.results, graphs*len(r.theory)) }

func (r *runner) resultsOf(k int) []Result { return r.results[k*len(r.theory):][:len(r.theory)] }

// evaluate takes in the k-th graph.
func (r *runner) evaluate(ctx context.Context, k int, d *sampler.Draw) error {
	rest := r.resultsOf(k)
	for i, batch := range r.batches {
		rows := len(r.prepared[i].Theory())
		if err := batch.Evaluate(ctx, d, rest[:rows]); err != nil {
			return err
		}
		rest = rest[rows:]
	}
	return nil
}

// finish completes the results of the graphs taken in, and sets their scores.
func (r *runner) finish(ctx context.Context, scores [][]calibration.Score) error {
	for _, batch := range r.batches {
		if err := batch.Flush(ctx); err != nil {
			return err
		}
	}
	for k := range scores {
		scores[k] = buffer.Resized(scores[k], len(r.theory))
		results := r.resultsOf(k)
		for row := range results {
			results[row].Complete(&r.theory[row])
			scores[k][row] = results[row].score(&r.theory[row])
		}
	}
	return nil
}

// An observer tests one graph after another, and has each ranked. It is the
// [calibration.Graph] of the latest.
type observer struct {
	*runner
	overall bool // the verdict over all rows is the p-value that matters
	// watch, if set, sees the results of each bootstrap draw, from any goroutine.
	watch func(draw int, results []Result)

	draw     *sampler.Draw
	scores   []calibration.Score
	measured []float64 // the scores, on the scales of the latest sample
}

// observe sets a graph's results and scores, and returns the sample that it is
// ranked in. That is nil if there is no ranker, or nothing to rank.
func (o *observer) observe(ctx context.Context, d *sampler.Draw, rank calibration.Ranker) (*calibration.Sample, error) {
	o.start(1)
	if err := o.evaluate(ctx, 0, d); err != nil {
		return nil, err
	}
	scores := [1][]calibration.Score{o.scores}
	if err := o.finish(ctx, scores[:]); err != nil {
		return nil, err
	}
	o.draw, o.scores = d, scores[0]
	if rank == nil || !slices.ContainsFunc(o.scores, func(s calibration.Score) bool { return !math.IsNaN(s.Z) }) {
		return nil, nil
	}
	sample, err := rank(ctx, o)
	if sample != nil {
		o.measured = sample.Measure(o.measured, o.scores)
	}
	return sample, err
}

func (o *observer) Replicate() int { return o.draw.Replicate }

func (o *observer) Scores() []calibration.Score { return o.scores }

func (o *observer) P(s *calibration.Sample) float64 {
	o.measured = s.Measure(o.measured, o.scores)
	if o.overall {
		return s.Overall(o.measured)
	}
	return calibration.Smallest(s.PValues(o.measured))
}

func (o *observer) Bootstrap(ctx context.Context) (calibration.Source, error) {
	from, err := o.bootstrapOf(ctx, o.draw)
	if err != nil || from == nil {
		return nil, err
	}
	return o.sourceOf(from, o.watch), nil
}
