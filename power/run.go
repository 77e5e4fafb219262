package power

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"simstudy/internal/parallel"

	"golang.org/x/sync/errgroup"
)

// Options say how a study is run. None of them changes its results.
type Options struct {
	Workers int     // goroutines; GOMAXPROCS if 0
	Memory  float64 // the bytes that cells may hold between them; no limit if 0
	Shard   Shard   // the share to simulate
	// Archive is where [Study.Run] looks for earlier work and keeps its own. If
	// nil, the work is dropped once it is summarised.
	Archive Archive
	// Progress, if set, is called after each batch, one call at a time. It must be quick.
	Progress func(Progress)
}

func (o Options) workers() int { return parallel.Workers(o.Workers) }

// Progress is how far a simulation has come with the work that was missing.
type Progress struct {
	Cells, CellsDone int
	Replicates       int     // graphs drawn and tested so far
	SizeReplicates   int     // likewise in size cells, which the counts above leave out
	Fraction         float64 // of the work, by its estimated cost
}

// Run simulates the study and returns its tables.
func (s *Study) Run(ctx context.Context, o Options) (*Tables, error) {
	p, err := s.Plan()
	if err != nil {
		return nil, err
	}
	if o.Archive == nil {
		o.Archive = NewMemory()
	}
	if _, err := p.Simulate(ctx, o.Archive, o); err != nil {
		return nil, err
	}
	return p.Summarise(ctx, o.Archive, o.Workers)
}

// Simulate computes the replicates that the archive lacks, and saves them there
// about every second. If it is cancelled or fails, it first saves what it has.
func (p *Plan) Simulate(ctx context.Context, archive Archive, o Options) (Progress, error) {
	if p.Cells[0].source.Truth == nil {
		return Progress{}, errors.New("only a plan made from a study can be simulated")
	}
	if err := p.CheckMemory(o.Memory); err != nil {
		return Progress{}, err
	}
	jobs, err := p.jobs(archive, o.Shard)
	if err != nil {
		return Progress{}, err
	}
	// A set-up cannot be shared out, so the long ones must not come last.
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Compare(b.Cost.SetupSeconds, a.Cost.SetupSeconds) })
	s := newScheduler(jobs, o)
	group, ctx := errgroup.WithContext(ctx) // it ends with Wait, so that tests close their resources
	defer context.AfterFunc(ctx, s.wake)()
	for range o.workers() {
		w := &worker{plan: p, archive: archive, scheduler: s}
		group.Go(func() error { return w.work(ctx) })
	}
	err = group.Wait()
	return s.progress, err
}
