package calibration

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// chunk is the most graphs that a goroutine takes at a time.
const chunk = 16

// A simulation is a stretch of a source's graphs. Any number of goroutines may work on it, and join at any time.
type simulation struct {
	first  int // the number of its first graph
	scores [][]Score
	step   int // graphs in a part
	parts  []part
}

type part struct {
	sync.Mutex
	done bool
}

func newSimulation(first, count, step int) *simulation {
	return &simulation{first: first, scores: make([][]Score, count), step: step, parts: make([]part, (count+step-1)/step)}
}

// complete does the parts that nobody has taken, and then waits for the others,
// or does them if their goroutines failed.
func (s *simulation) complete(ctx context.Context, source Source) error {
	for i := range s.parts {
		if !s.parts[i].TryLock() {
			continue
		}
		if err := s.finishPart(ctx, source, i); err != nil {
			return err
		}
	}
	for i := range s.parts {
		s.parts[i].Lock()
		if err := s.finishPart(ctx, source, i); err != nil {
			return err
		}
	}
	return nil
}

// finishPart does a part that the caller has locked, unless it is done, and unlocks it.
func (s *simulation) finishPart(ctx context.Context, source Source, i int) error {
	p := &s.parts[i]
	defer p.Unlock()
	if p.done {
		return nil
	}
	from := i * s.step
	err := source(ctx, s.first+from, s.scores[from:min(from+s.step, len(s.scores))])
	p.done = err == nil
	return err
}

// completeWith completes the simulation on so many goroutines.
func (s *simulation) completeWith(ctx context.Context, source Source, workers int) error {
	if workers <= 1 {
		return s.complete(ctx, source)
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(workers, len(s.parts)) {
		group.Go(func() error { return s.complete(ctx, source) })
	}
	return group.Wait()
}

// finished returns the scores up to the first part that is not done. Nobody may be at work.
func (s *simulation) finished() [][]Score {
	for i := range s.parts {
		if !s.parts[i].done {
			return s.scores[:i*s.step]
		}
	}
	return s.scores
}
