package power

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A scheduler hands out jobs' set-ups and batches. It opens a job only when a
// worker is free, so memory is bounded by the workers and not by the grid.
type scheduler struct {
	options Options
	workers int

	mutex    sync.Mutex
	changed  sync.Cond
	waiting  []*job
	open     []*job
	held     float64 // bytes, by the open jobs and their workers
	weight   float64 // of all the jobs
	progress Progress
}

// A task is a job's set-up if its span is empty, and otherwise a batch.
type task struct {
	*job
	span
}

func newScheduler(jobs []*job, o Options) *scheduler {
	s := &scheduler{options: o, workers: o.workers(), waiting: jobs}
	s.changed.L = &s.mutex
	for _, j := range jobs {
		s.weight += j.weight
		if !j.forSize {
			s.progress.Cells++
		}
	}
	return s
}

// wake makes waiting workers look again at their context.
func (s *scheduler) wake() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.changed.Broadcast()
}

// next waits for a task for a worker whose last was of the given job, if any.
// The worker stays with that job while it can, then opens another, and else
// helps with one. It calls leave when the worker must drop its last job's buffers.
func (s *scheduler) next(ctx context.Context, last *job, leave func()) (task, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if last != nil {
		if last.hasBatch() && ctx.Err() == nil {
			return s.batchOf(last), true
		}
		leave()
		s.held -= last.Cost.WorkerBytes
		s.changed.Broadcast()
	}
	for ctx.Err() == nil && len(s.waiting)+len(s.open) > 0 {
		if len(s.waiting) > 0 {
			if j := s.waiting[0]; s.hold(j.Cost.SharedBytes + j.Cost.WorkerBytes) {
				s.waiting, s.open = s.waiting[1:], append(s.open, j)
				j.running++
				return task{job: j}, true
			}
		}
		for _, j := range s.open {
			if j.hasBatch() && s.hold(j.Cost.WorkerBytes) {
				return s.batchOf(j), true
			}
		}
		s.changed.Wait()
	}
	return task{}, false
}

func (j *job) hasBatch() bool { return j.setup != nil && len(j.spans) > 0 }

// hold sets memory aside, if there is room. A worker that would otherwise wait
// for nobody always finds room.
func (s *scheduler) hold(bytes float64) bool {
	busy := slices.ContainsFunc(s.open, func(j *job) bool { return j.running > 0 || j.hasBatch() })
	if limit := s.options.Memory; limit > 0 && s.held+bytes > limit && busy {
		return false
	}
	s.held += bytes
	return true
}

// The sizes of batches.
const (
	longestBatch  = time.Second           // a worker then saves, and hands back the rest
	shortestBatch = 10 * time.Millisecond // unless the job ends
	samplerGroup  = 16                    // replicates that share one pass over a dense model
)

// batchOf hands out a job's next replicates. Batches shrink towards the end of
// a job, so that its workers finish together.
func (s *scheduler) batchOf(j *job) task {
	fitting := func(d time.Duration) int { return int(min(d.Seconds()/j.seconds, blockSize)) }
	size := fitting(longestBatch * 3 / 4)
	even := (j.left() + s.workers - 1) / s.workers
	if s.workers > 1 {
		size = min(size, max(even/2, fitting(shortestBatch)))
	}
	size = max(size/samplerGroup*samplerGroup, min(samplerGroup, even, fitting(2*longestBatch)), 1)

	first := &j.spans[0]
	t := task{j, *first}
	t.To = min(first.From+size, block(first.From/blockSize, first.To).To)
	first.From = t.To
	if first.Len() == 0 {
		j.spans = j.spans[1:]
	}
	j.running++
	return t
}

// ready records a job's set-up.
func (s *scheduler) ready(j *job, done *setup) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	j.setup = done
	j.running--
	s.advance(j, j.Cost.SetupSeconds)
}

// finish records that the first count replicates of a batch are saved, and
// takes back the others. It reports whether the job has run out of work, in
// which case the worker must call extend.
func (s *scheduler) finish(t task, count int, took time.Duration) (drained bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	t.From += count
	if t.Len() > 0 {
		at, _ := slices.BinarySearchFunc(t.spans, t.From, func(s span, from int) int { return s.From - from })
		t.spans = slices.Insert(t.spans, at, t.span)
	}
	if count > 0 {
		t.seconds = max(took.Seconds()/float64(count), resultSeconds)
	}
	drained = t.running == 1 && len(t.spans) == 0
	if !drained {
		t.running--
	}
	if t.forSize {
		s.progress.SizeReplicates += count
	} else {
		s.progress.Replicates += count
	}
	s.advance(t.job, float64(count)*t.Cost.Seconds)
	return drained
}

// extend gives a drained job more work, or closes it if there is none.
func (s *scheduler) extend(j *job, spans []span) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	j.running--
	j.spans = spans
	if len(spans) > 0 {
		s.changed.Broadcast()
		return
	}
	j.setup = nil
	s.open = slices.DeleteFunc(s.open, func(other *job) bool { return other == j })
	s.held -= j.Cost.SharedBytes
	if !j.forSize {
		s.progress.CellsDone++
	}
	s.advance(j, j.weight)
}

// advance reports that some of a job's weight is done.
func (s *scheduler) advance(j *job, weight float64) {
	weight = min(weight, j.weight)
	j.weight -= weight
	s.progress.Fraction = min(1, s.progress.Fraction+weight/s.weight)
	if s.options.Progress != nil {
		s.options.Progress(s.progress)
	}
	s.changed.Broadcast()
}
